"""Many hands of President at once, with the suits left out: the bots' one fast copy of the rules.

Cards are counted by level, which is a rank's height in the order in force, or TOP for the top card.
A revolution turns the counts round, so that higher is always better. Nothing is checked here. The
real rules judge every move that is sent, and a test keeps the two in step.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

import numpy as np

from games.rules.events import Card, Json
from games.rules.president import options as house
from games.rules.president.cards import RANKS, TWO_OF_GOLDS, Order, order_of
from games.rules.president.score import points_by_place
from games.rules.president.trick import LARGEST_SET

Array: TypeAlias = np.ndarray[Any, Any]

MOST_SEATS = 10
TOP = len(RANKS)
LEVELS = np.arange(TOP + 1)
TURNED = np.array([*reversed(range(TOP)), TOP])  # where a revolution puts each level

# A play is a number. At TOP it is the top card, with others of its rank to make up the size.
# Cards are given back one at a time, as plays of one card.
PASS = (TOP + 1) * LARGEST_SET  # it also stands for an empty table
PLAYS = np.arange(PASS + 1)
LEVEL = PLAYS // LARGEST_SET
SIZE = (PLAYS % LARGEST_SET + 1) * (PLAYS != PASS)
_LEVEL_SPENT = LEVEL.clip(0, TOP)  # a pass spends none of it
_CARDS = (SIZE[:, None] * (LEVEL[:, None] == LEVELS)).astype(np.int8)
_PLAIN_LIKING = np.where(LEVEL < TOP, 100 - 8 * LEVEL + SIZE, (SIZE == 1) + 1)

# The columns of `Hands.rules`.
EQUAL, SKIPS, FINAL_PASS, CUTS, REVOLUTIONS, WORST_BACK, PRESIDENT_LEADS = range(7)

_POINTS = np.array(
    [[*points_by_place(n), *[0] * MOST_SEATS][:MOST_SEATS] for n in range(MOST_SEATS + 1)]
)


def play_of(cards: Sequence[Card], order: Order) -> int:
    if not cards:
        return PASS
    return LARGEST_SET * max(order.level[card] for card in cards) + len(cards) - 1


def counted(cards: Iterable[Card], order: Order) -> Array:
    levels = np.array([order.level[card] for card in cards], int)
    return np.bincount(levels, minlength=len(LEVELS)).astype(np.int8)


def high_enough(top: Array, equal: Array) -> Array:
    """Says which levels may go on each top play."""
    return np.where(top == PASS, 0, LEVEL[top] + 1 - equal)[:, None] <= LEVELS


def _answers(equal: bool) -> Array:
    """Says which plays may go on each top play, whatever the cards held."""
    size = SIZE[:, None]
    beats = high_enough(PLAYS, np.array(equal))[:, _LEVEL_SPENT] & (size == SIZE)
    plays: Array = np.where(size, beats | (SIZE == 0) | (PLAYS == TOP * LARGEST_SET), SIZE > 0)
    return plays


_ANSWERS = np.stack([_answers(equal=False), _answers(equal=True)])


def declined(top: Array, plays: Array, equal: Array) -> Array:
    """Marks the levels that a player went past, in one of three rows: a lead, a single, a pair."""
    levels = high_enough(top, equal) & (LEVEL[plays][:, None] > LEVELS)
    marks: Array = (SIZE[top][:, None] == LEVELS[:3])[:, :, None] & levels[:, None]
    return marks


def strays(marks: Array, plays: Array) -> Array:
    """Says which plays show that their player had gone past cards that would have done."""
    past = marks[np.arange(len(plays)), :, _LEVEL_SPENT[plays]] > 0
    shown: Array = (past & (SIZE[plays, None] >= [1, 1, 2])).any(1)
    return shown


@dataclass
class Hands:
    """The first axis of each array is the hand, and a second is the seat.

    Hands of several sizes of table can lie together, since a seat with no cards is passed over.
    """

    seats: Array
    rules: Array
    top_rank: Array  # the level of the top card's own rank, when there is no revolution
    scores: Array  # divided by this hand's multiplier
    hands_left: Array  # after this one

    cards: Array
    played: Array
    declined: Array  # how often, by the marks of `declined`
    strayed: Array  # whether it has done what a plain player never does: see `strays`
    post: Array  # how many cards it receives as tribute; negative if it pays
    sent: Array
    received: Array
    owed: Array  # how many cards it has yet to give back
    place: Array  # how many seats have gone out before it

    turn: Array
    top: Array
    owner: Array  # of the top play, or who is to lead
    waiting: Array  # whether it may still answer
    locked_out: Array
    reversed: Array

    @classmethod
    def at(cls, tables: Sequence[tuple[int, Json]]) -> Self:
        """Gives tables of these sizes and options, with no cards dealt yet."""
        many, width = len(tables), max(seats for seats, _ in tables)
        orders = [order_of(options) for _, options in tables]
        return cls(
            seats=np.array([seats for seats, _ in tables]),
            rules=np.array([_rules_in(options) for _, options in tables]),
            top_rank=np.array([each.height[each.top_card or TWO_OF_GOLDS] for each in orders]),
            scores=np.zeros((many, width)),
            hands_left=np.zeros(many, int),
            **_empty(many, width),
        )

    def dealt(self, cards: Array, post: Array, opener: Array) -> Self:
        """Gives the next hands at these tables, with the tributes paid.

        The `opener` leads where nobody has a post.
        """
        new = replace(self, **_empty(*post.shape) | {"post": post, "owed": post.clip(0, None)})
        above = cards[:, :, ::-1].cumsum(2)[:, :, ::-1] - cards
        new.sent = np.minimum((-post[:, :, None] - above).clip(0, None), cards).astype(np.int8)
        partner = (post[:, :, None] == -post[:, None]).argmax(2)
        new.received = new.sent[new.rows[:, None], partner] * (post > 0)[:, :, None]
        new.cards = cards - new.sent + new.received
        leader = np.where(self.rules[:, PRESIDENT_LEADS], post.argmax(1), post.argmin(1))
        new.owner = np.where(post.any(1), leader, opener)
        new.turn = np.where(post.any(1), (post > 0).argmax(1), opener)
        return new

    def __len__(self) -> int:
        return len(self.turn)

    def __getitem__(self, rows: Array) -> Self:
        return type(self)(**{name: values[rows] for name, values in vars(self).items()})

    def __setitem__(self, rows: Array, others: Self) -> None:
        for name, values in vars(others).items():
            getattr(self, name)[rows] = values

    @property
    def rows(self) -> Array:
        return np.arange(len(self))

    @property
    def sizes(self) -> Array:
        sizes: Array = np.einsum("hsl->hs", self.cards)  # several times as fast as `sum`
        return sizes

    @property
    def over(self) -> Array:
        over: Array = (self.sizes > 0).sum(1) <= 1
        return over

    @property
    def rank_of_top(self) -> Array:
        return np.where(self.reversed, TURNED[self.top_rank], self.top_rank)

    def points(self) -> Array:
        """Gives each seat's points for its place, before any multiplier."""
        points: Array = _POINTS[self.seats[:, None], self.place]
        return points

    def steps_from(self, seat: Array) -> Array:
        width = self.post.shape[1]
        steps: Array = (np.arange(width) - seat[:, None]) % width
        return steps

    def legal(self) -> Array:
        """Says which plays the seat whose turn it is may make."""
        rows = self.rows
        own, plays = self.cards[rows, self.turn], _ANSWERS[self.rules[:, EQUAL] * 1, self.top]
        if (giving := self.owed[rows, self.turn] > 0).any():
            lowest = (own[giving] > 0).argmax(1)[:, None] == LEVEL
            plays[giving] = (SIZE == 1) & (lowest | ~self.rules[giving, WORST_BACK, None])
        own[:, TOP] += (own[:, TOP] > 0) * own[rows, self.rank_of_top]
        legal: Array = plays & (own[:, _LEVEL_SPENT] >= SIZE)
        return legal

    def make(self, plays: Array) -> None:
        """Makes a play in each hand, and then passes for the next seats that cannot answer."""
        rows, turn, rank = self.rows, self.turn, self.rank_of_top
        cards = _CARDS[plays]
        mates = np.minimum(self.cards[rows, turn, rank], SIZE[plays] - 1) * (LEVEL[plays] == TOP)
        cards[:, TOP] -= mates
        cards[rows, rank] += mates
        self.cards[rows, turn] -= cards

        giving = self.owed[rows, turn] > 0
        gift = cards * giving[:, None]
        partner = (self.post == -self.post[rows, turn, None]).argmax(1)
        self.owed[rows, turn] -= giving
        self.sent[rows, turn] += gift
        self.received[rows, partner] += gift
        self.cards[rows, partner] += gift

        self.played[rows, turn] += cards - gift
        self.strayed[rows, turn] |= strays(self.declined[rows, turn], plays)
        marks = declined(self.top, plays, self.rules[:, EQUAL])
        self.declined[rows, turn] += marks & ~giving[:, None, None]
        self._take_turn(np.where(giving, PASS, plays), giving)

    def _take_turn(self, plays: Array, giving: Array) -> None:
        steps, holds, rules = self.steps_from(self.turn), self.sizes > 0, self.rules
        laid, level, mover = plays != PASS, LEVEL[plays], steps == 0
        self.place += holds & (mover & ~holds).any(1)[:, None]
        self.locked_out |= mover & (rules[:, FINAL_PASS] & ~laid)[:, None]
        goes_on = level < TOP - rules[:, CUTS].astype(int)
        others = holds & ~self.locked_out & goes_on[:, None]
        self.waiting = np.where(laid[:, None], others, self.waiting) & ~mover
        skips = rules[:, SKIPS] & laid & (level == LEVEL[self.top])
        self.waiting &= ~((steps == _nearest(steps, self.waiting)[:, None]) & skips[:, None])
        self.top = np.where(laid, plays, self.top)
        self.owner = np.where(laid, self.turn, self.owner)
        if (revolts := rules[:, REVOLUTIONS] & (SIZE[plays] == LARGEST_SET)).any():
            self._revolve(revolts.nonzero()[0])
        self._move_on(steps, holds)
        if giving.any():
            giver = np.where(self.owed > 0, steps, MOST_SEATS).argmin(1)
            self.turn = np.where(self.owed.any(1), giver, self.turn)

    def _revolve(self, rows: Array) -> None:
        for counts in (self.cards, self.played, self.declined, self.sent, self.received):
            counts[rows] = counts[rows][..., TURNED]
        self.top[rows] = LARGEST_SET * TURNED[LEVEL[self.top[rows]]] + LARGEST_SET - 1
        self.reversed[rows] ^= True

    def _move_on(self, steps: Array, holds: Array) -> None:
        equal, size = self.rules[:, EQUAL], SIZE[self.top][:, None, None]
        enough = self.cards >= np.where(LEVELS == TOP, 1, size)
        able = self.waiting & (enough & high_enough(self.top, equal)[:, None]).any(2)
        nearest = _nearest(steps, able)[:, None]
        passing, goes_on = self.waiting & (steps < nearest), nearest < MOST_SEATS
        marks = declined(self.top, np.full_like(self.top, PASS), equal)
        self.declined += passing[:, :, None, None] & marks[:, None]
        self.waiting &= ~passing
        self.locked_out = (self.locked_out | passing & self.rules[:, FINAL_PASS, None]) & goes_on
        leader = np.where(holds, self.steps_from(self.owner), MOST_SEATS).argmin(1)
        self.turn = np.where(goes_on[:, 0], (steps == nearest).argmax(1), leader)
        self.owner = np.where(goes_on[:, 0], self.owner, leader)
        self.top = np.where(goes_on[:, 0], self.top, PASS)


def plain_plays(legal: Array) -> Array:
    plays: Array = (legal * _PLAIN_LIKING).argmax(1)
    return plays


def _nearest(steps: Array, among: Array) -> Array:
    nearest: Array = np.where(among, steps, MOST_SEATS).min(1)
    return nearest


def _rules_in(options: Json) -> list[bool]:
    return [
        house.EQUAL.of(options) != "no",
        house.EQUAL.of(options) == "skips",
        house.PASSING.of(options) == "final",
        house.HIGHEST_CUTS.of(options),
        house.REVOLUTION.of(options),
        house.GIVE_BACK.of(options) == "worst",
        house.FIRST_LEAD.of(options) == "president",
    ]


def _empty(many: int, width: int) -> dict[str, Array]:
    counts = (many, width, len(LEVELS))
    return {
        **{name: np.zeros(counts, np.int8) for name in ("cards", "played", "sent", "received")},
        **{name: np.zeros((many, width), int) for name in ("post", "owed", "place")},
        **{name: np.zeros((many, width), bool) for name in ("strayed", "waiting", "locked_out")},
        **{name: np.zeros(many, int) for name in ("turn", "owner")},
        "declined": np.zeros((many, width, 3, len(LEVELS)), np.int8),
        "top": np.full(many, PASS),
        "reversed": np.zeros(many, bool),
    }
