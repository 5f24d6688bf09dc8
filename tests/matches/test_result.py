"""The pages of a match give its result in the same words as the API."""

import json
import re

import pytest

from games.matches.record import record_of
from games.moderation.voiding import void_match
from tests.play import fresh, play_until, start_match
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")


def result_on(page):
    return json.loads(re.search(r'id="replay-data"[^>]*>(.*?)</script>', page.text)[1])["result"]


def test_a_replay_and_an_upload_of_its_record_explain_the_same_result():
    table = start_match()
    match_id, visitor = table.match.pk, Visitor()
    assert result_on(visitor.get(f"/m/{match_id}/replay/")) is None
    Visitor("ana").api("post", f"/matches/{match_id}/resign")

    told = visitor.api("get", f"/matches/{match_id}/result").json()
    del told["rematch_refusal"], told["series_score"]
    assert "ana resigned in hand 1." in told["reasons"]
    assert result_on(visitor.get(f"/m/{match_id}/replay/")) == told
    text = json.dumps(record_of(fresh(table)))
    assert result_on(visitor.post("/records/", {"text": text}, follow=True)) == told


def test_a_void_match_says_neither_rated_nor_who_wins():
    table = play_until(start_match(people=4, rated=True, turn_seconds=30))
    addresses = [f"/m/{table.match.pk}/", f"/m/{table.match.pk}/replay/"]
    assert all(">Rated<" in Visitor().get(each).text for each in addresses)

    void_match(table.match)

    at_the_table, replay = (Visitor().get(each) for each in addresses)
    assert ">Rated<" not in at_the_table.text + replay.text
    assert 'property="og:description" content="The result is void"' in replay.text
    assert {seat["place"] for seat in result_on(replay)["seats"]} == {None}
