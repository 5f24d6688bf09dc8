from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from games.rules.drunkard.cards import highest, pack_of
from games.rules.drunkard.options import AIM, DISPUTE
from games.rules.errors import IllegalError
from games.rules.events import Card, Cards, Event, Json, Move
from games.rules.game import Position
from games.rules.phrase import gettext_noop
from games.rules.seating import places_by, seats_after, with_seat

FLIP: Move = {"type": "flip"}


class Lay(NamedTuple):
    """The cards that one seat put on the table at once."""

    seat: int
    down: Cards
    up: Card | None  # none when the seat dropped out of a dispute

    @property
    def cards(self) -> Cards:
        return (*self.down, self.up) if self.up else self.down

    def event(self) -> Event:
        if self.up:
            return {"type": "flip", "seat": self.seat, "card": self.up, "down": len(self.down)}
        return {"type": "drop", "seat": self.seat, "down": len(self.down)}


@dataclass(frozen=True, kw_only=True)
class Drunkard(Position):
    consequences = ("dispute", "drop", "battle")

    out_after: tuple[int | None, ...]  # by seat, the battle after which it had no cards
    battles: int = 0  # finished ones
    disputed: int = 0  # battles that have had a dispute, this one included
    attacker: int = 0
    disputes: int = 0  # rounds of dispute in this battle
    fighters: tuple[int, ...] = ()  # who flips in this round, in order
    flipped: int = 0  # how many of them have
    table: tuple[Lay, ...] = ()

    @classmethod
    def start(cls, seats: int, options: Json) -> Self:
        return cls(options=options, cards=((),) * seats, out_after=(None,) * seats)

    @property
    def pack(self) -> Cards:
        return pack_of(self.options["pack"])

    @property
    def tally(self) -> Json:
        return {"battles": self.battles}

    @property
    def stage(self) -> int:
        return self.battles + 1

    @property
    def sheds(self) -> bool:
        return bool(AIM.of(self.options) == "shed")

    @property
    def under_way(self) -> bool:
        return self.battles > 0

    @property
    def to_act(self) -> tuple[int, ...]:
        return () if self.over else self.fighters[self.flipped : self.flipped + 1]

    def legal(self, seat: int) -> list[Move]:
        return [{**FLIP}] if seat in self.to_act else []

    def may_leave(self, seat: int) -> bool:
        return super().may_leave(seat) and self.out_after[seat] is None

    def _sight(self, seat: int | None) -> Json:
        return {"hand": None}

    def _public_sight(self) -> Json:
        return {
            "table": [lay.event() for lay in self.table],
            "scores": None,
            "disputes": self.disputes,
            "out": [each for each, battle in enumerate(self.out_after) if battle is not None],
        }

    def _deal(self, hands: tuple[Cards, ...]) -> tuple[Self, list[Event]]:
        deal = {"type": "deal", "cards": [list(pile) for pile in hands]}
        return replace(self, cards=hands)._with_new_battle(attacker=0), [deal]

    def _with_new_battle(self, attacker: int) -> Self:
        if self.options["style"] == "neighbour":
            fighters: tuple[int, ...] = (attacker, self._next_in(attacker))
        else:
            fighters = tuple(seat for seat, pile in enumerate(self.cards) if pile)
        return replace(self, attacker=attacker, fighters=fighters, flipped=0)

    def _next_in(self, seat: int) -> int:
        return next(each for each in seats_after(seat, self.seats) if self.cards[each])

    def _move(self, seat: int, move: Move) -> tuple[Self, list[Event]]:
        if move["type"] != "flip":
            raise IllegalError(gettext_noop("the only move in Drunkard is to flip"))
        laid = self.cards[seat][: self.options["face_down"] + 1 if self.disputes else 1]
        flip = Lay(seat, laid[:-1], laid[-1])
        position = replace(self._after_lay(flip), flipped=self.flipped + 1)
        if position.to_act:
            return position, [flip.event()]
        face_up = {lay.seat: lay.cards[-1] for lay in position.table[-position.flipped :]}
        best = highest(face_up, self.options)
        position, events = position._dispute(best) if best[1:] else position._settle(best[0])
        return position, [flip.event(), *events]

    def _after_lay(self, lay: Lay) -> Self:
        cards = with_seat(self.cards, lay.seat, self.cards[lay.seat][len(lay.cards) :])
        return replace(self, cards=cards, table=(*self.table, lay))

    def _dispute(self, tied: tuple[int, ...]) -> tuple[Self, list[Event]]:
        needed = self.options["face_down"] + 1 if self.options["short"] == "lose" else 1
        called = self.fighters if DISPUTE.of(self.options) == "everyone" else tied
        able = tuple(seat for seat in called if len(self.cards[seat]) >= needed)
        position = replace(
            self,
            disputed=self.disputed + (not self.disputes),
            disputes=self.disputes + 1,
            fighters=able,
            flipped=0,
        )
        events: list[Event] = [{"type": "dispute", "seats": list(called)}]
        if called != tied:
            events[0]["tied"] = list(tied)
        for drop in (Lay(seat, self.cards[seat], None) for seat in called if seat not in able):
            position = position._after_lay(drop)
            events.append(drop.event())
        if len(able) > 1:
            return position, events
        position, settled = position._settle(able[0] if able else None)
        return position, [*events, *settled]

    def _settle(self, winner: int | None) -> tuple[Self, list[Event]]:
        """Ends the battle. With no winner, its cards leave the game."""
        laid: list[list[Card]] = [[] for _ in self.cards]
        for lay in self.table:
            laid[lay.seat] += lay.cards
        cards, taken = self.cards, []
        if winner is not None:
            taken = [card for seat in self._pickup_order(winner) for card in laid[seat]]
            cards = with_seat(cards, winner, (*cards[winner], *taken))
        battles = self.battles + 1
        out = [seat for seat, pile in enumerate(cards) if not pile and not self.out_after[seat]]
        position = replace(
            self,
            cards=cards,
            battles=battles,
            out_after=tuple(battles if s in out else was for s, was in enumerate(self.out_after)),
            disputes=0,
            table=(),
        )
        battle: Event = {
            "type": "battle",
            "winner": winner,
            "laid": laid,
            "taken": taken,
            "out": out,
        }
        if self.sheds:
            battle["shed"] = True
        if position._is_decided():
            return position._ended(), [battle]
        return position._with_new_battle(position._next_in(self.attacker)), [battle]

    def _pickup_order(self, winner: int) -> list[int]:
        *losers, _ = seats_after(winner, self.seats)
        return {
            "winner_first": [winner, *losers],
            "loser_first": [*losers, winner],
            "seat": list(range(self.seats)),
        }[self.options["pickup"]]

    def _is_decided(self) -> bool:
        return (
            len(self.contenders) <= 1
            or self.battles >= self.options["max_battles"]
            or (self.options["until"] == "first_out" and any(self.out_after))
        )

    def _ended(self) -> Self:
        def merit(seat: int) -> tuple[int, int]:
            out_after = self.out_after[seat]
            still_in, measure = (1, len(self.cards[seat])) if out_after is None else (0, out_after)
            return (-still_in, -measure) if self.sheds else (still_in, measure)

        return replace(self, places=places_by(merit, self.seats, self.leavers))
