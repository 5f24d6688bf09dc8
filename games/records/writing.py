"""Records on their way out."""

import json
from collections.abc import Sequence

from games.records.proof import Proof
from games.records.replay import FORMAT, result_of
from games.rules.events import Event, Json
from games.rules.game import Game, Position


def record_json(
    game: Game,
    players: Sequence[str],
    events: Sequence[Event],
    last: Position,
    proof: Proof | None,
    **more: object,
) -> Json:
    """Gives the record of the events that led to `last`."""
    return {
        "format": FORMAT,
        "game": game.name,
        "rules": game.version,
        **more,
        "options": last.options,
        "players": list(players),
        **({"result": result_of(last)} if last.over else {}),
        **({"shuffle": proof.to_json()} if proof else {}),
        "events": list(events),
    }


def as_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def as_page(record: Json) -> str:
    """Writes one event a line, so that a person can read the file, or cut it short."""
    fields = [
        f"  {as_line(key)}: {as_line(value)}" for key, value in record.items() if key != "events"
    ]
    events = ",\n".join(f"    {as_line(event)}" for event in record["events"])
    return "{\n" + ",\n".join([*fields, f'  "events": [\n{events}\n  ]']) + "\n}\n"
