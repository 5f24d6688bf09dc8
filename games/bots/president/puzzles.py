"""Finds "go out first" puzzles in bots' matches, and defends them."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from random import Random
from typing import NamedTuple, cast

from games.bots.president.easy import easy_move
from games.bots.president.forced_wins import Search, TooLongError, forced_wins
from games.bots.president.reasons import reason_for
from games.bots.president.sight import distinct
from games.bots.president.themes import theme_of
from games.rules.events import Event, Move
from games.rules.game import Position
from games.rules.president import PRESIDENT
from games.rules.president.position import President
from games.rules.progress import Progress

SEATS = (3, 4, 4, 5)
MOST_HELD, MOST_CARDS = 7, 18  # by the solver, and by everyone
MOST_POSITIONS = 600
MOST_IN_DEFENCE = 20_000
PLAIN_KEPT = 0.03  # of the many positions that the plain move wins


class Found(NamedTuple):
    seat: int
    events: list[Event]  # the deal and the moves, up to the puzzle's position
    solutions: list[Move]
    theme: str
    depth: int  # the turns at which the solver can go wrong
    rivals: int
    is_plain: bool  # the plain move solves it


def puzzles_from(seed: int) -> Iterator[Found]:
    """Plays hand after hand between plain and easy bots, and takes at most one puzzle from each."""
    for number in count():
        random = Random(f"{seed}:{number}")
        seats = random.choice(SEATS)
        progress = Progress(PRESIDENT.start(seats, {"hands": 1}))
        pack = random.sample(progress.position.pack, len(progress.position.pack))
        progress, log = progress.after(
            {"type": "deal", "cards": [pack[s::seats] for s in range(seats)]}
        )
        while not progress.position.over:
            if found := _puzzle_at(cast(President, progress.position), log, random):
                yield found
                break
            [seat] = progress.position.to_act
            view = progress.position.view(seat)
            move = easy_move(view, (), random) if seat % 2 else PRESIDENT.plain_move(view)
            progress, events = progress.after(move | {"seat": seat})
            log += events


def _puzzle_at(position: President, log: list[Event], random: Random) -> Found | None:
    [seat] = position.to_act
    held, moves = position.cards[seat], distinct(position.legal(seat), position.order)
    if len(held) > MOST_HELD or sum(map(len, position.cards)) > MOST_CARDS or len(moves) < 2:
        return None
    if any(len(move.get("cards", ())) == len(held) for move in moves):
        return None
    view, history = position.view(seat), [PRESIDENT.seen_by(event, seat) for event in log]
    plain, as_dealt = PRESIDENT.plain_move(view), Search(seat, MOST_POSITIONS)
    with suppress(TooLongError):
        if as_dealt.wins_after(position, plain) and random.random() > PLAIN_KEPT:
            return None
        # Every other move must lose to the cards as they lie, or luck could solve it.
        wins = as_dealt.winning_moves(position)
        if not 0 < 2 * len(wins) <= len(moves) or wins != forced_wins(
            view, history, MOST_POSITIONS
        ):
            return None
        solutions = _with_every_suit(wins, position)
        wrong = next(
            move for move in (plain, *moves) if _sorted(move) not in map(_sorted, solutions)
        )
        return Found(
            seat=seat,
            events=[event for event in log if position.is_driving(event["type"])],
            solutions=solutions,
            theme=theme_of(reason_for(view, history, wins[0], wrong, forced=True)),
            depth=_depth(position, seat),
            rivals=sum(map(bool, position.cards)) - 1,
            is_plain=wrong is not plain,
        )
    return None


def _sorted(move: Move) -> list[str]:
    return sorted(move.get("cards", ()))


def _with_every_suit(moves: list[Move], position: President) -> list[Move]:
    """Gives the legal moves that differ from one of these in nothing but their suits."""

    def powers(move: Move) -> list[str]:
        return sorted(map(position.power, move.get("cards", ())))

    wanted = list(map(powers, moves))
    return [move for move in position.legal(position.to_act[0]) if powers(move) in wanted]


def _depth(position: President, seat: int) -> int:
    """Plays a won position out against the best defence, and counts the chances to go wrong."""
    defence, depth = Defence(seat), 0
    while position.cards[seat]:
        if position.turn == seat:
            move, *others = defence.search.winning_moves(position)
            depth += 1 + len(others) < len(distinct(position.legal(seat), position.order))
        else:
            move = defence.move(position)
        position, _ = position.apply(move | {"seat": position.turn})
    return depth


def defend(position: Position, seat: int) -> tuple[list[Event], bool]:
    """Gives the rivals' moves, until it is the turn of `seat` again or one of them is out.

    It also says whether the solver has lost, now or by force.
    """
    assert isinstance(position, President)
    defence, outs, moves = Defence(seat), len(position.finished), []
    while position.turn != seat and len(position.finished) == outs:
        try:
            move = defence.move(position)
        except TooLongError:  # far from the solution, where there is nothing left to defend
            move = PRESIDENT.plain_move(position.view(position.turn))
        moves.append(move | {"seat": position.turn})
        position, _ = position.apply(moves[-1])
    with suppress(TooLongError):
        return moves, len(position.finished) > outs or not defence.search.winning_moves(position)
    return moves, False


class Defence:
    """Rivals who see every card. They beat the solver if they can, or else set the hardest task."""

    def __init__(self, seat: int) -> None:
        self._seat, self.search = seat, Search(seat, MOST_IN_DEFENCE)

    def move(self, position: President) -> Move:
        moves = distinct(position.legal(position.to_act[0]), position.order)
        # Of equals it takes the first, so it plays low rather than passes.
        moves.sort(key=lambda move: move["type"] == "pass")
        return min(moves, key=lambda move: self._ease(position, move))

    def _ease(self, position: President, move: Move) -> float:
        """Gives the share of the solver's moves that will win, at the next real choice."""
        [mover] = position.to_act
        if len(move.get("cards", ())) == len(position.cards[mover]):
            return 2 if mover == self._seat else -1
        if not self.search.wins_after(position, move):
            return 0
        position, _ = position.apply(move | {"seat": mover})
        moves = distinct(position.legal(position.to_act[0]), position.order)
        if position.turn == self._seat and len(moves) > 1:
            return len(self.search.winning_moves(position)) / len(moves)
        return min(self._ease(position, each) for each in moves)
