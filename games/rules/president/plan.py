"""A plan for the rest of a hand: the cards that may answer, and the sets to lead."""

from collections import Counter
from collections.abc import Iterable

from games.rules.errors import IllegalError, MalformedError, quoted
from games.rules.events import Card, Cards, Json, read_cards
from games.rules.phrase import gettext_noop
from games.rules.president.cards import RANK, Order, by_rank
from games.rules.president.plain import lowest_set
from games.rules.president.trick import check_play

MOST_LEADS = 96  # a set for each card of two packs


def read(answer_with: object, leads: object) -> Json:
    """Checks the two lists as far as they can be without a hand."""
    sets = [] if leads is None else leads
    if not isinstance(sets, list) or not all(isinstance(each, list) for each in sets):
        raise MalformedError(gettext_noop("leads must be a list of sets of cards"))
    if len(sets) > MOST_LEADS:
        raise MalformedError(gettext_noop("a plan has at most %(most)s leads"), most=MOST_LEADS)
    for cards in sets:
        check_play(_known(cards), top=())
    return {"answer_with": list(_known([] if answer_with is None else answer_with)), "leads": sets}


def _known(given: object) -> Cards:
    cards = read_cards(given)
    for code in cards:
        if code not in RANK:
            raise IllegalError(gettext_noop("%(code)s is not a card"), code=quoted(code))
    return cards


def left_of(plan: Json, hand: Cards) -> Json:
    """Gives the two lists, less the cards that have gone from `hand`."""
    # Of two equal cards one may be kept back, and it stays so when its twin has been played.
    spare = Counter(hand) - Counter(plan.get("kept_back", ()))
    leads = (_among(cards, Counter(hand)) for cards in plan.get("leads", ()))
    return {
        "answer_with": _among(plan.get("answer_with", ()), spare),
        "leads": [cards for cards in leads if cards],
    }


def _among(cards: Iterable[Card], held: Counter[Card]) -> list[Card]:
    return list((Counter(cards) & held).elements())


def answer(released: list[Card], hand: Cards, top: Cards, order: Order, *, whole: bool) -> Cards:
    """Picks the lowest answer among `released`, if any.

    With `whole`, it is all of a rank in `hand`.
    """
    spendable = released
    if whole:
        # The top card belongs to no set: it is played alone.
        sets = by_rank((card for card in hand if card != order.top_card), order)
        fitting = {card for same in sets if len(same) == len(top) for card in same}
        spendable = [card for card in released if card in fitting]
    if cards := lowest_set(spendable, top, order):
        return cards
    return (order.top_card,) if order.top_card and order.top_card in released else ()
