"""What a game must provide. Nothing outside `games.rules` needs to know which game it holds."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from games.rules.errors import IllegalError, MalformedError
from games.rules.events import (
    USUAL_MOVES,
    Card,
    Cards,
    Event,
    Json,
    Move,
    Target,
    read_cards,
    read_deal,
    read_move,
    read_seat,
    read_target,
)
from games.rules.options import Option, Preset, Value, chosen_options
from games.rules.phrase import Phrase, gettext_noop
from games.rules.shuffle import Shuffle


@dataclass(frozen=True, kw_only=True)
class Position(ABC):
    """A whole match at one moment, hidden cards included."""

    moves: ClassVar[Mapping[str, bool]] = USUAL_MOVES  # each type, and whether it names cards
    targets: ClassVar[Mapping[str, Target]] = {}  # the types that have a "target", and what it is
    consequences: ClassVar[Sequence[str]] = ()  # the types of event that follow from moves

    options: Json
    cards: tuple[Cards, ...]  # what each seat holds
    stock: Cards = ()  # what is not dealt, top card first: see `hand_size`
    leavers: tuple[int, ...] = ()  # in the order of leaving
    left_during: tuple[int, ...] = ()  # the `stage` at which each of them left
    ended_by_leave: bool = False
    places: tuple[int, ...] | None = None  # by seat, once the match is over

    @classmethod
    @abstractmethod
    def start(cls, seats: int, options: Json) -> Self:
        """Gives the position before the first deal. `options` come from `Game.read_options`."""

    @classmethod
    def is_driving(cls, kind: object) -> bool:
        """Events of these types alone replay a match; every other follows from them."""
        return kind in (*cls.moves, "deal", "leave")

    @property
    def stage(self) -> int:
        """Gives the number of the hand, battle or round in play."""
        return 1

    @property
    def seats(self) -> int:
        return len(self.cards)

    @property
    def over(self) -> bool:
        return self.places is not None

    @property
    def deal_is_due(self) -> bool:
        return not self.over and not self.to_act

    @property
    @abstractmethod
    def to_act(self) -> tuple[int, ...]:
        """Gives the seats that may move now, ascending."""

    @property
    @abstractmethod
    def pack(self) -> Sequence[Card]: ...

    @property
    def hand_size(self) -> int | None:
        """Says how many cards a deal gives each seat, or None if it gives out the whole pack.

        The rest are the deal's "stock", which `Game.seen_by` must hide.
        """
        return None

    def deal_from(self, shuffle: Shuffle, number: int) -> Event:
        """Gives the event of deal `number`, counted from 1."""
        hands = shuffle.deal(number, self.pack, self.seats)
        if (size := self.hand_size) is None:
            return {"type": "deal", "cards": hands}
        stock = shuffle.shuffled_pack(number, self.pack)[size * self.seats :]
        return {"type": "deal", "cards": [hand[:size] for hand in hands], "stock": stock}

    def read_move(self, given: Mapping[str, Any]) -> Move:
        """Gives the move in `given`, without any other field."""
        move = read_move(given, self.moves)
        if kind := self.targets.get(move["type"]):
            move["target"] = read_target(given.get("target"), kind, self.seats)
        return move

    @property
    @abstractmethod
    def tally(self) -> Json:
        """Gives the public running count of the match, such as the scores."""

    @property
    @abstractmethod
    def under_way(self) -> bool:
        """Says whether enough has happened for a result to be foreseen."""

    @abstractmethod
    def legal(self, seat: int) -> list[Move]:
        """Gives every distinct move of `seat`: none unless it is to act."""

    def forced_move(self, seat: int) -> Move | None:
        """Gives a move that is no decision, which the site makes at once for the seat."""
        return None

    def power(self, card: Card) -> str:
        """Names what a card can do in play. Cards that differ only in looks have the same name."""
        return card

    def may_leave(self, seat: int) -> bool:
        return not self.over and seat not in self.leavers

    def view(self, seat: int | None) -> Json:
        """Gives what `seat`, or a spectator, may know. It is built up from that, never cut down."""
        return self.public_view() | self.own_view(seat)

    def public_view(self) -> Json:
        """Gives the part that is the same for everyone, and so need be written out only once."""
        return {
            "options": self.options,
            "to_act": list(self.to_act),
            "counts": list(map(len, self.cards)),
            "leavers": list(self.leavers),
            "places": self.places and list(self.places),
            **self.tally,
            **self._public_sight(),
        }

    def own_view(self, seat: int | None) -> Json:
        legal = [] if seat is None else self.legal(seat)
        return {"seat": seat, "legal": legal, **self._sight(seat)}

    def apply(self, event: Mapping[str, Any]) -> tuple[Self, list[Event]]:
        """Gives the next position and the events to log: this one, then its consequences."""
        if self.over:
            raise IllegalError(gettext_noop("the match is already over"))
        if event.get("type") == "deal":
            if not self.deal_is_due:
                raise IllegalError(gettext_noop("no deal is due"))
            position, events = self._read_deal(event)
        elif event.get("type") == "leave":
            position, events = self._leave(read_seat(event.get("seat"), self.seats))
        else:
            move, seat = self.read_move(event), read_seat(event.get("seat"), self.seats)
            self._check_turn(seat)
            position, events = self._move(seat, move)
        if position.places is not None:
            events.append({"type": "end", "places": list(position.places)})
        return position, events

    def _read_deal(self, event: Mapping[str, Any]) -> tuple[Self, list[Event]]:
        if self.hand_size is None:
            return self._deal(read_deal(event.get("cards"), self.seats, self.pack))
        stock = read_cards(event.get("stock"))
        hands = read_deal(event.get("cards"), self.seats, self.pack, stock)
        position, events = replace(self, stock=stock)._deal(hands)
        events[0]["stock"] = list(stock)
        return position, events

    def _check_turn(self, seat: int) -> None:
        if self.deal_is_due:
            raise IllegalError(gettext_noop("a deal is due before any move"))
        if seat not in self.to_act:
            raise IllegalError(
                gettext_noop("it is the turn of seat %(to_act)s, not of seat %(seat)s"),
                seat=seat,
                to_act=", ".join(map(str, self.to_act)),
            )

    def _leave(self, seat: int) -> tuple[Self, list[Event]]:
        if not self.may_leave(seat):
            raise IllegalError(gettext_noop("a player who is out or has left cannot leave"))
        position = replace(
            self, leavers=(*self.leavers, seat), left_during=(*self.left_during, self.stage)
        )
        if len(position.contenders) <= 1:
            position = replace(position, ended_by_leave=True)._ended()
        return position, [{"type": "leave", "seat": seat}]

    @property
    def contenders(self) -> list[int]:
        """Gives the seats that can still win."""
        return [seat for seat in range(self.seats) if self.may_leave(seat)]

    @abstractmethod
    def _sight(self, seat: int | None) -> Json:
        """Gives the game's own part of a view: `hand`, `table`, `scores` and all else it draws."""

    def _public_sight(self) -> Json:
        """Gives what a game takes out of `_sight` because it is the same for every seat."""
        return {}

    @abstractmethod
    def _deal(self, hands: tuple[Cards, ...]) -> tuple[Self, list[Event]]: ...

    @abstractmethod
    def _move(self, seat: int, move: Move) -> tuple[Self, list[Event]]: ...

    @abstractmethod
    def _ended(self) -> Self:
        """Gives this position with its final places."""


P = TypeVar("P", bound=Position)


class Orders(ABC, Generic[P]):
    """A game's standing orders: moves that a player decides before the turn comes."""

    @abstractmethod
    def read(self, position: P, given: Json) -> Json:
        """Checks what a player asks for, and ties it to this position for keeping."""

    @abstractmethod
    def in_force(self, position: P, kept: Json) -> Json:
        """Gives what is left of the kept orders, in the form that `read` takes."""

    @abstractmethod
    def move(self, position: P, seat: int, kept: Json) -> Move | None:
        """Gives the move that the orders make for a seat that is to act, if they make one."""

    def for_seat(self, position: P, seat: int, kept: Json) -> Json:
        """Checks what `read` gave against the cards of this seat, and ties it to them."""
        return kept

    def after_order(self, position: P, kept: Json) -> Json:
        """Gives the orders once they have made their move in `position`."""
        return kept

    def by_correspondence(self) -> Json:
        """Gives the orders with which a correspondence match starts."""
        return {}

    def after_visit(self, position: P, kept: Json) -> Json:
        """Gives the orders once a correspondence player has moved in person from `position`."""
        return kept


class Chance(NamedTuple):
    """A turn at which a seat could beat another's cards, or let them stand."""

    owner: int  # the seat that played them
    situation: int  # the same for chances that an honest player would take as often; 0 is cheapest


@dataclass(frozen=True, kw_only=True)
class Ranked:
    """Which tables of a game may be rated, and what shows that they were played in earnest."""

    seats: range
    lengths: Mapping[str, int]  # the only options that may differ from the default, and their least
    bot: str = ""  # the level that may fill a table of two people or more
    opening: int = 1  # the stages that a player must stay through for the match to be played
    chance: Callable[[Any, int], Chance | None] = lambda position, seat: None
    is_comeback: Callable[[Sequence[Event]], bool] | None = None  # given a finished match's log

    def early_leavers(self, position: Position) -> list[int]:
        leaves = zip(position.leavers, position.left_during, strict=True)
        return sorted(seat for seat, stage in leaves if stage <= self.opening)


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    name: str
    version: int = 1  # raised when a log of the last version would no longer mean the same
    earlier: Sequence["Game"] = ()  # the versions that stored matches and records may name
    title: str
    seats: range
    usual_seats: int
    pure_chance: bool  # nobody ever has a choice
    has_tracker: bool = False  # its table can show which cards have been played
    has_posts: bool = False  # each hand's "score" event has the finishing "order", for a profile
    ranked: Ranked
    options: Sequence[Option]
    presets: Sequence[Preset] = ()
    short: Preset | None = None  # its shortest match, which goes with any house rules
    for_children: Json = field(default_factory=dict)  # the options that suit a shared device
    # (seats, chosen options) -> those, and every option that has no `default` of its own
    with_defaults: Callable[[int, Json], Json]
    position: type[Position]
    orders: Orders[Any]
    seen_by: Callable[[Event, int | None], Event]  # an event as a seat, or a spectator, may see it
    plain_move: Callable[[Json], Move]  # the yardstick's move, from its seat's view
    narrate: Callable[[Event, Sequence[str]], Phrase]  # an open event in words, given the names
    # Why a final position ended and is placed as it is. `result.explain` speaks of the leavers.
    explain: Callable[[Any, Sequence[str]], Iterable[Phrase]] = lambda position, names: ()
    during: str = gettext_noop("in round %(number)s")  # names a `Position.stage`

    @property
    def versions(self) -> dict[int, "Game"]:
        return {each.version: each for each in (*self.earlier, self)}

    @property
    def moves(self) -> Mapping[str, bool]:
        return self.position.moves

    def read_options(self, seats: int, given: object) -> Json:
        """Gives the checked options of a table of `seats`. `Option.of` reads any one from them."""
        if seats not in self.seats:
            raise MalformedError(
                gettext_noop("%(game)s is for %(least)s to %(most)s players"),
                game=Phrase(self.title),
                least=self.seats[0],
                most=self.seats[-1],
            )
        return self.with_defaults(seats, chosen_options(given, self.options))

    def usual_value(self, option: Option, seats: int, chosen: Json) -> Value | None:
        """Gives what `option` would be at this table if it were left alone."""
        usual: Value | None = option.of(self.read_options(seats, chosen | {option.name: None}))
        return usual

    def differences(self, seats: int, chosen: Json) -> dict[str, Value]:
        """Gives the chosen options that depart from the usual rules, in the order of `options`."""
        return {
            option.name: chosen[option.name]
            for option in self.options
            if chosen.get(option.name) not in (None, self.usual_value(option, seats, chosen))
        }

    def start(self, seats: int, options: object = None) -> Position:
        return self.position.start(seats, self.read_options(seats, options))
