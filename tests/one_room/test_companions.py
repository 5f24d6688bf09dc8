"""People who share a device, and the code for a big screen."""

import json

import pytest
from django.core.management import call_command

from games.matches import pushes, store
from games.matches.jobs import visit_due_matches
from games.one_room import codes
from games.players import export, guests
from games.players.deletion import delete_account
from games.site import limits
from tests.mailbox import DAY, deliver, reader
from tests.play import person, plain_turn
from tests.series.family import again, ask, finish, guest, names_at, opened
from tests.test_every_route import CARD
from tests.visitor import Visitor


@pytest.fixture
def ana(time):
    return Visitor(reader("ana").username)


@pytest.fixture
def boris(time):
    return Visitor("boris")


def with_children(keeper, *others, **plan):
    match = opened(keeper, *others, seats=3 + len(others), **plan)
    for name in ("Leo", "Ana María"):
        view = ask(keeper, "post", match, "/companions", name=name)
    return match, {player["name"]: seat for seat, player in enumerate(view["players"])}


def test_a_keeper_acts_as_each_companion_and_nobody_else_does(ana, boris):
    match, seats = with_children(ana, boris, options={"hands": 2})
    view = ask(boris, "get", match)
    assert (view["players"][seats["Leo"]]["keeper"], view["options"]["titles"]) == ("ana", "polite")
    for method, route in (("get", ""), ("get", "/events"), ("put", "/orders"), ("post", "/resign")):
        for other, seat in ((boris, seats["Leo"]), (ana, seats["boris"]), (ana, 9)):
            assert (
                getattr(other, method)(
                    f"/api/v1/matches/{match}{route}?seat={seat}",
                    *([] if method == "get" else [{}, "application/json"]),
                ).status_code
                == 403
            )
    ask(Visitor(), "get", match, status=403, seat=seats["Leo"])

    while (table := store.read(match)).in_play:
        seat = min(table.progress.turns)
        player = boris if seat == seats["boris"] else ana
        view = ask(player, "get", match, seat=seat)
        assert view["hand"] == list(table.position.cards[seat])
        assert [each["id"] for each in player.api("get", "/me/turns").json()["matches"]] == [match]
        moved = ask(
            player, "post", match, f"/moves?seat={seat}", seq=view["seq"], **view["legal"][-1]
        )
        assert moved["seat"] == seat
    deal = ask(ana, "get", match, "/events", seat=seats["Leo"])["events"][0]
    assert [at for at, hand in enumerate(deal["cards"]) if hand] == [seats["Leo"]]
    call_command("verify", verbosity=0)


def test_no_hand_is_in_a_shared_devices_page_or_comes_to_its_socket(ana, boris):
    match, seats = with_children(ana, boris)
    table, ana_id = store.read(match), person("ana").pk
    for page in (f"/m/{match}/", f"/m/{match}/replay/", f"/m/{match}/screen/"):
        assert CARD.findall(ana.get(page).text) == []
    push = pushes.since(table, 0, covered := pushes.Viewer(ana_id, covered=True))
    assert CARD.findall("".join(covered.frame_in(push))) == []

    push = pushes.of(plain_turn(table))
    hands = [
        json.loads(viewer.frame_in(push)[1])["hand"]
        for viewer in (
            covered,
            pushes.Viewer(ana_id, seats["Leo"]),
            pushes.Viewer(person("boris").pk, covered=True),
        )
    ]
    cards = store.read(match).position.cards
    assert hands == [None, list(cards[seats["Leo"]]), list(cards[seats["boris"]])]


def test_what_is_refused(ana, boris):
    match = opened(ana, seats=3)
    ask(boris, "post", match, "/companions", 403, name="Leo")
    for name, status in (("", 400), ("Bot 2", 400), ("x" * 25, 400), ("ANA", 409), ("boris", 200)):
        ask(ana, "post", match, "/companions", status, name=name)
    ask(boris, "post", match, "/join")
    assert names_at(match) == ["ana", "boris", "boris 1"]
    ask(ana, "post", match, "/companions", 409, name="Leo")
    ask(
        ana,
        "post",
        opened(ana, seats=3, rated=True, turn_seconds=60),
        "/companions",
        403,
        name="Leo",
    )


def test_they_keep_their_names_and_their_score_through_the_series(ana, boris):
    first, _ = with_children(ana, boris)
    finish(first)
    finish(second := again(first, boris, ana))
    rows = ask(ana, "get", second, "/series")["standings"]
    assert {each["name"]: each["matches"] for each in rows} == dict.fromkeys(names_at(first), 2)


def test_they_go_with_their_keeper(ana, boris):
    match = opened(boris, ana, seats=5)
    for name in ("Leo", "Mia"):
        ask(ana, "post", match, "/companions", name=name)
    ask(ana, "post", match, "/leave?seat=2")
    assert names_at(match) == ["Mia", "ana", "boris"]
    ask(ana, "post", match, "/leave")
    assert names_at(match) == ["boris"]

    match, seats = with_children(ana, boris, Visitor("carmen"))
    assert ask(ana, "post", match, f"/resign?seat={seats['Leo']}")["leavers"] == [seats["Leo"]]
    exported = export.account_of(person("ana"))["companions"]
    assert sorted(each["companion"] for each in exported) == ["Ana María", "Leo"]
    delete_account(person("ana"))
    view = ask(boris, "get", match)
    assert (len(view["leavers"]), view["status"]) == (3, "playing")
    assert len({name for name in names_at(match) if name.startswith("Deleted ")}) == 3
    call_command("verify", verbosity=0)


def test_they_follow_a_guest_who_signs_in_or_changes_device(boris):
    match, seats = with_children(lola := guest("Lola"), boris)
    ask(phone := guest("Phone"), "post", match, "/claims", seat=seats["Lola"])
    ask(boris, "post", match, "/claims/Phone", agree=True)
    ask(lola, "get", match, status=403, seat=seats["Leo"])
    guests.hand_over(phone.user, person("dolores"))
    assert ask(Visitor("dolores"), "get", match, seat=seats["Leo"])["hand"]
    ask(Visitor("zoe"), "post", match, "/claims", 403, seat=seats["Leo"])


def test_one_vote_speaks_for_the_device_and_there_are_no_hints(ana):
    match, _ = with_children(ana)
    ask(ana, "get", match, "/hint", 403)
    assert ask(ana, "post", match, "/cancel")["status"] == "cancelled"


def test_by_correspondence_the_keeper_is_told_of_a_companions_turn(ana, boris, time, mailoutbox):
    match, seats = with_children(ana, boris, turn_seconds=DAY, options={"hands": 3})
    while seats["Leo"] not in (table := store.read(match)).progress.turns:
        plain_turn(table)
    time.passes(minutes=1)
    deliver()
    assert mailoutbox[-1].subject.startswith("Your turn")
    assert (
        f'id="go-{match}" href="/m/{match}/" aria-describedby="about-{match}">Play'
        in ana.get("/").text
    )
    time.passes(days=1)
    visit_due_matches()
    assert store.read(match).seats[seats["Leo"]].misses == 1


def test_one_form_seats_a_visitor_and_their_companions(time):
    visitor, form = Visitor(), {"name": "Mamá", "game": "president", "seats": 2}
    assert "Leo already sits here" in visitor.press("/room/", **form, companions="Leo, Leo")
    match = visitor.post("/room/", form | {"companions": "Leo,, Mia"}).url.split("/")[2]
    view = ask(visitor, "get", match)
    assert names_at(match) == ["Leo", "Mamá", "Mia"]
    assert (view["status"], view["turn_seconds"], view["private"]) == ("playing", None, True)


def test_a_code_opens_the_screen_once_and_not_for_long(ana, boris, settings, monkeypatch):
    settings.SIGN_UP, tv = "invitation", Visitor()
    match = opened(ana, seats=2, private=False)
    ask(boris, "post", match, "/screen-code", 403)
    first = ask(ana, "post", match, "/screen-code")["code"]
    assert 'id="joined"' in tv.press("/tv/", code=f" {first.lower()[:3]}-{first[3:]}")
    assert "wrong, or too old" in tv.press("/tv/", code=first)
    monkeypatch.setattr(codes, "LASTS_FOR", 0)  # Redis keeps its own time
    second = ask(ana, "post", match, "/screen-code")["code"]
    assert "wrong, or too old" in tv.press("/tv/", code=second)


def test_guesses_are_limited(ana):
    code, tv = ask(ana, "post", opened(ana, seats=2), "/screen-code")["code"], Visitor()
    for _ in range(limits.RATES["screen_guess"].times):
        assert tv.post("/tv/", {"code": "AAAAAA"}).status_code == 200
    assert tv.post("/tv/", {"code": code}).status_code == 429


def test_the_screens_code_never_points_at_loopback(ana, settings):
    settings.ALLOWED_HOSTS, screen = ["*"], f"/m/{opened(ana, seats=2)}/screen/"
    for host in ("localhost:8000", "127.0.0.1", "[::1]:8000", "0.0.0.0:8000"):
        settings.LOCAL_URL = "http://127.0.0.1:8000"
        assert "code.svg" not in Visitor().get(screen, headers={"Host": host}).text
        settings.LOCAL_URL = "http://192.168.1.20:8000"
        assert (
            "<figcaption>http://192.168.1.20:8000/m/"
            in Visitor().get(screen, headers={"Host": host}).text
        )
