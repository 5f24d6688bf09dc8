"""Why one move is better than another, as facts that the seat could see for itself.

A reason is `{"case", ...facts}`, and is stored so. `games.coach.sentences` puts it into words.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property

from games.bots.president.forced_wins import position_in
from games.bots.president.sight import unseen_cards
from games.rules.events import Cards, Event, Json, Move
from games.rules.president import trick
from games.rules.president.cards import by_rank, low_to_high, order_in, without
from games.rules.president.options import REVOLUTION

FEW = 2  # cards in a rival's hand that make it a threat, or unseen ones that leave a play near safe
NEAR_THE_END = 4  # sets left in the hand


class Choices:
    """A turn, with its better move and a worse one. A pass has no cards."""

    def __init__(self, view: Json, history: Sequence[Event], better: Move, worse: Move) -> None:
        self.view, self.order, self.hand = view, order_in(view), tuple(view["hand"])
        self.better: Cards = tuple(better.get("cards", ()))
        self.worse: Cards = tuple(worse.get("cards", ()))
        self.top = trick.top_of(view)
        self.unseen = low_to_high(unseen_cards(view, history).elements(), self.order)

    @cached_property
    def sets(self) -> list[Cards]:
        """Gives the hand by rank, lowest first. The top card stands apart."""
        plain = [card for card in self.hand if card != self.order.top_card]
        return by_rank(plain, self.order) + [(card,) for card in without(self.hand, plain)]

    def level(self, cards: Cards) -> int:
        return max((self.order.level[card] for card in cards), default=-1)

    def set_of(self, cards: Cards) -> Cards:
        return next((same for same in self.sets if self.level(same) == self.level(cards)), ())

    def splits(self, cards: Cards) -> bool:
        return len(cards) < len(self.set_of(cards)) <= trick.LARGEST_SET

    def below(self, cards: Cards) -> Cards:
        """Gives the seat's own cards that rank below these."""
        return tuple(card for card in self.hand if self.level((card,)) < self.level(cards))

    def revolves(self, cards: Cards) -> bool:
        return len(cards) == trick.LARGEST_SET and REVOLUTION.of(self.view["options"])

    def answers(self, cards: Cards) -> tuple[list[Cards], list[int]]:
        """Gives the plays that could go on this move, and how many cards each who may has."""
        move = {"type": "play", "cards": list(cards)} if cards else {"type": "pass"}
        after, _ = position_in(self.view, self.unseen).apply(move | {"seat": self.view["seat"]})
        if not after.trick:
            return [], []
        counts = list(map(len, after.cards))
        sizes = [
            counts[seat] for seat in trick.round_of(after.trick, counts, after.options).waiting
        ]
        plays = trick.plays(self.unseen, after.top, after.order)
        return [play for play in plays if len(play) <= max(sizes)], sizes

    def beaters(self, cards: Cards) -> int:
        """Counts the unseen cards that could go on this move."""
        able = {card for play in self.answers(cards)[0] for card in play}
        return sum(card in able for card in self.unseen)


def reason_for(
    view: Json, history: Sequence[Event], better: Move, worse: Move, *, forced: bool = False
) -> Json:
    """With `forced`, the better move is proved to go out first, and the worse one is not."""
    turn = Choices(view, history, better, worse)
    tests = [_in_the_exchange] if better["type"] == "give" else _IN_PLAY
    if turn.revolves(turn.better) or turn.revolves(turn.worse):
        tests = [_go_out, _block, _shed]  # the rest speak of high and low, which would change
    found = next(filter(None, (test(turn) for test in tests)), None)
    if forced and (found is None or found["case"] not in ("out_now", "out_next")):
        found = (found or {"case": "other"}) | {"forced": True}
    return {"better": turn.better, "worse": turn.worse} | (found or {"case": "other"})


def _go_out(turn: Choices) -> Json | None:
    rest = without(turn.hand, turn.better)
    if not rest:
        return {"case": "out_now"}
    is_one_play = len(by_rank(rest, turn.order)) == 1 and len(rest) <= trick.LARGEST_SET
    if not (turn.better and is_one_play):
        return None
    beaters = turn.beaters(turn.better)
    if not beaters:
        return {"case": "out_next", "rest": rest}
    if not turn.worse or beaters < turn.beaters(turn.worse):
        return {"case": "out_likely", "rest": rest, "beaters": beaters}
    return None


def _block(turn: Choices) -> Json | None:
    plays, sizes = turn.answers(turn.worse)
    size = len(turn.worse or turn.top)
    if not (turn.better and size <= FEW and size in sizes and size in map(len, plays)):
        return None
    if len(turn.better) > size:
        return {"case": "block_with_set", "held": size}
    if len(turn.better) < size and not turn.top:
        return {"case": "block_with_single", "held": size}
    if turn.beaters(turn.better) < turn.beaters(turn.worse):
        return {"case": "block_high", "held": size}
    return None


def _keep_the_top_card(turn: Choices) -> Json | None:
    card = turn.order.top_card
    if card in turn.worse and card not in turn.better and not set(turn.sets[0]) & set(turn.worse):
        return {"case": "keep_top_card", "card": card, "lowest": turn.sets[0]}
    return None


def _keep_a_set(turn: Choices) -> Json | None:
    is_the_best = not turn.better and turn.level(turn.worse) == turn.level(turn.hand)
    if turn.splits(turn.worse) and not turn.splits(turn.better) and not is_the_best:
        return {"case": "keep_set", "set": turn.set_of(turn.worse)}
    return None


def _take_the_lead(turn: Choices) -> Json | None:
    if turn.level(turn.better) <= turn.level(turn.worse) or set(turn.sets[0]) & set(turn.better):
        return None
    beaters = turn.beaters(turn.better)
    if beaters <= FEW * len(turn.better) and (not turn.worse or beaters < turn.beaters(turn.worse)):
        return {"case": "take_lead", "beaters": beaters, "lowest": turn.sets[0]}
    return None


def _split_a_set(turn: Choices) -> Json | None:
    same = turn.set_of(turn.better)
    if turn.splits(turn.better) and turn.level(turn.worse) == turn.level(turn.better):
        return {"case": "split_set", "set": same}
    return None


def _shed(turn: Choices) -> Json | None:
    if turn.better and not turn.worse:
        return {"case": "shed", "left": len(turn.hand) - len(turn.better)}
    return None


def _lead_low(turn: Choices) -> Json | None:
    if not turn.top and turn.level(turn.better) < turn.level(turn.worse):
        return {"case": "lead_low"}
    return None


def _save_high_cards(turn: Choices) -> Json | None:
    if not (turn.top and turn.level(turn.better) < turn.level(turn.worse)):
        return None
    if turn.better:
        return {"case": "cheaper"}
    beaters, lower = turn.beaters(turn.worse), turn.below(turn.worse)
    if lower and beaters <= FEW:
        return {"case": "save_high", "lower": len(lower)}
    return {"case": "save_until_safe", "beaters": beaters} if beaters else None


def _plan_the_lead(turn: Choices) -> Json | None:
    if turn.top or turn.level(turn.better) <= turn.level(turn.worse):
        return None
    size = len(turn.better)
    higher = [s for s in turn.sets if len(s) >= size and turn.level(s) > turn.level(turn.better)]
    if higher and size != len(turn.worse) and turn.beaters(higher[-1][:size]) <= FEW * size:
        return {"case": "way_back", "back": higher[-1][:size]}
    if turn.level(turn.worse) == turn.level(turn.sets[0]) and len(turn.sets) <= NEAR_THE_END:
        return {"case": "worst_last"}
    return None


def _in_the_exchange(turn: Choices) -> Json | None:
    kept = tuple((Counter(turn.worse) - Counter(turn.better)).elements())
    given = tuple((Counter(turn.better) - Counter(turn.worse)).elements())
    for card in kept:
        same = turn.set_of((card,))
        if not set(same) & set(turn.better) and sum(c in same for c in turn.worse) < len(same):
            return {"case": "give_no_set", "set": same}
    if turn.level(kept) > turn.level(given):
        return {"case": "give_low", "card": low_to_high(kept, turn.order)[-1], "low": given}
    return None


_IN_PLAY: list[Callable[[Choices], Json | None]] = [
    _go_out,
    _block,
    _keep_the_top_card,
    _take_the_lead,
    _keep_a_set,
    _split_a_set,
    _shed,
    _lead_low,
    _save_high_cards,
    _plan_the_lead,
]
