"""Relatives at a private table, through the API."""

from django.contrib.auth import get_user

from games.matches import store
from games.matches.jobs import pass_on
from tests.play import play_until
from tests.visitor import Visitor


def guest(name):
    visitor = Visitor()
    visitor.post("/guest/", {"name": name})
    visitor.user = get_user(visitor)
    return visitor


def ask(visitor, method, match_id, route="", status=200, **body):
    answer = visitor.api(method, f"/matches/{match_id}{route}", **body)
    assert answer.status_code == status, answer.text
    return answer.json()


def opened(host, *others, **plan):
    """The id of a private table of one hand, which the others have joined."""
    usual = {"game": "president", "seats": 1 + len(others), "private": True}
    if plan.get("game", "president") == "president" and not plan.get("rated"):
        usual["options"] = {"hands": 1}
    answer = host.api("post", "/matches", **usual | plan)
    assert answer.status_code == 201, answer.text
    for other in others:
        ask(other, "post", answer.json()["id"], "/join")
    return answer.json()["id"]


def finish(match_id):
    table = play_until(store.read(match_id))
    while not table.match.ended_at:
        table = play_until(table)
    pass_on()
    return table


def again(match_id, *players):
    """The id of the rematch, for which they have all asked."""
    [next_id] = {ask(player, "post", match_id, "/rematch")["id"] for player in players}
    return next_id


def names_at(match_id):
    return sorted(seat.name for seat in store.read(match_id).seats)
