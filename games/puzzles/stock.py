"""The public puzzles that ship with the site, a line each in a file that `make_puzzles` writes."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path

from games.bots.president.puzzles import Found
from games.puzzles.models import Puzzle, PuzzleQuerySet
from games.rules.events import Event, Json, Move

FILE = Path(__file__).with_name("stock.jsonl")
MOST_PLAIN = 0.15  # the share that the plain move solves
MOST_OF_A_KIND = 0.42  # the share of any one theme, length or number of rivals


def public() -> PuzzleQuerySet:
    """Gives the public puzzles. A site that lacks any of the file's gets them first."""
    if Puzzle.objects.filter(pk__in=_shipped()).count() < len(_shipped()):
        Puzzle.objects.bulk_create(map(puzzle_in, _shipped().values()), ignore_conflicts=True)
    return Puzzle.objects.public()


@cache
def _shipped() -> dict[str, str]:
    return {puzzle_in(line).pk: line for line in FILE.read_text().splitlines()}


def varied(found: Iterable[Found], many: int) -> Iterator[Found]:
    """Picks so many, with no kind crowding out the others."""
    taken = Counter[object]()
    for each in found:
        kinds = [("theme", each.theme), ("depth", each.depth), ("rivals", each.rivals)]
        if any(taken[kind] >= MOST_OF_A_KIND * many for kind in kinds):
            continue
        if each.is_plain and taken["plain"] + 1 > MOST_PLAIN * many:
            continue
        taken.update([*kinds, "all", each.is_plain and "plain"])
        yield each
        if taken["all"] == many:
            return


def line_of(found: Found) -> str:
    deal, *moves = found.events
    line = {
        "seat": found.seat,
        "theme": found.theme,
        # A first guess, which players' tries then correct.
        "rating": 900 + 200 * min(found.depth, 4) + 30 * found.rivals - 200 * found.is_plain,
        "solutions": list(map(_written, found.solutions)),
        "deal": [" ".join(hand) for hand in deal["cards"]],
        "moves": ",".join(f"{move['seat']}:{_written(move)}" for move in moves),
    }
    return json.dumps(line, separators=(",", ":"))


def puzzle_in(text: str) -> Puzzle:
    line: Json = json.loads(text)
    events: list[Event] = [{"type": "deal", "cards": [hand.split() for hand in line["deal"]]}]
    for seat, cards in (move.split(":") for move in line["moves"].split(",")):
        events.append(_read(cards) | {"seat": int(seat)})
    return Puzzle(
        id=sha256(json.dumps(events).encode()).hexdigest()[:8],
        seats=len(line["deal"]),
        options={"hands": 1},
        events=events,
        seat=line["seat"],
        solutions=list(map(_read, line["solutions"])),
        theme=line["theme"],
        mu=line["rating"],
    )


def _written(move: Move) -> str:
    return " ".join(move.get("cards", ()))


def _read(cards: str) -> Move:
    return {"type": "play", "cards": cards.split()} if cards else {"type": "pass"}
