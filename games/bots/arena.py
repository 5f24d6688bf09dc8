"""Bots against bots in President matches, for measuring their strength."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from time import process_time

from games.bots import LEVELS, choose
from games.bots.estimate import Estimate, mean_of, share_of
from games.rules.events import Event, Json
from games.rules.president import PRESIDENT
from games.rules.progress import Progress
from games.rules.shuffle import SECRET_BYTES, Shuffle

ENTRANTS = (*LEVELS, "flat", "hasty")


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
    return [f"{level}-{number}" for number, level in enumerate(line_up, start=1)]


def play_bout(line_up: Sequence[str], seed: int, number: int, options: Json | None = None) -> Bout:
    """Plays match `number` of a series. Its deals depend on nothing but that and `seed`."""
    seats = len(line_up)
    entrants = [(seat - number) % seats for seat in range(seats)]
    shuffle = Shuffle(Random(f"{seed}:{number}").randbytes(SECRET_BYTES))
    chance = [Random(f"{seed}:{number}:{seat}") for seat in range(seats)]
    progress = Progress(PRESIDENT.start(seats, options))
    log: list[Event] = []
    event: Event
    seen: list[list[Event]] = [[] for _ in range(seats)]
    moves, seconds = [0] * seats, [0.0] * seats

    while not (position := progress.position).over:
        if position.deal_is_due:
            event = position.deal_from(shuffle, progress.deals + 1)
        else:
            seat = position.to_act[0]
            view, level = position.view(seat), line_up[entrants[seat]]
            seen[seat] += (PRESIDENT.seen_by(each, seat) for each in log[len(seen[seat]) :])
            started = process_time()
            event = choose(PRESIDENT.name, level, view, seen[seat], chance[seat]) | {"seat": seat}
            seconds[seat] += process_time() - started
            moves[seat] += 1
        progress, events = progress.after(event)
        log += events

    end = position.view(None)
    results = [
        Result(end["places"][s], end["scores"][s] / progress.deals, moves[s], seconds[s])
        for s in map(entrants.index, range(seats))
    ]
    names = names_of(line_up)
    record = {
        "format": 1,
        "rules": PRESIDENT.version,
        "game": PRESIDENT.name,
        "options": position.options,
        "players": [names[entrant] for entrant in entrants],
        "result": {"places": end["places"], "scores": end["scores"]},
        "events": log,
    }
    return Bout(number, results, record)


def standings(line_up: Sequence[str], bouts: Iterable[Sequence[Result]]) -> list[Standing]:
    return [
        Standing(
            name,
            share_of(sum(each.place == 1 for each in results), len(results)),
            mean_of([each.points_a_hand for each in results]),
            sum(each.seconds for each in results) / sum(each.moves for each in results),
        )
        for name, results in zip(names_of(line_up), zip(*bouts, strict=True), strict=True)
    ]
