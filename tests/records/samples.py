"""Records for tests, made by the rules alone."""

import copy
import io
import json
from random import Random

from games.records import replay_file
from games.records.proof import Proof
from games.records.report import summary
from games.records.writing import record_json
from games.rules import GAMES
from games.rules.progress import Progress
from games.rules.shuffle import Shuffle

NAMES = ("Ana", "Boris", "Carmen", "Dasha", "Eva", "Fedor", "Gala", "Hugo", "Inga", "Juan")

_TYPED = {
    "format": 1,
    "game": "president",
    "options": {"hands": 1},
    "players": ["José", "Даша"],
    "events": [
        {"type": "deal", "cards": [["3o", "7c"], ["5e", "2o"]]},
        {"type": "play", "seat": 0, "cards": ["3o"]},
        {"type": "pass", "seat": 1},
    ],
}


def typed(**changes):
    """A position as a person would type it."""
    return copy.deepcopy(_TYPED) | changes


def played(game="president", seats=4, options=None, seed=0, leaves=None, *, at_random=False):
    """A whole match, plain or random, with its proof. `leaves` maps a seq to a seat."""
    rules, random, leaves = GAMES[game], Random(seed), dict(leaves or {})
    secret, seeds = random.randbytes(32), [random.randbytes(32) for _ in range(2)]
    shuffle = Shuffle.of(secret, seeds)
    progress, log = Progress(rules.start(seats, options)), []
    while not (position := progress.position).over:
        if position.deal_is_due:
            cards = shuffle.deal(progress.deals + 1, position.pack, seats)
            event = {"type": "deal", "cards": cards}
        elif leaves and min(leaves) <= progress.seq:
            event = {"type": "leave", "seat": leaves.pop(min(leaves))}
        else:
            seat = position.to_act[0]
            view = position.view(seat)
            move = random.choice(view["legal"]) if at_random else rules.plain_move(view)
            event = move | {"seat": seat}
        progress, events = progress.after(event)
        log += events
    seated = shuffle.seated(range(seats))
    proof = Proof(secret, seeds, [seated.index(joiner) for joiner in range(seats)])
    return record_json(rules, NAMES[:seats], log, position, proof)


def replayed(given):
    """`given` is a file's bytes, its text, or a record."""
    text = given if isinstance(given, bytes | str) else json.dumps(given)
    return replay_file(io.BytesIO(text if isinstance(text, bytes) else text.encode()))


def outcome(given):
    replay = replayed(given)
    return replay.record.players, replay.log, summary(replay)


def deals_of(record):
    return [event for event in record["events"] if event["type"] == "deal"]


def swap_two_cards(deal):
    first, second = deal["cards"][:2]
    first[-1], second[-1] = second[-1], first[-1]
