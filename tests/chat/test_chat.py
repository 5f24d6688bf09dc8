import pytest

from games.chat import lines
from games.chat.models import LONGEST_LINE, ChatLine
from games.clubs import members, running
from games.matches import leaving
from games.moderation.models import Report
from games.site import limits
from tests.play import act, person, play_until, start_match
from tests.server import receive, seated
from tests.visitor import Visitor


@pytest.fixture
def table(db):
    return start_match(people=3)


@pytest.fixture
def chat(table):
    return f"/matches/{table.match.pk}/chat"


def heard(visitor, chat, **query):
    return [line["text"] for line in visitor.api("get", chat, **query).json()["lines"]]


def test_only_players_write_and_everyone_reads(chat):
    answers = [Visitor(name).api("post", chat, text="hi") for name in ("ana", "eva", None)]
    assert [answer.status_code for answer in answers] == [201, 403, 401]
    assert Visitor().api("get", chat).json()["lines"] == [answers[0].json()]


def test_chat_at_a_private_table_is_for_those_who_sit_or_sat_there(db):
    match = f"/matches/{start_match(seats=4, private=True).match.pk}"
    ana, boris, eva, chat = *map(Visitor, ("ana", "boris", "eva")), f"{match}/chat"
    ana.api("post", chat, text="hello, boris")
    assert boris.api("post", f"{match}/resign").status_code == 200
    later = ana.api("post", chat, text="he has gone").json()["id"]
    assert heard(boris, chat) == ["hello, boris"]
    assert heard(eva, chat) == heard(Visitor(), chat) == []
    assert [each.api("post", f"{chat}/{later}/report").status_code for each in (boris, eva)] == [
        404
    ] * 2
    eva.api("post", f"{match}/join")
    assert heard(eva, chat) == heard(ana, chat) == ["hello, boris", "he has gone"]


def test_a_leaver_is_silent_until_the_end(table, chat):
    act(table, table.seat_of(person("ana").pk), leaving.resign)
    assert Visitor("ana").api("post", chat, text="my hand was...").status_code == 403
    play_until(table)
    assert Visitor("ana").api("post", chat, text="good game").status_code == 201


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("<b>¡hola!</b> &amp;", "<b>¡hola!</b> &amp;"),
        ("  one\r\nboris: two\x00\x1b[2J ", "one boris: two [2J"),
        ("half \ud83d and \u202eback", "half and back"),
        ("👩\u200d👧 Привет", "👩\u200d👧 Привет"),
        ("ж" * LONGEST_LINE, "ж" * LONGEST_LINE),
    ],
    ids=["markup", "controls", "unstorable", "emoji", "longest"],
)
def test_a_line_is_kept_as_one_line_of_text(table, typed, kept):
    lines.say(table, person("ana"), typed)
    assert ChatLine.objects.get().text == kept


@pytest.mark.parametrize("text", ["", " \n\u202e", "x" * (LONGEST_LINE + 1), 7, None])
def test_a_bad_line_is_refused(chat, text):
    assert Visitor("ana").api("post", chat, text=text).json()["error"]["code"] == "malformed"
    assert not ChatLine.objects.exists()


def test_a_flood_is_cut_off_for_its_author_alone(chat, time):
    ana, most = Visitor("ana"), limits.RATES["chat"].times
    answers = [ana.api("post", chat, text="go").status_code for _ in range(most + 1)]
    assert answers == [201] * most + [429]
    assert Visitor("boris").api("post", chat, text="calm down").status_code == 201


def test_history_comes_in_pages_from_the_end(table, chat):
    said = ChatLine.objects.bulk_create(
        ChatLine(match=table.match, author=person("ana"), text=str(n)) for n in range(103)
    )
    assert heard(Visitor(), chat) == [str(n) for n in range(3, 103)]
    assert heard(Visitor(), chat, before=said[3].pk) == ["0", "1", "2"]


@pytest.mark.parametrize("kind", ["mutes", "blocks"])
def test_a_mute_or_a_block_hides_a_player_from_one_reader_until_undone(chat, kind):
    ana, boris, carmen = map(Visitor, ("ana", "boris", "carmen"))
    boris.api("post", chat, text="hurry up")
    ana.api("post", chat, text="no")
    assert ana.api("put", f"/me/{kind}/Boris").status_code == 204
    assert heard(ana, chat) == ["no"]
    assert heard(boris, chat) == heard(carmen, chat) == ["hurry up", "no"]
    listed = ana.api("get", "/me/blocks").json()
    assert sorted([listed["blocked"], listed["muted"]]) == [[], ["boris"]]
    ana.api("delete", f"/me/{kind}/boris")
    assert heard(ana, chat) == ["hurry up", "no"]


@pytest.mark.parametrize(("name", "status"), [("ana", 400), ("nobody", 404), ("%00", 404)])
def test_only_another_player_can_be_muted_blocked_or_reported(table, name, status):
    ana = Visitor("ana")
    assert ana.api("put", f"/me/mutes/{name}").status_code == status
    assert ana.api("put", f"/me/blocks/{name}").status_code == status
    assert ana.api("post", f"/players/{name}/report", reason="rude").status_code == status


def test_a_report_quotes_its_line_and_is_filed_once(chat):
    line = Visitor("boris").api("post", chat, text="fool").json()["id"]
    for body in ("", "{}"):
        answer = Visitor("ana").generic("POST", f"/api/v1{chat}/{line}/report", body)
        assert answer.status_code == 204
    report = Report.objects.get()
    assert (str(report), report.quote) == ("ana reports boris", "fool")


def test_a_line_is_reported_only_through_its_own_match(chat):
    line = Visitor("boris").api("post", chat, text="secret").json()["id"]
    elsewhere = f"/matches/{start_match().match.pk}/chat"
    for path in (f"{elsewhere}/{line}/report", f"{chat}/{10**30}/report"):
        assert Visitor("ana").api("post", path).status_code == 404


def test_a_report_of_a_player_needs_a_reason(table):
    ana = Visitor("ana")
    assert ana.api("post", "/players/boris/report", reason=" ").status_code == 400
    assert ana.api("post", "/players/boris/report", reason="two accounts").status_code == 204
    assert Report.objects.get().reason == "two accounts"


def test_a_line_is_pushed_to_every_socket_but_those_that_muted_its_author(server):
    loud, listener, muter = players = server.players("chat_loud", "chat_listener", "chat_muter")
    match_id, _ = seated(players)
    muter.http.put("/me/mutes/chat_loud").raise_for_status()
    with listener.socket(match_id) as hearing, muter.socket(match_id) as deaf:
        receive(hearing), receive(deaf)
        first = loud.post(f"/matches/{match_id}/chat", text="first")
        second = listener.post(f"/matches/{match_id}/chat", text="second")
        assert [receive(hearing, "chat") for _ in range(2)] == [{"chat": first}, {"chat": second}]
        assert receive(deaf, "chat") == {"chat": second}


@pytest.mark.parametrize("blank", "\u00ad\u200b\u2060\u3164\ufeff\u200d\ufe0f\u2800\u115f\u034f")
def test_what_cannot_be_seen_is_no_line_and_no_reason(db, blank):
    ana, path, text = Visitor("ana"), f"/matches/{start_match().match.pk}/chat", f"{blank} {blank}"
    assert ana.api("post", path, text=text).status_code == 400
    assert ana.api("post", "/players/boris/report", reason=text).status_code == 400
    family = "👩\u200d👩\u200d👧"
    assert ana.api("post", path, text=family).json()["text"] == family


def test_a_report_names_a_match_that_the_player_was_in(db):
    ana, match = Visitor("ana"), start_match().match
    elsewhere = start_match(people=[person("eva"), person("juan")]).match
    for named, status in ((match.pk, 204), (elsewhere.pk, 404), ("no\0such", 404)):
        answer = ana.api("post", "/players/BORIS/report", reason="slow", match=named)
        assert answer.status_code == status
    page = f"/players/boris/report/?match={match.pk}"
    assert match.get_absolute_url() in ana.get(page).text
    assert ana.post(page, {"reason": "rude"}).url == match.get_absolute_url()
    assert [report.match for report in Report.objects.all()] == [match, match]


def test_a_report_tells_an_outsider_nothing_of_a_clubs_match(db):
    club = running.create(person("ana"), name="Ours", description="", entry="open")
    members.join(club, person("boris"))
    match = start_match(club=club.pk).match
    for name, status, shown in (("ana", 204, True), ("eva", 404, False)):
        reporter = Visitor(name)
        answer = reporter.api("post", "/players/boris/report", reason="slow", match=match.pk)
        page = reporter.get(f"/players/boris/report/?match={match.pk}")
        assert (answer.status_code, match.get_absolute_url() in page.text) == (status, shown)


def test_the_eleventh_report_or_export_in_an_hour_is_429_on_its_page_too(time):
    ana, _ = Visitor("ana"), person("boris")
    sent = [ana.post("/players/boris/report/", {"reason": f"no. {n}"}) for n in range(11)]
    exports = [ana.get("/settings/data/matches.jsonl") for _ in range(11)]
    for answers, usual in ((sent, 302), (exports, 200)):
        assert [answer.status_code for answer in answers] == [usual] * 10 + [429]
        assert answers[-1]["Retry-After"] == "3600"
        assert "too often" in answers[-1].text
    assert "no. 10" in sent[-1].text
