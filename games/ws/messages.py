"""What a client sends, parsed."""

import json
from contextlib import suppress
from urllib.parse import parse_qs

from games import limits
from games.rules.errors import MalformedError
from games.rules.events import Json
from games.rules.phrase import gettext_noop


def after_in(query: bytes) -> int:
    [after, *_] = parse_qs(query.decode("latin1")).get("after", ["0"])
    if not (after.isascii() and after.isdigit() and len(after) < 10):
        raise MalformedError(gettext_noop("after must be a seq: a whole number from 0"))
    return int(after)


def object_in(text: str | bytes) -> Json:
    if len(text) > limits.MESSAGE_SIZE:
        raise limits.too_large(limits.MESSAGE_SIZE)
    with suppress(ValueError, RecursionError):
        if isinstance(body := json.loads(text), dict):
            return body
    raise MalformedError(gettext_noop("a message must be a JSON object"))
