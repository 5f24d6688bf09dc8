"""Whole matches that today's code must go on reading exactly as it did when they were played.

NAME.json is a record, and is never written again. NAME.txt tells it with every seat's view.
After a deliberate change to views or wording, run `python -m tests.golden` and read the diff.
"""

import zlib
from pathlib import Path

from games.records.writing import as_line
from games.rules.progress import Progress

FOLDER = Path(__file__).parent
VIEWS_SHOWN = 6  # spread through the match; the checksums cover all the others

# name: (game, seats, options, seed, leaves)
MATCHES = {
    "president-default": ("president", 4, None, 1, None),
    "president-goal": ("president", 3, {"goal": 9}, 2, None),
    "president-48-cards": ("president", 6, {"hands": 2}, 3, None),
    "president-two-packs": ("president", 7, {"hands": 2}, 4, None),
    "president-two-players": ("president", 2, {"hands": 2}, 5, None),
    "president-leavers": ("president", 3, None, 6, {20: 2, 70: 0}),
    "drunkard-default": ("drunkard", 2, None, 0, None),
    "drunkard-neighbour": ("drunkard", 4, {"style": "neighbour", "pack": 32}, 0, None),
    "drunkard-jokers": (
        "drunkard",
        5,
        {"pack": 54, "low_beats_ace": True, "pickup": "loser_first", "until": "first_out"},
        0,
        None,
    ),
    "drunkard-deep-disputes": ("drunkard", 3, {"face_down": 3, "short": "lose"}, 7, None),
    "drunkard-limit": ("drunkard", 4, {"pickup": "seat", "max_battles": 20}, 0, {9: 1}),
    "president-skips": (
        "president",
        3,
        {"hands": 2, "equal": "skips", "passing": "final", "top_card": "5o", "give_back": "worst"},
        1,
        None,
    ),
    "president-revolution": (
        "president",
        2,
        {
            "hands": 2,
            "revolution": True,
            "twos": "low",
            "top_card": "1o",
            "first_lead": "president",
        },
        3,
        None,
    ),
    "president-cuts": (
        "president",
        3,
        {"hands": 1, "equal": "allowed", "highest_cuts": True, "top_card": "none"},
        1,
        None,
    ),
    "president-low-top-card": ("president", 2, {"hands": 1, "top_card": "3o"}, 1, None),
    "president-polite": ("president", 2, {"hands": 1, "titles": "polite"}, 1, None),
    "drunkard-shedding": (
        "drunkard",
        3,
        {"aim": "shed", "dispute": "everyone", "face_down": 0, "max_battles": 15},
        0,
        None,
    ),
}


def playthrough(replay):
    """Each move in words, after its seq and a checksum of what every viewer is shown of it."""
    record = replay.record
    viewers = [*range(record.start.seats), None]
    moves = [event for event in replay.log if record.start.is_driving(event["type"])]
    shown = {moves[(len(moves) - 1) * n // (VIEWS_SHOWN - 1)]["seq"] for n in range(VIEWS_SHOWN)}
    progress, lines = Progress(record.start), []
    for move in moves:
        progress, events = progress.after(move)
        views = [dict(sorted(progress.position.view(seat).items())) for seat in viewers]
        seen = [[record.game.seen_by(event, seat) for event in events] for seat in viewers]
        words = "; ".join(str(record.game.narrate(event, record.players)) for event in events)
        lines.append(f"{move['seq']} {zlib.crc32(as_line([views, seen]).encode()):08x} {words}")
        if move["seq"] in shown:
            lines += _views_in_words(views)
    return "\n".join(lines) + "\n"


def _views_in_words(views):
    """The spectator's view, and then what each seat's has besides."""
    *seats, public = views
    yield f"    spectator {_brief({k: v for k, v in public.items() if k != 'options'})}"
    for view in seats:
        yield f"    {_brief({key: value for key, value in view.items() if value != public[key]})}"


def _brief(view):
    """Moves lose their field names, and empty fields go."""

    def words(value):
        if isinstance(value, dict):
            return f"({' '.join(map(words, value.values()))})"
        return f"[{' '.join(map(words, value))}]" if isinstance(value, list) else str(value)

    return ", ".join(f"{k} {words(v)}" for k, v in view.items() if v not in (None, []))
