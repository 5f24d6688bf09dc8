"""A seat that changes hands."""

import json

import pytest
from django.core.management import call_command

from accounts.models import Block
from games.matches import store
from games.players import guests
from games.players.deletion import delete_account
from games.records import replay_text
from games.series import standings
from tests.mailbox import DAY, reader
from tests.play import person
from tests.series.family import again, ask, finish, guest, names_at, opened
from tests.visitor import Visitor


class Scene:
    """Ana and Boris are members. Lola is a guest, whose second browser is `phone`."""

    def __init__(self, **plan):
        self.ana, self.boris, self.lola = Visitor("ana"), Visitor("boris"), guest("Lola")
        self.id = opened(self.ana, self.boris, self.lola, **{"turn_seconds": DAY} | plan)
        self.phone = guest("Lola")

    def seat_of(self, visitor):
        return ask(visitor, "get", self.id)["seat"]

    def hand_over(self, old, new, by):
        ask(new, "post", self.id, "/claims", seat=self.seat_of(old))
        ask(by, "post", self.id, f"/claims/{new.api('get', '/me').json()['name']}", agree=True)


@pytest.fixture
def scene(time):
    return Scene()


def inbox_of(visitor):
    return visitor.get("/inbox/").text


def test_a_guest_gets_the_seat_under_its_name_and_nothing_else(scene):
    lola, phone, match = scene.lola, scene.phone, scene.id
    elsewhere, before = opened(scene.ana, lola), ask(lola, "get", match)
    ask(lola, "put", match, "/notes", text="Ana bluffs")
    ask(lola, "put", match, "/orders", answer_with=before["hand"][:1])
    ask(phone, "post", match, "/claims", seat=before["seat"])
    assert ask(phone, "get", match)["hand"] is None
    assert "Lola2 asks for a seat" in inbox_of(scene.boris)

    ask(scene.ana, "post", match, "/claims/Lola2", agree=True)
    view = ask(phone, "get", match)
    assert (view["seat"], view["hand"]) == (before["seat"], before["hand"])
    assert {"name": "Lola", "played_by": "Lola2"}.items() <= view["players"][view["seat"]].items()
    assert "answer_with" not in view["orders"]
    assert ask(phone, "get", match, "/notes")["text"] == ""
    assert ask(phone, "get", elsewhere)["seat"] is None
    assert ask(lola, "get", match)["hand"] is None
    assert "Lola2 has taken over your seat" in inbox_of(lola)
    assert "Lola2 has taken over a seat" in inbox_of(scene.boris)
    [shown] = ask(Visitor(), "get", match, "/claims")["claims"]
    assert (shown["status"], shown["answered_by"]) == ("agreed", "ana")

    finish(match)
    record = ask(phone, "get", match, "/record")
    assert (replay_text(json.dumps(record)).warnings, "Lola" in record["players"]) == ([], True)
    call_command("verify", verbosity=0)


def test_the_place_in_the_series_goes_with_the_seat(scene):
    finish(first := scene.id)
    scene.id = again(first, scene.ana, scene.boris, scene.lola)
    scene.hand_over(scene.lola, scene.phone, by=scene.boris)
    finish(scene.id)
    third = again(scene.id, scene.phone, scene.ana, scene.boris)
    assert names_at(third) == ["Lola", "ana", "boris"]
    played = {
        each["name"]: each["matches"]
        for each in ask(scene.ana, "get", third, "/series")["standings"]
    }
    assert played == {"Lola": 2, "ana": 2, "boris": 2}
    ask(scene.lola, "post", first, "/claims", 409, seat=0)
    [seat] = ask(scene.lola, "get", third, "/claims")["may_take_back"]
    ask(scene.lola, "post", third, "/claims", seat=seat)
    assert ask(scene.lola, "get", third)["seat"] == seat


def test_one_who_comes_back_after_the_end_gets_the_invitation_to_the_next(scene):
    finish(scene.id)
    second = again(scene.id, scene.ana, scene.boris)
    scene.hand_over(scene.lola, scene.phone, by=scene.ana)
    assert [
        each["match"] for each in scene.phone.api("get", "/me/invitations").json()["invitations"]
    ] == [second]
    assert again(scene.id, scene.phone) == second
    assert names_at(second) == ["Lola", "ana", "boris"]


def test_whoever_lost_the_seat_takes_it_back_but_not_whoever_had_taken_it(scene):
    seat, tablet = scene.seat_of(scene.lola), guest("Tablet")
    scene.hand_over(scene.lola, scene.phone, by=scene.ana)
    scene.hand_over(scene.phone, tablet, by=scene.ana)
    ask(scene.phone, "post", scene.id, "/claims", seat=seat)
    assert scene.seat_of(scene.phone) == seat
    ask(scene.lola, "post", scene.id, "/claims", seat=seat)
    for other in (scene.phone, tablet):
        ask(other, "post", scene.id, "/claims", seat=seat)
    view = ask(scene.lola, "get", scene.id)
    assert (view["seat"], view["players"][seat]["played_by"]) == (seat, None)
    assert "Lola2" in [
        each["name"] for each in ask(Visitor(), "get", scene.id, "/claims")["claims"]
    ]


def test_only_a_member_gives_their_own_seat(scene):
    zoe = Visitor("zoe")
    ask(zoe, "post", scene.id, "/claims", seat=scene.seat_of(scene.ana))
    for other in (scene.boris, scene.lola, zoe, scene.phone):
        ask(other, "post", scene.id, "/claims/zoe", 403, agree=True)
    assert ask(scene.boris, "get", scene.id, "/claims")["claims"] == []
    ask(scene.ana, "post", scene.id, "/claims/zoe", agree=False)
    assert scene.seat_of(zoe) is None
    ask(scene.ana, "post", scene.id, "/claims/zoe", 404, agree=True)

    scene.hand_over(scene.ana, scene.phone, by=scene.ana)  # a guest now plays a member's seat
    ask(zoe, "post", scene.id, "/claims", seat=scene.seat_of(scene.phone))
    ask(scene.boris, "post", scene.id, "/claims/zoe", 403, agree=True)


def test_who_may_not_ask(scene):
    seat = scene.seat_of(scene.lola)
    ask(scene.ana, "post", scene.id, "/claims", 409, seat=seat)
    ask(scene.phone, "post", scene.id, "/claims", 400, seat=7)
    Block.objects.create(by=person("boris"), blocked=person("zoe"))
    ask(Visitor("zoe"), "post", scene.id, "/claims", 403, seat=seat)
    scene.hand_over(scene.ana, Visitor("eva"), by=scene.ana)
    ask(scene.ana, "post", scene.id, "/claims", 403, seat=seat)  # she knows another hand
    ask(scene.lola, "post", scene.id, "/resign")
    ask(scene.phone, "post", scene.id, "/claims", 403, seat=seat)


def test_no_seat_changes_hands_in_a_rated_match(time):
    players = [Visitor(reader(name).username) for name in ("ana", "boris", "carmen")]
    ask(
        Visitor("zoe"),
        "post",
        opened(*players, rated=True, turn_seconds=60),
        "/claims",
        403,
        seat=0,
    )


def test_a_crowd_of_guests_leaves_few_requests(scene):
    seat = scene.seat_of(scene.lola)
    for number in range(7):
        ask(guest(f"guest{number}"), "post", scene.id, "/claims", seat=seat)
    waiting = [each["name"] for each in ask(scene.ana, "get", scene.id, "/claims")["claims"]]
    assert waiting == [f"guest{number}" for number in range(2, 7)]


def test_the_name_outlives_the_old_browser_but_not_a_deletion(scene, time):
    scene.hand_over(scene.lola, scene.phone, by=scene.ana)
    time.passes(days=61)
    type(scene.phone.user).objects.filter(pk=scene.phone.user.pk).update(
        last_login=store.read(scene.id).now
    )
    assert not guests.clear_an_idle_one()
    delete_account(scene.lola.user)
    assert names_at(scene.id) == ["Lola2", "ana", "boris"]


def test_the_old_guest_who_signs_in_can_still_take_the_seat_back(scene):
    seat = scene.seat_of(scene.lola)
    scene.hand_over(scene.lola, scene.phone, by=scene.ana)
    guests.hand_over(scene.lola.user, person("dolores"))
    assert names_at(scene.id) == ["ana", "boris", "dolores"]
    ask(Visitor("dolores"), "post", scene.id, "/claims", seat=seat)
    assert scene.seat_of(Visitor("dolores")) == seat


def test_on_a_site_by_invitation_the_tables_link_lets_a_visitor_ask(scene, settings):
    settings.SIGN_UP, visitor = "invitation", Visitor()
    back = f"/m/{scene.id}/#claim-1"
    assert visitor.post(f"/m/{scene.id}/guest/", {"suggestion": "Lola", "next": back}).url == back
    scene.hand_over(scene.lola, visitor, by=scene.ana)
    assert scene.seat_of(visitor) is not None


def test_a_seat_can_be_taken_back_from_someone_who_resigned_it(scene):
    seat = scene.seat_of(scene.lola)
    scene.hand_over(scene.lola, scene.phone, scene.ana)
    ask(scene.phone, "post", scene.id, "/resign")
    ask(scene.lola, "post", scene.id, "/claims", seat=seat)
    assert scene.seat_of(scene.lola) == seat
    finish(scene.id)
    call_command("verify")


def test_a_player_who_sits_at_the_next_table_is_claimed_there(scene):
    finish(scene.id)
    again(scene.id, scene.ana, scene.lola)
    ask(scene.phone, "post", scene.id, "/claims", 409, seat=scene.seat_of(scene.lola))


def test_a_regular_who_stood_in_goes_back_to_their_own_name(time):
    ana, boris, zoe = map(Visitor, ("ana", "boris", "zoe"))
    finish(first := opened(ana, boris, zoe, turn_seconds=DAY))
    ask(zoe, "put", first, "/series/me", next="skip")
    second = again(first, ana, boris)
    ask(zoe, "post", second, "/claims", seat=ask(ana, "get", second)["seat"])
    ask(ana, "post", second, "/claims/zoe", agree=True)
    finish(second)
    assert set(names_at(again(second, boris, zoe))) == {"boris", "zoe"}


def test_a_guests_claim_is_mailed_to_those_who_can_agree(time):
    ana, lola = Visitor(reader("ana").username), guest("Lola")
    match = opened(ana, lola, turn_seconds=DAY)
    ask(guest("Lola"), "post", match, "/claims", seat=ask(lola, "get", match)["seat"])
    assert person("ana").notices.get(kind="claim").due_at


def test_a_member_who_signs_in_on_a_guests_seat_has_one_name_at_the_table(scene):
    scene.hand_over(scene.boris, Visitor("zoe"), scene.boris)
    guests.hand_over(scene.lola.user, person("boris"))
    assert sorted(names_at(scene.id)) == ["ana", "boris", "zoe"]


def test_a_request_leaves_the_inbox_once_the_series_has_gone_on(scene):
    ask(scene.phone, "post", scene.id, "/claims", seat=scene.seat_of(scene.lola))
    finish(scene.id)
    assert "asks for a seat" in inbox_of(scene.ana)
    again(scene.id, scene.ana, scene.boris, scene.lola)
    assert "asks for a seat" not in inbox_of(scene.ana)


def test_the_next_table_offers_no_new_seat_to_someone_who_waits_for_their_own(scene):
    finish(scene.id)
    page = f"/m/{again(scene.id, scene.ana)}/"
    ask(scene.phone, "post", scene.id, "/claims", seat=scene.seat_of(scene.lola))
    assert 'id="join"' not in scene.phone.get(page).text
    ask(scene.ana, "post", scene.id, f"/claims/{scene.phone.user.username}", agree=True)
    assert 'id="join"' in scene.phone.get(page).text


def test_a_rematch_asks_a_stranger_which_guest_they_are(scene):
    seat = scene.seat_of(scene.lola)
    finish(scene.id)
    page = f"/m/{again(scene.id, scene.ana)}/"
    for stranger in (Visitor(), scene.phone):
        assert f'value="/m/{scene.id}/#claim-{seat}">I am Lola<' in stranger.get(page).text
        assert "I am boris" not in stranger.get(page).text  # a member signs in instead
    assert "I am Lola" not in scene.boris.get(page).text

    again(scene.id, scene.lola)
    assert f'value="{page}#claim-1">I am Lola<' in scene.phone.get(page).text


def test_a_score_counts_up_to_its_match_and_a_rematch_shows_those_who_are_missing(scene):
    def score(match_id):
        return standings.score_line(store.read(match_id).match)

    finish(scene.id)
    second = again(scene.id, scene.ana)
    after_one = score(scene.id)
    assert "Lola" in score(second)
    assert score(second) == after_one.replace("Match 1", "Match 2")

    again(scene.id, scene.boris, scene.lola)
    finish(second)
    assert score(scene.id) == after_one
    assert score(second) != after_one.replace("Match 1", "Match 2")
