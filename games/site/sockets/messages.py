"""What a client sends, parsed."""

import json
from contextlib import suppress
from urllib.parse import parse_qs

from games.rules.errors import MalformedError
from games.rules.events import Json
from games.rules.phrase import gettext_noop
from games.site import limits


def seq_in(query: bytes, name: str) -> int | None:
    given = parse_qs(query.decode("latin1")).get(name)
    return as_seq(given[0], name) if given else None


def as_seq(text: str, name: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 10):
        template = gettext_noop("%(name)s must be a seq: a whole number from 0")
        raise MalformedError(template, name=name)
    return int(text)


def object_in(text: str | bytes) -> Json:
    if len(text) > limits.MESSAGE_SIZE:
        raise limits.too_large(limits.MESSAGE_SIZE)
    with suppress(ValueError, RecursionError):
        if isinstance(body := json.loads(text), dict):
            return body
    raise MalformedError(gettext_noop("a message must be a JSON object"))
