"""Values that JSON can carry and a database cannot, in every field that a caller can fill."""

import json

import pytest
from django.db import transaction

from tests.play import person, start_match
from tests.visitor import Visitor

ODD = ["a\0b", "\ud800", 10**30, -(10**30), float("nan"), ["\ud800"], {"\ud800\0": "\0"}]


def requests(waiting, playing):
    """(method, path, a body that is right or nearly so)."""
    plan = {"game": "president", "seats": 2, "options": {}, "turn_seconds": 30, "bots": []}
    return [
        ("post", "/matches", plan),
        ("post", f"/matches/{waiting}/join", {"seed": "00" * 32}),
        ("post", f"/matches/{waiting}/bots", {"level": "easy", "count": 1}),
        ("post", f"/matches/{waiting}/remove", {"name": "boris"}),
        ("post", f"/matches/{waiting}/invitations", {"name": "boris"}),
        ("post", f"/matches/{playing}/moves", {"seq": 1, "type": "play", "cards": ["3o"]}),
        ("put", f"/matches/{playing}/orders", {"trick": "answer", "up_to": 7}),
        ("post", f"/matches/{playing}/replace", {"seat": 1}),
        ("post", f"/matches/{playing}/chat", {"text": "hello"}),
        ("post", "/players/boris/report", {"reason": "rude"}),
        ("post", "/me/vacation", {"days": 1}),
        ("post", "/queue", {"game": "president", "pace": "live"}),
        ("post", "/queue/accept", {"commitment": "00" * 32, "seed": "00" * 32}),
    ]


@pytest.mark.django_db
def test_no_value_in_a_body_or_number_in_an_address_gets_a_server_error(settings):
    settings.RATE_LIMITS = False
    playing = start_match()
    name = playing.seats[min(playing.progress.turns)].name
    waiting = start_match(people=[person(name)], seats=4)
    client, huge = Visitor(name), 10**30
    for method, path, body in requests(waiting.match.pk, playing.match.pk):
        for odd in [{"\ud800\0": 1}, *({field: value} for field in body for value in ODD)]:
            with transaction.atomic():
                text = json.dumps(body | odd)
                response = getattr(client, method)(f"/api/v1{path}", text, "application/json")
                assert response.status_code < 500, (path, text)
                transaction.set_rollback(True)
    match = f"/matches/{playing.match.pk}"
    assert client.api("get", f"{match}/events", after=huge).json() == {"events": []}
    assert client.api("get", f"{match}/chat", before=huge).status_code == 200
    assert client.api("post", f"{match}/chat/{huge}/report", reason="").status_code == 404
    assert client.api("get", "/ladders/president", page=huge).json()["players"] == []
