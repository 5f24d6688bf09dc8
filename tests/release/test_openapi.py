"""A program written against the released API must keep working. The API may only grow.

`openapi.json` here is the document of release 1.0. Later ones are in their releases' folders.
"""

import json
from copy import deepcopy
from pathlib import Path

import pytest

RELEASED = json.loads(Path(__file__).with_name("openapi.json").read_text())
PROSE = {"description", "examples", "operationId", "summary", "tags", "title"}


def breaks(old, new):  # noqa: C901 (one branch for each kind of node)
    """Each way in which the document `new` takes something away from users of `old`."""

    def resolved(node, document):
        while isinstance(node, dict) and "$ref" in node:
            node = document["components"]["schemas"][node["$ref"].rpartition("/")[2]]
        return node

    def compare(was, now, where, sent):  # noqa: C901
        was, now = resolved(was, old), resolved(now, new)
        if not (isinstance(was, dict) and isinstance(now, dict)):
            if was != now:
                yield f"{where} changed"
            return
        are_fields = where.endswith("/properties")
        for key in (was.keys() | now.keys()) - (set() if are_fields else PROSE):
            before, after, path = was.get(key), now.get(key), f"{where}/{key}"
            if key == "required" and not are_fields:
                stricter, looser = map(_as_set, (after, before) if sent else (before, after))
                if stricter - looser:
                    yield f"{path} changed"
            elif key == "parameters":
                named = [{each["name"]: each for each in side or []} for side in (before, after)]
                yield from compare(*named, path, sent=True)
            elif key == "properties" and before and after and not (sent or are_fields):
                yield from compare(_without_needless_defaults(before, now), after, path, sent)
            elif key not in now:
                yield f"{path} is gone"
            elif key not in was:
                if isinstance(after, dict) and after.get("required") is True:
                    yield f"{path} is new and required"
            elif key in ("anyOf", "enum", "security"):
                for choice in before:
                    if all(any(compare(choice, each, path, sent)) for each in after):
                        yield f"{path} lost a choice"
            else:
                yield from compare(before, after, path, sent or key == "requestBody")

    return sorted(compare(old["paths"], new["paths"], "", sent=False))


def _without_needless_defaults(fields, answer):
    """A field that an answer now always has needs no default."""
    always = answer.get("required", ())
    return {
        name: {k: v for k, v in field.items() if k != "default" or name not in always}
        for name, field in fields.items()
    }


def _as_set(required):
    return {True} if required is True else set(required or ())


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.rglob("openapi.json")), ids=lambda path: path.parent.name
)
def test_nothing_that_was_released_is_taken_away(client, db, path):
    assert breaks(json.loads(path.read_text()), client.get("/api/v1/openapi.json").json()) == []


def schema(document, name):
    return document["components"]["schemas"][name]


def events_route(document):
    return document["paths"]["/api/v1/matches/{id}/events"]["get"]


@pytest.mark.parametrize(
    ("change", "is_a_break"),
    [
        (lambda new: new["paths"].pop("/api/v1/me/turns"), True),
        (lambda new: schema(new, "View")["properties"].pop("legal"), True),
        (lambda new: schema(new, "View")["required"].remove("legal"), True),
        (lambda new: schema(new, "View")["properties"]["seq"].update(type="string"), True),
        (lambda new: schema(new, "Move")["required"].append("cards"), True),
        (lambda new: schema(new, "Move")["properties"]["cards"]["anyOf"].pop(), True),
        (lambda new: events_route(new)["parameters"].pop(), True),
        (lambda new: events_route(new)["parameters"].append({"name": "x", "required": True}), True),
        (lambda new: events_route(new)["parameters"].append({"name": "x"}), False),
        (lambda new: schema(new, "View")["required"].append("mood"), False),
        (lambda new: schema(new, "Move")["properties"].update(note={"type": "string"}), False),
        (lambda new: events_route(new).update(description="Reworded"), False),
    ],
)
def test_the_check_tells_a_break_from_growth(change, is_a_break):
    new = deepcopy(RELEASED)
    change(new)
    assert bool(breaks(RELEASED, new)) == is_a_break
