import io
import json
import zipfile

import pytest
from asgiref.sync import async_to_sync

from accounts.models import ApiToken
from games.chat.models import ChatLine
from games.matches.record import record_of
from games.records import replay_lines
from games.records.packing import pack
from games.replays import uploads
from tests.play import person, play_until, start_match
from tests.records.samples import replayed, typed
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")

DELETE = "/settings/data/delete/"


@async_to_sync
async def chunks_of(response):
    return [chunk async for chunk in response.streaming_content]


def test_all_my_finished_matches_stream_as_lines_that_replay_reads(time, monkeypatch):
    monkeypatch.setattr("games.players.export.MATCHES_PER_QUERY", 2)
    mine = []
    for private in (False, True, False):
        mine.append(play_until(start_match(options={"hands": 1}, private=private)))
        time.passes(minutes=1)
    start_match()
    play_until(start_match(people=[person("eva"), person("juan")], options={"hands": 1}))
    chunks = chunks_of(Visitor("ana").get("/settings/data/matches.jsonl"))
    assert [json.loads(chunk) for chunk in chunks] == [record_of(table) for table in mine]
    replays = list(replay_lines(io.BytesIO(b"".join(chunks))))
    assert [each.progress.position for each in replays] == [table.position for table in mine]


def test_all_my_data_holds_what_is_mine_and_no_secret():
    ana = person("ana")
    done = play_until(start_match(people=4, rated=True, turn_seconds=30))
    playing = start_match()
    ChatLine.objects.create(match=done.match, author=ana, text="¡hola!")
    ChatLine.objects.create(match=done.match, author=person("boris"), text="not hers")
    ApiToken.objects.issue(ana, "my bot")
    upload = uploads.keep(pack(replayed(typed())), ana)

    response = Visitor("ana").get("/settings/data/everything.zip")
    archive = zipfile.ZipFile(io.BytesIO(b"".join(chunks_of(response))))
    text = archive.read("account.json").decode()
    data = json.loads(text)
    assert data["account"]["email"] == "ana@example.org"
    assert [line["text"] for line in data["chat"]] == ["¡hola!"]
    assert [each["match"] for each in data["rating_changes"]] == [done.match.pk]
    assert {each["match"] for each in data["seats"]} == {done.match.pk, playing.match.pk}
    assert json.loads(archive.read("matches.jsonl")) == record_of(done)
    assert replayed(archive.read(f"uploads/{upload.pk}.json")).log == replayed(typed()).log
    for secret in (ana.password, ApiToken.objects.get().digest, playing.match.secret):
        assert secret not in text


@pytest.mark.parametrize("tail", ["", "matches.jsonl", "everything.zip", "delete/"])
def test_my_data_needs_signing_in(tail):
    assert "/login/" in Visitor().get(f"/settings/data/{tail}").url


@pytest.fixture
def ana_with_a_password():
    ana = person("ana")
    ana.set_password("a long walk")
    ana.save()
    return ana


def test_deletion_asks_for_the_password_and_then_for_the_name(ana_with_a_password):
    ana = ana_with_a_password
    visitor = Visitor("ana")
    assert "reauthenticate" in visitor.post(DELETE, {"name": "ana"}).url
    visitor.post("/accounts/reauthenticate/", {"password": "a long walk"})
    assert "not the name of this account" in visitor.press(DELETE, name=person("boris").username)
    ana.refresh_from_db()
    assert ana.deleted_at is None

    assert "Your account has been deleted" in visitor.press(DELETE, name="Ana")
    ana.refresh_from_db()
    assert ana.deleted_at is not None


def test_a_name_mistyped_before_the_password_was_asked_can_be_sent_again(ana_with_a_password):
    visitor = Visitor("ana")
    page = visitor.press(visitor.post(DELETE, {"name": "anna"}).url, password="a long walk")
    assert "not the name of this account" in page
    assert f'action="{DELETE}"' in page
