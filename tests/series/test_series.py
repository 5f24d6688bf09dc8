"""A match and its rematches: one link, one score, and who plays next."""

from collections import Counter
from functools import partial
from urllib.parse import urlsplit

import pytest
from django.core.management import CommandError, call_command

from accounts.models import Block
from games.clubs.models import Club
from games.matches import store
from games.matches.jobs import pass_on, visit_due_matches
from games.matches.models import Match
from games.moderation.models import Report
from games.players.deletion import delete_account
from games.series.models import Regular, Series
from games.series.rematches import rematch
from tests.mailbox import DAY, deliver, reader
from tests.play import at_once, person, start_match
from tests.series.family import again, ask, finish, guest, names_at, opened
from tests.visitor import Visitor


@pytest.fixture
def ana(time):
    return Visitor("ana")


@pytest.fixture
def boris(time):
    return Visitor("boris")


def current(visitor, match_id):
    return ask(visitor, "get", match_id, "/series")["current"]


def test_the_score_counts_guests_bots_and_house_rules(ana):
    lola, wins, points = guest("Lola"), Counter(), Counter()
    first = match = opened(ana, lola, seats=3, options={"hands": 2, "equal": "skips"})
    link = ask(lola, "get", first, "/series")["url"]
    ask(ana, "post", first, "/bots", level="plain")
    for number in (1, 2, 3):
        assert ask(ana, "get", match, "/series")["number"] == number
        table = finish(match)
        for seat, score in zip(table.seats, table.position.scores, strict=True):
            wins[seat.name] += seat.place == 1
            points[seat.name] += score
        match = again(match, lola, ana)

    series = ask(Visitor(), "get", first, "/series")
    assert (series["url"], series["number"], series["current"]) == (link, 1, match)
    rows = {
        each["name"]: (each["matches"], each["wins"], each["points"])
        for each in series["standings"]
    }
    assert rows == {name: (3, wins[name], points[name]) for name in ("ana", "Lola", "Bot 2")}
    assert Visitor().get(link).url == f"/m/{match}/"
    assert f"Lola\xa0{wins['Lola']}" in series["score"]
    assert series["score"].startswith("Match 4. Wins: ")
    assert series["score"] in lola.get(f"/m/{match}/").text
    assert link.partition("testserver")[2] in lola.get(f"/m/{first}/").text
    page = lola.get(f"/m/{first}/series/", follow=True).text
    assert page.count("/replay/") == 3
    assert "Posts held" in page
    call_command("verify", verbosity=0)


def test_an_older_match_leads_to_the_newest(ana, boris):
    finish(first := opened(ana, boris))
    finish(second := again(first, ana, boris))
    third = again(first, ana)
    assert ask(boris, "get", first)["rematch"] == third == again(second, boris)


def test_a_table_that_never_started_or_was_cancelled_takes_no_number(ana, boris, time):
    finish(first := opened(ana, boris))
    ask(ana, "post", again(first, ana), "/leave")
    assert current(ana, first) == first
    second = again(first, ana, boris)
    for player in (ana, boris):
        ask(player, "post", second, "/cancel")
    assert ask(ana, "get", again(second, ana, boris), "/series")["number"] == 2


@pytest.mark.parametrize("plan", [{"private": False}, {"rated": True, "turn_seconds": 60}])
def test_a_match_that_strangers_can_find_does_not_lead_them_on(plan, time):
    players = [Visitor(reader(name).username) for name in ("ana", "boris", "carmen")]
    finish(first := opened(*players, **plan))
    second, series = again(first, players[0]), Series.objects.get().pk
    for stranger in (Visitor(), Visitor("zoe")):
        pages = (f"/m/{first}/{page}" for page in ("", "series/", "screen/", "replay/"))
        routes = (f"/api/v1/matches/{first}{route}" for route in ("", "/series", "/result"))
        seen = "".join(stranger.get(each, follow=True).text for each in (*pages, *routes))
        assert second not in seen
        assert series not in seen
    ask(Visitor("zoe"), "put", first, "/series/me", 403)
    assert current(players[1], first) == second
    assert ask(Visitor(), "get", first, "/series", key=series)["current"] == second


def test_a_clubs_series_is_for_its_members(ana, boris):
    club = ana.api("post", "/clubs", name="Peña", entry="open").json()["id"]
    boris.api("post", f"/clubs/{club}/join")
    link = ask(ana, "get", opened(ana, boris, club=club), "/series")["url"]
    assert [each.get(f"{link}standings/").status_code for each in (boris, Visitor("zoe"))] == [
        200,
        404,
    ]
    assert Visitor().get(link).status_code == 404
    assert Club.objects.get().matches.count() == 1


def test_one_sits_a_match_out_and_a_newcomer_joins(ana, boris):
    carmen, dasha = Visitor("carmen"), Visitor("dasha")
    first = opened(ana, boris, carmen)
    ask(carmen, "put", first, "/series/me", next="skip")
    finish(first)
    second = again(first, ana, boris)
    assert names_at(second) == ["ana", "boris"]
    assert "being played" in ask(carmen, "post", first, "/rematch", 409)["error"]["message"]

    assert ask(dasha, "put", second, "/series/me")["expected"][2:] == ["carmen", "dasha"]
    finish(second)
    third = again(
        second,
        ana,
        boris,
    )
    for player in (carmen, dasha):
        ask(player, "post", third, "/join")
    assert store.read(third).in_play
    played = {
        each["name"]: each["matches"] for each in ask(ana, "get", third, "/series")["standings"]
    }
    assert played == {"ana": 2, "boris": 2, "carmen": 1, "dasha": 0}


def test_an_open_table_makes_room_and_stops_waiting(ana, boris):
    carmen, dasha = Visitor("carmen"), Visitor("dasha")
    finish(first := opened(ana, boris, carmen))
    second = again(first, ana, boris)
    ask(dasha, "put", first, "/series/me")
    assert ask(dasha, "post", second, "/join")["status"] == "open"
    ask(carmen, "put", first, "/series/me", next="leave")
    assert store.read(second).in_play
    assert names_at(second) == ["ana", "boris", "dasha"]


def test_someone_blocked_cannot_ask_in_and_a_player_can_leave_a_newcomer_out(ana, boris):
    first = opened(ana, boris)
    Block.objects.create(by=person("ana"), blocked=person("zoe"))
    ask(Visitor("zoe"), "put", first, "/series/me", 403)
    ask(Visitor("eva"), "put", first, "/series/me")
    ask(Visitor("eva"), "delete", first, "/series/players/ana", 403)
    ask(boris, "delete", first, "/series/players/ana", 403)
    assert sorted(ask(boris, "delete", first, "/series/players/eva")["expected"]) == [
        "ana",
        "boris",
    ]


def test_the_rules_and_the_clock_change_between_matches(ana, boris):
    first = opened(ana, boris, turn_seconds=DAY, bank_seconds=2 * DAY)
    ask(ana, "post", first, "/rematch", 409, turn_seconds=60)
    finish(first)
    same = again(first, ana)
    ask(boris, "post", first, "/rematch", 403, turn_seconds=60)
    view = ask(ana, "post", first, "/rematch", turn_seconds=60, options={"revolution": True})
    assert (view["turn_seconds"], view["bank_seconds"], view["options"]["revolution"]) == (
        60,
        None,
        True,
    )
    assert store.read(same).match.status == "cancelled"
    assert again(first, boris) == view["id"] == current(ana, same)


def test_the_form_for_the_next_table_starts_from_the_last(ana, boris):
    finish(first := opened(ana, boris, turn_seconds=DAY))
    form = f"/s/{ask(ana, 'get', first, '/series')['url'].split('/')[-2]}/next/"
    assert f'value="{DAY}" selected' in ana.get(form).text
    chosen = {"seats": 3, "bots": 1, "turn_seconds": 60}
    assert "Only a player of this series" in Visitor("zoe").press(form, **chosen)
    assert ana.post(form, chosen).url == f"/m/{current(ana, first)}/"
    assert store.read(current(ana, first)).match.private


def deal_in(match_id, *players):
    for player in players:
        ask(player, "put", match_id, "/series/me", automatic=True)


def test_the_next_match_starts_by_itself_once_everyone_has_chosen_so(ana, boris):
    deal_in(first := opened(ana, boris, turn_seconds=DAY), ana)
    finish(first)
    assert current(ana, first) == first
    deal_in(second := again(first, ana, boris), boris)
    finish(second)
    assert store.read(third := current(ana, first)).in_play
    assert (third != second, names_at(third)) == (True, ["ana", "boris"])


def test_a_live_table_that_opens_by_itself_waits_for_its_players(ana, boris):
    deal_in(first := opened(ana, boris, turn_seconds=30), ana, boris)
    finish(first)
    assert sorted(ask(ana, "get", current(ana, first))["awaited"]) == ["ana", "boris"]
    assert store.read(again(first, ana, boris)).in_play


def test_it_stops_starting_when_nobody_plays(ana, boris, time):
    deal_in(first := opened(ana, boris, turn_seconds=DAY), ana, boris)
    while store.read(first).in_play:
        time.passes(days=1, seconds=1)
        visit_due_matches()
    pass_on()
    assert current(ana, first) == first
    finish(second := again(first, ana, boris))
    assert current(ana, first) == second


def test_a_letter_gives_the_score(time, mailoutbox):
    players = [Visitor(reader(name).username) for name in ("ana", "boris")]
    finish(first := opened(*players, turn_seconds=DAY))
    finish(again(first, *players))
    time.passes(minutes=1)
    deliver()
    assert any("Match 2. Wins: " in letter.body for letter in mailoutbox)


def test_a_name_stays_text_can_be_reported_and_goes_with_its_author(ana, boris):
    first = opened(ana, boris)
    ask(Visitor("zoe"), "put", first, "/series", 403, name="Mine")
    ask(ana, "put", first, "/series", 400, name="x" * 61)
    link = ask(ana, "put", first, "/series", name="<i>Los García</i>")["url"]
    for page in (f"{link}standings/", f"/m/{first}/", f"/m/{first}/screen/"):
        assert "&lt;i&gt;Los García" in boris.get(page).text
        assert "<i>Los" not in boris.get(page).text
    boris.api("post", f"/matches/{first}/series/report")
    assert Report.objects.values_list("reported__username", "quote").get() == (
        "ana",
        "<i>Los García</i>",
    )
    delete_account(person("ana"))
    assert Series.objects.get().name == ""


def test_verify_finds_a_series_that_plays_two_matches_at_once(ana, boris):
    first, other = opened(ana, boris), opened(ana, boris)
    current(ana, first)
    Match.objects.filter(pk=other).update(series=Series.objects.get(), series_order=1)
    with pytest.raises(CommandError, match="Differences: 1"):
        call_command("verify", verbosity=0)


@pytest.mark.django_db(transaction=True)
def test_those_who_ask_at_once_from_different_matches_meet_at_one_table():
    first = start_match(people=3, options={"hands": 1}).match.pk
    people = finish(first).users
    [second] = {
        each.match.pk for each in at_once(*(partial(rematch, user, first) for user in people))
    }
    finish(second)
    asked = (partial(rematch, *each) for each in zip(people, (first, second, first), strict=True))
    assert len({each.match.pk for each in at_once(*asked)}) == 1
    assert Series.objects.get().matches.count() == 3


def test_no_companion_comes_along_to_a_rated_match(time):
    ana, *others = (Visitor(reader(name).username) for name in ("ana", "boris", "carmen"))
    first = opened(ana, *others, seats=4, turn_seconds=60)
    ask(ana, "post", first, "/companions", name="Leo")
    finish(first)
    address = ask(ana, "get", first, "/series")["url"]
    ana.post(f"{address}next/", {"seats": 4, "bots": 0, "turn_seconds": 60, "rated": "on"})
    rated = again(first, *others)
    assert ask(ana, "get", rated)["rated"]
    assert set(names_at(rated)) == {"ana", "boris", "carmen"}


def test_a_blocked_visitor_cannot_enter_by_sitting_one_out(time):
    match, zoe = opened(Visitor("ana"), Visitor("boris")), Visitor("zoe")
    Block.objects.create(by=person("ana"), blocked=person("zoe"))
    ask(zoe, "put", match, "/series/me", 403, next="skip")


def test_a_series_goes_on_by_itself_without_a_deleted_player(time):
    ana, *others = map(Visitor, ("ana", "boris", "carmen"))
    first = opened(ana, *others, turn_seconds=DAY)
    for each in (ana, *others):
        ask(each, "put", first, "/series/me", automatic=True)
    delete_account(person("carmen"))
    finish(first)
    second = ask(ana, "get", ask(ana, "get", first, "/series")["current"])
    assert (second["status"], second["seats"]) == ("playing", 2)


def test_changing_the_rules_leaves_the_automatic_start_on(time):
    ana, boris = Visitor("ana"), Visitor("boris")
    finish(first := opened(ana, boris, turn_seconds=DAY))
    for each in (ana, boris):
        ask(each, "put", first, "/series/me", automatic=True)
    again(first, ana)
    ask(ana, "post", first, "/rematch", turn_seconds=2 * DAY)
    pass_on()
    assert Regular.objects.filter(automatic=True).count() == 2


def test_sitting_down_at_a_public_table_gives_no_way_into_its_series(time):
    ana, zoe = Visitor("ana"), Visitor("zoe")
    match = opened(ana, zoe, seats=3, private=False, turn_seconds=DAY)
    ask(ana, "put", match, "/series", name="Ours")
    key = Series.objects.get().pk
    assert key not in zoe.api("get", f"/matches/{match}/series").text
    assert key not in zoe.get(f"/m/{match}/").text
    code = ask(zoe, "post", match, "/screen-code")["code"]
    assert key not in zoe.post("/tv/", {"code": code}).url
    ask(zoe, "put", match, "/series", 403, name="Mine")


def test_the_home_page_leads_to_a_series_until_its_player_leaves(time):
    ana, boris = Visitor("ana"), Visitor("boris")
    finish(first := opened(ana, boris))
    address = ask(ana, "put", first, "/series", name="Sundays")["url"]
    assert f'href="{urlsplit(address).path}"' in boris.get("/").text
    ask(boris, "put", first, "/series/me", next="leave")
    assert "Sundays" not in boris.get("/").text


def test_the_form_for_the_next_match_saves_a_set_of_rules(time):
    ana = Visitor("ana")
    finish(first := opened(ana, Visitor("boris"), game="president", options={"hands": 1}))
    address = ask(ana, "get", first, "/series")["url"]
    rules = {"rules": "own", "option_twos": "low", "save_as": "Ours"}
    assert ana.post(f"{address}next/", {"seats": 2, "bots": 0, **rules}).status_code == 302
    assert person("ana").rule_sets.get().name == "Ours"
