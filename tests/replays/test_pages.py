import json
import re
from contextlib import suppress
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from jsonschema import validate

from accounts.models import User
from games.matches import log, store
from games.matches.commands import perform
from games.matches.models import Match
from games.matches.record import record_of
from games.players.deletion import delete_account
from games.records.packing import pack
from games.replays import practice, uploads
from games.replays.forms import UploadForm
from games.replays.models import Upload
from games.site import limits
from games.site.cards import name_of
from games.site.refusals import ConflictError, RateLimitedError
from tests.play import in_exchange, play_until, start_match
from tests.records.samples import deals_of, played, replayed, swap_two_cards, typed
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")


def data_on(page):
    return json.loads(re.search(r'id="replay-data"[^>]*>(.*?)</script>', page.text)[1])


def address(table, tail=""):
    return f"/m/{table.match.pk}/replay/{tail}"


def finished(**plan):
    return play_until(start_match(options={"hands": 1}, **plan))


@pytest.mark.parametrize("cancelled", [False, True])
@pytest.mark.parametrize("name", ["ana", "juan", None])
def test_an_unfinished_match_shows_only_what_the_viewer_may_see(name, cancelled):
    table = play_until(start_match(people=4), in_exchange)
    if cancelled:
        perform(table.match.pk, lambda table: table.cancel())
    visitor = Visitor(name)
    page, seen = (
        visitor.get(address(table)),
        visitor.api("get", f"/matches/{table.match.pk}/events"),
    )
    assert data_on(page)["events"] == seen.json()["events"]
    assert table.match.secret not in page.text
    assert 'value="open"' not in page.text
    previews = {
        visitor.get(address(table, f"?at={seq}")).context["preview"].description for seq in (1, 2)
    }
    assert previews == {"Step through this match as far as it has gone."}
    assert (
        "Only a finished match has a record"
        in visitor.get(address(table, "record/"), follow=True).text
    )


@pytest.mark.parametrize("sealed", [False, True])
def test_a_long_log_is_left_to_the_record_which_a_browser_keeps(monkeypatch, sealed):
    monkeypatch.setattr("games.replays.replay.PIECE", 5)
    table, ana = finished(), Visitor("ana")
    if sealed:  # it has no record yet
        Match.objects.update(sealed_until=table.now + timedelta(days=1))
    data = data_on(ana.get(address(table)))
    assert ("events" in data) == sealed
    if not sealed:
        route = f"/api/v1/matches/{data['id']}/record"
        record = ana.get(route)
        assert record.json()["events"] == log.events_of(table.match)
        assert ana.get(route, headers={"If-None-Match": record["ETag"]}).status_code == 304


def test_a_shared_link_has_a_title_and_a_description_of_its_position():
    table = finished()
    names, move = [seat.name for seat in table.seats], record_of(table)["events"][1]
    page = Visitor().get(address(table, "?at=2")).text
    assert f'"og:title" content="A moment of President: {", ".join(names)}"' in page
    assert (
        f'"og:description" content="{names[move["seat"]]} plays {name_of(move["cards"][0])}' in page
    )
    for query in ("", "?at=-1", "?at=99999", "?at=²"):
        assert 'content="The match is over: 1. ' in Visitor().get(address(table, query)).text


def test_a_table_that_has_not_started_or_does_not_exist_has_no_replay():
    table = start_match(seats=3)
    assert Visitor().get(address(table)).url == table.match.get_absolute_url()
    assert Visitor().get("/m/nothing/replay/").status_code == 404


def test_the_download_is_the_apis_record_and_fits_the_published_schema():
    table, visitor = finished(), Visitor()
    download = visitor.get(address(table, "record/"))
    assert f'filename="president-{table.match.pk}.json"' in download["Content-Disposition"]
    assert download.json() == visitor.api("get", f"/matches/{table.match.pk}/record").json()
    validate(download.json(), visitor.get("/records/schema.json").json())
    assert replayed(download.content).record.proof


def test_an_uploaded_or_pasted_record_is_shown_and_makes_no_match():
    text = json.dumps(typed(players=["</script><b>", "Даша"]), ensure_ascii=False)
    for form in ({"text": text}, {"file": SimpleUploadedFile("a.txt", text.encode("utf-16"))}):
        page = Visitor().post("/records/", form, follow=True)
        assert data_on(page)["events"] == replayed(text).log
        assert "<b>" not in page.text
    assert not Match.objects.exists()


def test_an_upload_downloads_clean_with_its_proof():
    record = played()
    page = Visitor().post("/records/", {"text": json.dumps(record).replace('o"', 'O"')}).url
    assert Visitor().get(f"{page}record/").json() == record


def test_a_record_with_no_events_has_a_page():
    assert "No cards have been dealt" in Visitor().press(
        "/records/", text=json.dumps(typed(events=[]))
    )


def test_a_refused_upload_names_the_cause_and_keeps_what_was_pasted(monkeypatch):
    swap_two_cards(deals_of(tampered := played())[2])
    visitor = Visitor()
    assert "deal 3 is not what the shuffle gives" in visitor.press(
        "/records/", text=json.dumps(tampered)
    )
    page = visitor.press("/records/", text="\r\n\r\n{my typing")
    assert "Line 3, column 2" in page
    assert "{my typing</textarea>" in page
    assert "one or the other" in visitor.press("/records/")
    assert "file is empty" in visitor.press("/records/", file=SimpleUploadedFile("a.json", b""))
    monkeypatch.setattr(UploadForm, "MOST_BYTES", 1)
    assert "MB at most" in visitor.press("/records/", file=SimpleUploadedFile("a.json", b"{}"))
    assert not Upload.objects.exists()


def test_an_upload_is_forgotten_after_a_week(time):
    page = uploads.keep(pack(replayed(typed())), None).get_absolute_url()
    time.passes(days=6)
    assert (Visitor().get(page).status_code, uploads.forget_expired()) == (200, 0)
    time.passes(days=1)
    assert (Visitor().get(page).status_code, uploads.forget_expired()) == (404, 1)


def test_anyone_signed_in_can_play_on_from_a_finished_match_or_an_upload():
    table = finished()
    upload = uploads.keep(pack(replayed(record_of(table))), None)
    for page in (address(table), upload.get_absolute_url()):
        form = {"at": 1, "seat": 1, "level": "easy"}
        assert Visitor().post(f"{page}play-on/", form).url.endswith(f"?next={page}%3Fat%3D1")
        begun = store.read(Visitor("juan").post(f"{page}play-on/", form).url.split("/")[2])
        assert [seat.bot or seat.name for seat in begun.seats] == ["easy", "juan"]
        assert set(begun.position.cards[1]) == set(record_of(table)["events"][0]["cards"][1])


@pytest.mark.parametrize(
    ("make", "change", "message"),
    [
        (start_match, {}, "only from a match that has finished"),
        (finished, {"at": 10**6}, "Choose a position"),
        (finished, {"seat": 2}, "Choose a position"),
        (finished, {"level": "flat"}, "Choose a position"),
    ],
)
def test_playing_on_is_refused_with_the_reason(make, change, message):
    form = {"at": 1, "seat": 0, "level": "easy"} | change
    assert message in Visitor("ana").press(address(make(), "play-on/"), **form)
    assert Match.objects.count() == 1


def test_a_preview_shows_no_more_and_no_other_than_its_link_opens():
    def preview(page):
        return Visitor().get(page).context["preview"].description

    table = finished()
    assert preview(address(table, "?at=0")) == preview(address(table, "?at=1&as=open"))
    assert preview(address(table, "?at=1")) == "The cards are dealt"
    assert preview(address(table, "?at=1&as=spectator")) == "As a spectator"
    assert preview(address(table, "?at=1&as=0")) == f"As {table.seats[0].name} saw it"
    assert " plays " in preview(address(table, "?at=2&as=spectator"))
    assert preview(uploads.keep(pack(replayed(typed())), None).get_absolute_url()).startswith(
        "Step "
    )
    assert " wins the match" in Visitor().get(table.match.get_absolute_url()).text


def uploaded(record):
    return Visitor().press("/records/", text=json.dumps(record))


def test_the_upload_page_refuses_a_contradiction_and_names_what_it_skips():
    record = played("drunkard", 2, {"max_battles": 3})
    assert "were skipped: &#x27;note&#x27;" in uploaded(record | {"note": 1})
    record["events"][1]["card"] = record["events"][2]["card"]
    assert "Event 2: seat " in uploaded(record)
    assert Upload.objects.count() == 1


def test_an_upload_is_compared_with_the_match_that_it_claims_to_be():
    record = record_of(finished())
    assert "the same players, deals and moves" in uploaded(record)
    assert "the beginning of match" in uploaded(record | {"events": record["events"][:3]})
    assert "differs in &#x27;players&#x27;" in uploaded(record | {"players": ["x", "y"]})
    record["events"][1]["timeout"] = True
    assert "differs at event 2" in uploaded(record)
    # A match in play must not confirm a guess at its cards.
    for match_id in ("nothing", start_match().match.pk):
        assert "no record of such a match" in uploaded(record | {"id": match_id})


@pytest.mark.parametrize("leaves", [{}, {3: 1}, {3: 1, 9: 0}])
def test_playing_on_is_offered_exactly_where_it_is_allowed(leaves):
    replay = replayed(played(seats=3, options={"hands": 1}, leaves=leaves))
    game, start, events = replay.record.game, replay.record.start, replay.log
    user = User.objects.create(username="ana")
    for seat, last in enumerate(practice.last_positions(start, events)):
        table = practice.play_on(user, game, start, events[:last], seat=seat, level="easy")
        assert log.copied(table.match) == table.progress.seq
        if last < len(events):
            with pytest.raises(ConflictError):
                practice.play_on(user, game, start, events[: last + 1], seat=seat, level="easy")


def test_past_their_limits_uploading_and_playing_on_answer_429(settings):
    settings.RATE_LIMITS, table, visitor = True, finished(), Visitor("juan")
    user = User.objects.get(username="juan")
    with suppress(RateLimitedError):
        for _ in range(1000):
            limits.spend("table", user.pk)
    page = visitor.post(address(table, "play-on/"), {"at": 2, "seat": 0, "level": "easy"})
    assert (page.status_code, int(page["Retry-After"]) > 0) == (429, True)
    assert address(table, "?at=2") in page.text
    tries = (visitor.post("/records/", {"text": "{mine"}) for _ in range(100))
    page = next(page for page in tries if page.status_code == 429)
    assert int(page["Retry-After"]) > 0
    assert "{mine</textarea>" in page.text


def test_an_untouched_record_is_not_called_false_when_a_name_has_changed_since():
    table = finished()
    record, (one, other) = record_of(table), table.users
    assert 'notice error">' in uploaded(record | {"players": record["players"][::-1]})
    delete_account(one)
    page = uploaded(record)
    assert 'notice success"' in page
    assert "deleted their account cannot be checked" in page
    User.objects.filter(pk=other.pk).update(username="renamed", name_key="renamed")
    page = uploaded(record)
    assert "A name may have changed" in page
    assert 'notice error">' not in page
    record["events"][1]["timeout"] = True
    assert 'notice error">' in uploaded(record)
