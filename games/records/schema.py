"""The JSON Schema of a record, built from the games' own descriptions of their options."""

from games.records import parsing
from games.records.replay import FORMAT
from games.rules import GAMES
from games.rules.events import Json
from games.rules.game import Game
from games.rules.options import options_schema

_SEAT = {"type": "integer", "minimum": 0}
_CARD = {"$ref": "#/$defs/card"}
_CARDS = {"type": "array", "minItems": 1, "items": _CARD}
_TARGETS: dict[str, Json] = {"card": _CARD, "seat": _SEAT}
_BYTES = {"type": "string", "pattern": "^[0-9a-f]{64}$"}


def record_schema() -> Json:
    name = {"type": "string", "minLength": 1, "maxLength": parsing.LONGEST_NAME}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Tapete record, format {FORMAT}",
        "description": "The shape of a clean record. Only a replay shows that it is legal.",
        **_object(
            format={"const": FORMAT},
            game={"enum": list(GAMES)},
            players=_list(name) | {"description": "By seat."},
            events=_list({"$ref": "#/$defs/event"}) | {"maxItems": parsing.MOST_EVENTS},
            optional={
                "rules": {"enum": sorted({n for game in GAMES.values() for n in game.versions})},
                "id": {"type": "string", "description": "The match's id on its own site."},
                "practice": {"type": "boolean", "description": "Begun from a copied position."},
                "options": {"type": ["object", "null"]},
                "result": _object(
                    places=_list({"type": "integer", "minimum": 1}),
                    optional={"scores": _list({"type": "integer"})},
                ),
                "shuffle": _object(
                    commitment=_BYTES,
                    secret=_BYTES,
                    seeds=_list(_BYTES),
                    joined=_list(_SEAT) | {"uniqueItems": True},
                ),
            },
        ),
        "allOf": [_rules_of(game) for game in GAMES.values()],
        "$defs": {"event": _event(), "card": {"type": "string", "pattern": "^[0-9A-Za-z]{2,3}$"}},
    }


def _event() -> Json:
    moves = sorted({move for game in GAMES.values() for move in game.moves.items()})
    targets = sorted({each for game in GAMES.values() for each in game.position.targets.items()})
    return {
        "description": "A reader may skip any type but a deal, a leave and the moves.",
        **_object(
            type={"type": "string"},
            optional={
                "seq": {"type": "integer", "minimum": 1},
                "at": {"type": "string", "format": "date-time"},
                "timeout": {"type": "boolean"},
            },
        ),
        "allOf": [
            _when("type", ["deal"], _object(cards=_list(_CARDS), optional={"stock": _list(_CARD)})),
            *(_when("type", [kind], _object(target=_TARGETS[at])) for kind, at in targets),
            _when("type", [kind for kind, cards in moves if cards], _object(cards=_CARDS)),
            _when("type", [*dict(moves), "leave"], _object(seat=_SEAT)),
        ],
    }


def _rules_of(game: Game) -> Json:
    fields = {
        "players": {"minItems": game.seats[0], "maxItems": game.seats[-1]},
        "options": options_schema(game.options),
    }
    return _when("game", [game.name], {"properties": fields})


def _object(optional: Json | None = None, **required: Json) -> Json:
    return {"type": "object", "required": list(required), "properties": required | (optional or {})}


def _list(items: Json) -> Json:
    return {"type": "array", "items": items}


def _when(field: str, values: list[str], then: Json) -> Json:
    return {"if": {"required": [field], "properties": {field: {"enum": values}}}, "then": then}
