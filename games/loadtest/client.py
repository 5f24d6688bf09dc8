"""HTTP requests to a throwaway site, each on a connection of its own."""

import json
from collections.abc import Mapping
from contextlib import closing
from http.client import HTTPConnection
from typing import NamedTuple

from games.loadtest.programs import PATIENCE
from games.rules.events import Json


class Answer(NamedTuple):
    status: int
    body: bytes
    location: str

    def json(self) -> Json:
        return dict(json.loads(self.body))


def fetch(
    port: int, method: str, path: str, headers: Mapping[str, str] = {}, body: bytes | None = None
) -> Answer:
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as http:
        http.request(method, path, body, headers)
        answer = http.getresponse()
        return Answer(answer.status, answer.read(), answer.getheader("Location", ""))


def api_headers(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}


def call(port: int, token: str, method: str, route: str, /, **fields: object) -> Answer:
    """Calls a route of the API, with the fields as its body."""
    body = None if method == "GET" else json.dumps(fields).encode()
    return fetch(port, method, f"/api/v1/{route}", api_headers(token), body)
