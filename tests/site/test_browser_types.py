"""The browser's types are held to what the server sends: each test has TypeScript check real data.

It refuses a field that a type lacks, a missing one, and a value of another type.
"""

import json
import random
import re
import subprocess
from pathlib import Path

import pytest
from django.test import Client
from websockets.sync.client import connect

from games.lobby.tables import TablePlan, open_table
from games.matches import leaving, log, orders, visibility
from games.rules import GAMES
from games.urls import api
from tests.conftest import missing
from tests.play import act, fresh, person, play_until, start_match
from tests.rules.random_options import random_match, tables_with_every_value
from tests.server import PATIENCE, seated

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
SCRIPTS = ROOT / "games/static/games"
ORDERS = {
    "president": {"trick": "answer", "up_to": 7, "go_out": True, "pass_when_stuck": True},
    "drunkard": {"flip": "battles", "battles": 3},
}


def type_in(file, name):
    return f'import("{SCRIPTS / file}.js").{name}'


def shape_of(value):
    """Values of one shape would tell the checker nothing new."""
    if isinstance(value, dict):
        named = ("type", "status", "reason", "options")
        return frozenset((k, str(v) if k in named else shape_of(v)) for k, v in value.items())
    return frozenset(map(shape_of, value)) if isinstance(value, list) else type(value)


def declare(kind, values):
    assert values, kind
    distinct = {shape_of(value): json.dumps(value) for value in values}
    return [f"({text}) satisfies {kind};" for text in distinct.values()]


def faults_in(lines, folder):
    if not (tsc := ROOT / "node_modules/.bin/tsc").exists():
        missing("TypeScript")
    (folder / "sent.mts").write_text("\n".join(lines))
    files = ["sent.mts", str(SCRIPTS / "site/globals.d.ts")]
    project = {"extends": str(ROOT / "tsconfig.json"), "files": files, "include": []}
    (folder / "tsconfig.json").write_text(json.dumps(project))
    return subprocess.run([tsc], cwd=folder, capture_output=True, text=True).stdout


def tables_of(name):
    """A table at each stage of its life."""
    yield open_table(person("ana"), TablePlan(game=name, seats=3))
    table = start_match(name, bots=["plain"], turn_seconds=43200, night_pause=True)
    table = act(table, table.seat_of(person("ana").pk), orders.give_orders, given=ORDERS[name])
    yield table
    yield play_until(table, lambda table: table.progress.seq > 20)
    for user in table.users:
        table = act(table, table.seat_of(user.pk), leaving.vote_to_cancel, agree=True)
    yield table
    table = start_match(name)
    yield table
    yield act(table, 0, leaving.resign)


def written_into(address, element_id):
    client = Client()
    client.force_login(person("ana"))
    script = re.search(rf'id="{element_id}".*?>(.*?)</script>', client.get(address).text, re.S)
    return json.loads(script[1])


def sent_for(name):
    """Declares every kind of view and event of a game, and what its pages are written with."""
    game, tables = GAMES[name], list(tables_of(name))
    views = [visibility.view_for(table, seat) for table in tables for seat in (0, None)]
    events = [event for table in tables for event in log.events_of(fresh(table).match)]
    stamp = {"seq": 1, "at": ""}
    for seats, options in tables_with_every_value(game, random.Random(1), least=8):
        for position, step in random_match(game, seats, options):
            views.append(views[0] | position.view(0))
            events += [event | stamp for event in step]
    events += [game.seen_by(event, seat) for event in events for seat in (0, None)]
    event_type = type_in(f"matches/{name}/types", f"{name.title()}Event")
    view_type = type_in(f"matches/{name}/types", f"{name.title()}View")
    logged = f"{event_type} & {type_in('matches/types', 'Stamp')}"
    setup = f'Omit<{type_in("matches/types", "Setup")}, "view" | "events">'
    replay = f'Omit<{type_in("replays/types", "ReplayData")}, "events">'
    address = tables[-1].match.get_absolute_url()
    return [
        *declare(view_type, views),
        *declare(logged, events),
        *declare(
            f"{setup} & {{ view: {view_type}, events: ({logged})[] }}",
            [written_into(address, "setup")],
        ),
        *declare(
            f"{replay} & {{ events: ({logged})[] }}",
            [written_into(f"{address}replay/", "replay-data")],
        ),
    ]


def test_views_events_and_pages_are_of_their_types(time, tmp_path):
    assert faults_in([line for name in GAMES for line in sent_for(name)], tmp_path) == ""


def test_the_messages_of_the_sockets_are_of_their_types(server, tmp_path):
    match_id, (player, _) = seated(server.players("typed_ana", "typed_boris"))
    address = f"ws://127.0.0.1:{server.port}/ws/v1/me?follow=lobby"
    with connect(address, additional_headers=player.headers, proxy=None) as socket:
        lines = declare(type_in("site/me", "Me"), [json.loads(socket.recv(PATIENCE))])
    messages = []
    with player.socket(match_id) as socket:
        messages.append(json.loads(socket.recv(PATIENCE)))
        socket.send(json.dumps({"type": "juggle", "seq": 1}))
        player.post(f"/matches/{match_id}/chat", text="hola")
        while {"view", "error", "heartbeat", "chat"} - set().union(*messages):
            messages.append(json.loads(socket.recv(PATIENCE)))
    event, view = (
        type_in("matches/drunkard/types", f"Drunkard{name}") for name in ("Event", "View")
    )
    message = f'Omit<{type_in("matches/types", "TableMessage")}, "view" | "events">'
    logged = f"{event} & {type_in('matches/types', 'Stamp')}"
    lines += declare(f"{message} & {{ view?: {view}, events?: ({logged})[] }}", messages)
    assert faults_in(lines, tmp_path) == ""


def as_typescript(schema):
    """An answer has all its fields, even those with a default."""
    match schema:
        case {"$ref": reference}:
            return reference.rpartition("/")[2]
        case {"anyOf": choices}:
            return " | ".join(map(as_typescript, choices))
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"items": item}:
            return f"({as_typescript(item)})[]"
        case {"properties": fields}:
            return "{" + "".join(f'"{k}": {as_typescript(v)};' for k, v in fields.items()) + "}"
        case {"type": "string" | "number" | "boolean" | "null" as name}:
            return name
        case {"type": "integer"}:
            return "number"
    return "never"  # the document leaves it open, as it does a move, so any type will take it


def test_the_answers_of_the_api_are_of_their_types(tmp_path):
    schemas = api.get_openapi_schema()["components"]["schemas"]
    declared = (SCRIPTS / "site/answers.d.ts").read_text()
    lines = [f"type {name} = {as_typescript(schema)};" for name, schema in schemas.items()]
    for name in re.findall(r"^export interface (\w+)", declared, re.MULTILINE):
        lines.append(f"export const read{name} = (sent: {name}) =>")
        lines.append(f"  sent satisfies {type_in('site/answers', name)};")
    # A misspelt field shows that the checker is at work, and must be its only complaint.
    lines += declare(type_in("site/answers", "Names"), [{"nams": []}])
    [fault] = faults_in(lines, tmp_path).splitlines()
    assert "nams" in fault
