"""Each player in turn hands the stock's top card to any seat, and then shows their best card.

The higher card takes the better place.
"""

from dataclasses import dataclass, replace

from games.rules.game import Game, Orders, Position, Ranked
from games.rules.options import Option
from games.rules.phrase import Phrase
from games.rules.seating import with_seat

WINS = Option("wins", ("high", "low"), default="high", label="Which card wins")


@dataclass(frozen=True, kw_only=True)
class Showdown(Position):
    moves = {"show": False}
    targets = {"show": "seat"}

    shown: tuple[str, ...] = ()

    @classmethod
    def start(cls, seats, options):
        return cls(options=options, cards=((),) * seats)

    @property
    def to_act(self):
        return (len(self.shown),) if self.cards[0] and not self.over else ()

    @property
    def pack(self):
        return tuple("123456789")

    @property
    def hand_size(self):
        return 2

    @property
    def tally(self):
        return {}

    @property
    def under_way(self):
        return bool(self.shown)

    def legal(self, seat):
        moves = [{"type": "show", "target": target} for target in range(self.seats)]
        return moves if seat in self.to_act else []

    def _sight(self, seat):
        hand = None if seat is None else list(self.cards[seat])
        return {"hand": hand, "table": [{"card": card} for card in self.shown], "scores": None}

    def _deal(self, hands):
        return replace(self, cards=hands), [{"type": "deal", "cards": [list(h) for h in hands]}]

    def _move(self, seat, move):
        target = move["target"]
        cards = with_seat(self.cards, target, (*self.cards[target], *self.stock[:1]))
        card = (max if WINS.of(self.options) == "high" else min)(cards[seat])
        after = replace(self, cards=cards, stock=self.stock[1:], shown=(*self.shown, card))
        event = {"type": "show", "seat": seat, "target": target, "card": card}
        return after._ended() if len(after.shown) == self.seats else after, [event]

    def _ended(self):
        sign = -1 if WINS.of(self.options) == "high" else 1
        cards = [sign * int(card) for card in self.shown] + [0] * self.seats
        order = [(seat in self.leavers, cards[seat]) for seat in range(self.seats)]
        return replace(self, places=tuple(1 + sum(o < own for o in order) for own in order))


class NoOrders(Orders):
    def read(self, position, given):
        return {}

    def in_force(self, position, kept):
        return {}

    def move(self, position, seat, kept):
        return None


def seen_by(event, seat):
    if event["type"] != "deal":
        return event
    public = {key: value for key, value in event.items() if key not in ("cards", "stock")}
    return public | {"counts": [len(hand) for hand in event["cards"]]}


def narrate(event, names):
    if event["type"] == "show":
        return Phrase("%(name)s shows %(card)s", name=names[event["seat"]], card=event["card"])
    return Phrase(event["type"].capitalize())


SHOWDOWN = Game(
    name="showdown",
    title="Showdown",
    seats=range(2, 4),
    usual_seats=2,
    pure_chance=False,
    ranked=Ranked(seats=range(2, 3), lengths={}),
    options=[WINS],
    with_defaults=lambda seats, chosen: chosen,
    position=Showdown,
    orders=NoOrders(),
    seen_by=seen_by,
    plain_move=lambda view: {"type": "show", "target": view["seat"]},
    narrate=narrate,
)
