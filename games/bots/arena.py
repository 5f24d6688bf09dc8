"""Bots against bots in President matches, for measuring their strength."""

import random
import traceback
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean
from time import process_time

from games.bots import LEVELS, choose
from games.bots.bot import Bot
from games.bots.bot_files import bot_in
from games.bots.estimate import Estimate, mean_of, share_in_sets
from games.rules.errors import RefusalError, quoted
from games.rules.events import Event, Json
from games.rules.game import Position
from games.rules.president import PRESIDENT
from games.rules.progress import Progress
from games.rules.shuffle import SECRET_BYTES, Shuffle

ENTRANTS = (*LEVELS, "flat", "hasty")  # any other name is the path of a bot file


class BotError(Exception):
    """A bot that could not be loaded, raised an exception, or chose an illegal move."""

    def __init__(self, cause: str, number: int = 0, record: Json | None = None) -> None:
        super().__init__(cause, number, record)
        self.cause, self.number, self.record = cause, number, record


@dataclass(frozen=True)
class Result:
    """How one entrant did in one match."""

    place: int
    points_a_hand: float
    moves: int
    seconds: float  # of processor time, so that a busy machine does not count


@dataclass(frozen=True)
class Bout:
    number: int
    results: list[Result]  # in the order of the line-up
    record: Json


@dataclass(frozen=True)
class Standing:
    name: str
    firsts: Estimate
    points_a_hand: Estimate
    seconds_a_move: float


def names_of(line_up: Sequence[str]) -> list[str]:
    return [f"{Path(bot).stem}-{number}" for number, bot in enumerate(line_up, start=1)]


def play_bout(
    line_up: Sequence[str],
    seed: int,
    number: int,
    options: Json | None = None,
    *,
    duplicate: bool = False,
) -> Bout:
    """Plays match `number` of a series. Its deals depend on nothing but that and `seed`.

    In `duplicate`, the matches of one rotation of the seats all have the same deals.
    """
    seats = len(line_up)
    entrants = [(seat - number) % seats for seat in range(seats)]
    names = [names_of(line_up)[entrant] for entrant in entrants]
    bots = [_bot(line_up, entrant) for entrant in entrants]
    deals = f"{seed}:{number // seats if duplicate else number}"
    shuffle = Shuffle(random.Random(deals).randbytes(SECRET_BYTES))
    chance = [random.Random(f"{deals}:{seat}") for seat in range(seats)]
    random.seed(f"{deals}:files")  # for bot files, which get no source of chance from us
    progress = Progress(PRESIDENT.start(seats, options))
    log: list[Event] = []
    seen: list[list[Event]] = [[] for _ in range(seats)]
    moves, seconds = [0] * seats, [0.0] * seats

    def failure(seat: int, cause: str) -> BotError:
        return BotError(f"{names[seat]} {cause}", number, _record(progress.position, names, log))

    while not (position := progress.position).over:
        if position.deal_is_due:
            progress, events = progress.after(position.deal_from(shuffle, progress.deals + 1))
        else:
            seat = position.to_act[0]
            view = _view(progress, seat, names, number)
            seen[seat] += (PRESIDENT.seen_by(each, seat) for each in log[len(seen[seat]) :])
            started = process_time()
            try:
                move = bots[seat](view, seen[seat], chance[seat])
            except (Exception, SystemExit) as error:
                raise failure(seat, f"raised an exception:\n{_trace(error)}") from None
            seconds[seat] += process_time() - started
            moves[seat] += 1
            if not isinstance(move, dict):
                raise failure(seat, f"returned {quoted(move)}, which is no move.")
            try:
                progress, events = progress.after(position.read_move(move) | {"seat": seat})
            except RefusalError as refusal:
                raise failure(seat, f"chose an illegal move, {move}: {refusal}.") from None
        log += events

    end = position.view(None)
    results = [
        Result(end["places"][s], end["scores"][s] / progress.deals, moves[s], seconds[s])
        for s in map(entrants.index, range(seats))
    ]
    return Bout(number, results, _record(position, names, log))


def _bot(line_up: Sequence[str], entrant: int) -> Bot:
    if line_up[entrant] in ENTRANTS:
        return partial(choose, PRESIDENT.name, line_up[entrant])
    try:
        return bot_in(Path(line_up[entrant]).resolve(), entrant)
    except (Exception, SystemExit) as error:
        name = names_of(line_up)[entrant]
        needs = "a Python file that defines choose(view, history)"
        raise BotError(f"{name} could not be loaded as {needs}:\n{_trace(error)}") from None


def _trace(error: BaseException) -> str:
    """Words an exception with only the frames that are the bot's own."""
    told = traceback.TracebackException.from_exception(error)
    ours = (__file__, bot_in.__wrapped__.__code__.co_filename, "<frozen importlib")
    told.stack[:] = [frame for frame in told.stack if not frame.filename.startswith(ours)]
    return "".join(told.format()).rstrip()


def _view(progress: Progress[Position], seat: int, names: Sequence[str], number: int) -> Json:
    """Gives the seat's view, with those of a server's own fields that mean anything offline."""
    return progress.position.view(seat) | {
        "id": f"match-{number + 1}",
        "game": PRESIDENT.name,
        "status": "playing",
        "seq": progress.seq,
        "seats": len(names),
        "players": [{"name": name, "bot": None, "left": False} for name in names],
    }


def _record(position: Position, names: Sequence[str], log: list[Event]) -> Json:
    result = {"places": list(position.places or ()), **position.tally}
    return {
        "format": 1,
        "rules": PRESIDENT.version,
        "game": PRESIDENT.name,
        "options": position.options,
        "players": list(names),
        **({"result": result} if position.over else {}),
        "events": log,
    }


def standings(
    line_up: Sequence[str], bouts: Iterable[Sequence[Result]], *, duplicate: bool = False
) -> list[Standing]:
    """Matches on the same deals are not independent, so each such set counts as one trial."""
    size, table = len(line_up) if duplicate else 1, []
    for name, results in zip(names_of(line_up), zip(*bouts, strict=True), strict=True):
        sets = [results[start : start + size] for start in range(0, len(results), size)]
        firsts = share_in_sets([sum(each.place == 1 for each in some) for some in sets], size)
        points = mean_of([fmean(each.points_a_hand for each in some) for some in sets])
        moves = sum(each.moves for each in results)
        table.append(Standing(name, firsts, points, sum(e.seconds for e in results) / moves))
    return table
