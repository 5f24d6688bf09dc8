"""The shapes of moves and events, and the checks that need no position."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from games.rules.errors import IllegalError, MalformedError, quoted
from games.rules.phrase import Phrase, gettext_noop

Card = str
Cards = tuple[Card, ...]
Json = dict[str, Any]
Move = Json  # "type", and "cards" and "target" where the type has them
Event = Json  # a move with its "seat", a deal, a leave, or a consequence of one of those

# Each type of move, and whether it names cards. A game with others sets `Position.moves`.
USUAL_MOVES: Mapping[str, bool] = {"play": True, "pass": False, "give": True, "flip": False}
Target = Literal["card", "seat"]  # what a move may be aimed at


def read_move(given: Mapping[str, Any], moves: Mapping[str, bool] = USUAL_MOVES) -> Move:
    """Gives the move in `given`, without any other field."""
    kind, cards = given.get("type"), given.get("cards")
    if not isinstance(kind, str) or kind not in moves:
        *others, last = moves
        known = Phrase(gettext_noop("%(others)s or %(last)s"), others=", ".join(others), last=last)
        template = gettext_noop("a move's type must be %(known)s")
        raise MalformedError(template, known=known if others else last)
    if moves[kind]:
        return {"type": kind, "cards": list(read_cards(cards))}
    if cards not in (None, []):
        raise MalformedError(gettext_noop("a %(type)s takes no cards"), type=kind)
    return {"type": kind}


def read_cards(given: object) -> Cards:
    if not isinstance(given, list) or not all(isinstance(card, str) for card in given):
        raise MalformedError(gettext_noop("cards must be a list of card codes"))
    return tuple(given)


def read_target(given: object, kind: Target, seats: int) -> Card | int:
    if kind == "seat":
        return read_seat(given, seats)
    if not isinstance(given, str):
        raise MalformedError(gettext_noop("the target must be a card's code"))
    return given


def read_seat(given: object, seats: int) -> int:
    if type(given) is not int or not 0 <= given < seats:
        raise MalformedError(
            gettext_noop("the seat must be a number from 0 to %(last)s"), last=seats - 1
        )
    return given


def read_deal(
    given: object, seats: int, pack: Sequence[Card], stock: Cards = ()
) -> tuple[Cards, ...]:
    """Reads one list of cards a seat. Part of the pack will do, so that a position can be typed."""
    if not isinstance(given, list) or len(given) != seats:
        raise MalformedError(
            gettext_noop("a deal needs one list of cards for each of the %(seats)s seats"),
            seats=seats,
        )
    hands = tuple(read_cards(hand) for hand in given)
    if () in hands:
        raise IllegalError(gettext_noop("seat %(seat)s is dealt no cards"), seat=hands.index(()))
    dealt = Counter(card for hand in (*hands, stock) for card in hand)
    for card in dealt - Counter(pack):
        if card not in pack:
            raise IllegalError(gettext_noop("this pack has no card %(card)s"), card=quoted(card))
        raise IllegalError(gettext_noop("%(card)s is dealt too many times"), card=card)
    return hands


def same_move(one: Move, other: Move) -> bool:
    def gist(move: Move) -> object:
        return move["type"], sorted(move.get("cards", ())), move.get("target")

    return gist(one) == gist(other)


def bare(event: Event) -> Event:
    """Gives who did what with which cards, and nothing that a log or the rules have added."""
    given = ("type", "seat", "cards", "target", "stock")
    return {name: event[name] for name in given if name in event}
