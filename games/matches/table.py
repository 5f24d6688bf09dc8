from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from accounts.models import User
from accounts.names import name_key
from games.matches.models import Match, Seat, Status
from games.rules.events import Event, Move
from games.rules.game import Position
from games.rules.phrase import gettext_noop
from games.rules.progress import Progress
from games.rules.shuffle import Shuffle
from games.site.refusals import ConflictError, ForbiddenError

_WRONG_STATUS = {
    Status.OPEN: gettext_noop("the match has not started yet"),
    Status.PLAYING: gettext_noop("the match has already started"),
    Status.FINISHED: gettext_noop("the match is already over"),
    Status.CANCELLED: gettext_noop("the match was cancelled"),
}


@dataclass(frozen=True)
class NewEvent:
    seq: int
    data: Event
    turn: int | None  # for a move, the seq at which its turn opened


@dataclass
class Table:
    """A match in memory. Commands change it, and `store` writes what differs."""

    match: Match
    seats: list[Seat]  # by seat number; in joining order until the start
    progress: Progress[Position]
    now: datetime
    new_events: list[NewEvent] = field(default_factory=list)
    cancelled_because: str | None = None  # set by `cancel`, for `ending` to act on
    turn_news: dict[int, bool] = field(default_factory=dict)  # user id -> whether now to act
    touched: bool = False  # its views have changed, though none of its rows has

    @property
    def position(self) -> Position:
        return self.progress.position

    @property
    def in_play(self) -> bool:
        return bool(self.progress.turns)

    @property
    def users(self) -> list[User]:
        return [seat.user for seat in self.seats if seat.user]

    @property
    def bots(self) -> list[str]:
        """Gives the level of each bot that has a seat of its own."""
        return [seat.bot for seat in self.seats if seat.bot]

    @property
    def host(self) -> int | None:
        """Gives until the start, the seat of the person who has sat there longest."""
        people = (number for number, seat in enumerate(self.seats) if seat.user)
        return next(people, None) if self.match.status == Status.OPEN else None

    @property
    def against_bots(self) -> bool:
        """Says whether one person plays only bots, unrated, on a deal that nobody else plays."""
        alone = len(self.seats) - len(self.bots) == 1
        return alone and not (self.match.rated or self.match.shared_deal)

    @property
    def people(self) -> list[int]:
        """Gives the seats whose people are still in the game."""
        return [number for number in self.position.contenders if self.seats[number].has_person]

    @property
    def absent(self) -> list[Seat]:
        """Gives the people for whom a live table that has not started would have to wait."""
        waits = self.match.live and self.match.status == Status.OPEN
        return [seat for seat in self.seats if waits and seat.user and seat.has_gone(self.now)]

    @property
    def earliest_deadline(self) -> datetime | None:
        return min([seat.deadline for seat in self.seats if seat.deadline], default=None)

    @property
    def seeds(self) -> list[bytes]:
        in_order = sorted(self.seats, key=lambda seat: seat.seed_order)
        return [bytes.fromhex(seat.seed) for seat in in_order if seat.seed]

    @property
    def shuffle(self) -> Shuffle:
        return Shuffle.of(bytes.fromhex(self.match.secret), self.seeds)

    def seat_of(self, user_id: int | None) -> int | None:
        for number, seat in enumerate(self.seats):
            if user_id is not None and seat.user_id == user_id:
                return number
        return None

    def held_by(self, user_id: int | None) -> list[int]:
        """Gives the account's own seat, and those of its companions."""
        return [at for at, seat in enumerate(self.seats) if user_id and seat.holder_id == user_id]

    def others_in_play(self, user: User) -> set[User]:
        """Gives the other accounts that still play a seat here."""
        return {holder for each in self.people if (holder := self.seats[each].holder)} - {user}

    def is_name_taken(self, name: str) -> bool:
        return any(name_key(seat.name) == name_key(name) for seat in self.seats)

    def acting_as(self, user_id: int | None, asked: int | None) -> int | None:
        """Gives the account's own seat, unless it has asked for a companion's."""
        if asked is not None and asked not in self.held_by(user_id):
            raise ForbiddenError(gettext_noop("that seat is neither yours nor a companion's"))
        return self.seat_of(user_id) if asked is None else asked

    def require_seat(self, user: User, asked: int | None = None) -> int:
        number = self.acting_as(user.pk, asked)
        if number is None:
            raise ForbiddenError(gettext_noop("you have no seat at this table"))
        if self.seats[number].left:
            raise ForbiddenError(gettext_noop("you have left this match"))
        return number

    def require_player(self, user: User) -> int:
        """Gives the account's own seat, even if it has left."""
        number = self.seat_of(user.pk)
        return self.require_seat(user) if number is None else number

    def require_seats(self, user: User) -> list[int]:
        """Gives the seats of the account and its companions that have not left."""
        staying = [number for number in self.held_by(user.pk) if not self.seats[number].left]
        return staying or [self.require_seat(user)]

    def may_chat(self, number: int | None) -> bool:
        """Says whether a seat may chat.

        Someone who has left knows the stand-in's cards, so they wait until the end.
        """
        return number is not None and not (self.in_play and self.seats[number].left)

    def require_status(self, status: Status) -> None:
        if self.match.status != status:
            raise ConflictError(_WRONG_STATUS[Status(self.match.status)])

    def require_in_play(self) -> None:
        self.require_status(Status.PLAYING)
        if not self.in_play:  # ended by a timeout a moment ago
            raise ConflictError(_WRONG_STATUS[Status.FINISHED])

    def require_unpaused(self) -> None:
        if self.match.paused_until:
            raise ConflictError(gettext_noop("the match is paused: resume it first"))

    def ordered_move(self, number: int) -> Move | None:
        """Gives what the standing orders of a seat that is to act would play, if anything."""
        orders = self.seats[number].orders
        return self.match.rules.orders.move(self.position, number, orders) if orders else None

    def append(self, event: Event, **marks: Any) -> None:
        """Adds an event through the rules, which is the one way into the log.

        `marks` are logged with it.
        """
        is_move = event["type"] in self.position.moves
        turn = self.progress.turns.get(event["seat"]) if is_move else None
        self.progress, events = self.progress.after(event)
        events[0].update(marks)
        self._note(events, turn)
        if event["type"] == "leave":
            leaver = self.seats[event["seat"]]
            leaver.left, leaver.left_because = True, marks.get("reason", "")

    def deal_if_due(self) -> None:
        if self.position.deal_is_due:
            self.append(self.position.deal_from(self.shuffle, self.progress.deals + 1))

    def play(self, seat: int, move: Event, **marks: Any) -> None:
        self.append({**move, "seat": seat}, **marks)
        self.deal_if_due()

    def cancel(self, reason: str = "") -> None:
        """Ends the match without a result, for an `Ending.Reason`."""
        if self.in_play:
            self.progress, events = self.progress.cancelled()
            self._note(events, turn=None)
        self.cancelled_because = reason

    def note_turn_news(self, user_id: int) -> None:
        """Has the account's other pages told whether this match now waits for it."""
        to_act = (at for at in self.held_by(user_id) if at in self.progress.turns)
        waits = any(not self.seats[at].left for at in to_act)
        self.turn_news[user_id] = waits and not self.match.paused_until

    def touch(self) -> None:
        """Has the table's sockets sent their views again, and changes nothing."""
        self.touched = True

    def _note(self, events: list[Event], turn: int | None) -> None:
        for data in events:
            self.new_events.append(NewEvent(data.pop("seq"), data, turn))
            turn = None
