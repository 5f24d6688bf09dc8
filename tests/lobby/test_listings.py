from functools import partial

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Block, User
from games.lobby import queue, seating
from games.lobby.models import Pace
from games.lobby.views import home
from games.matches.commands import perform
from games.players import vacation
from tests.play import person, plain_turn, play_until, start_match

HTMX = {"HX-Request": "true"}


def waiting_for(user, **plan):
    """A match against a bot, in which it is the turn of `user`."""
    table = start_match("drunkard", [user], ["plain"], **plan)
    return play_until(table, lambda table: table.seat_of(user.pk) in table.progress.turns)


def open_table(host, **plan):
    return start_match(people=[person(host)], seats=4, **plan)


def finished(user):
    return play_until(start_match("drunkard", [user], ["plain"], options={"max_battles": 1}))


def in_lobby(client):
    return list(client.get("/play/").context["page_obj"])


def test_the_front_page_names_both_games_in_their_own_languages(db, client):
    page = client.get("/").text
    assert all(name in page for name in ("President", "Presidente", "Drunkard", "Пьяница"))


def test_home_leads_with_the_most_urgent_turn(ana, client):
    _unhurried, later, soon = (waiting_for(ana, turn_seconds=s) for s in (None, 86400, 3600))
    waiting = open_table("ana")
    page = client.get("/").text
    in_order = [soon.match.pk, later.match.pk, "Play friends", waiting.match.pk]
    assert sorted(in_order, key=page.index) == in_order


def test_home_counts_the_turns_that_it_has_no_room_for(ana, client, monkeypatch):
    monkeypatch.setattr(home, "TURNS_AT_HOME", 1)
    waiting_for(ana)
    assert ">All " not in client.get("/").text
    waiting_for(ana)
    assert ">All 2</a>" in client.get("/").text


def test_home_shows_a_place_in_a_correspondence_queue(ana, client):
    queue.enter(ana, "president", Pace.LIVE)
    assert "You are in the queue." not in client.get("/").text
    queue.enter(ana, "drunkard", Pace.CORRESPONDENCE)
    assert "You are in the queue." in client.get("/").text


@pytest.mark.parametrize("path", ["/", "/matches/mine/"])
def test_a_list_of_turns_warns_that_a_move_ends_a_vacation(ana, client, path):
    assert "ends it early" not in client.get(path).text
    vacation.start(ana, 3)
    assert "ends it early" in client.get(path).text


@pytest.mark.parametrize("path", ["/", "/play/", "/rules/drunkard/", "/accounts/email/", "/no/"])
def test_every_header_counts_the_turns_that_wait(ana, client, path):
    waiting_for(ana)
    waiting_for(ana)
    plain_turn(start_match("drunkard", [person("boris")], ["plain"]))
    assert '/next/">Your turn <b>2</b>' in client.get(path).text


def test_next_match_goes_by_urgency_and_then_home(ana, client):
    assert client.get("/matches/next/").url == "/"
    later, soon = (waiting_for(ana, turn_seconds=s).match for s in (86400, 3600))
    assert client.get("/matches/next/").url == soon.get_absolute_url()
    assert client.get("/matches/next/", {"after": soon.pk}).url == later.get_absolute_url()


def test_the_lobby_lists_only_public_tables_that_can_still_be_joined(time, client):
    open_table("ana")
    time.passes(hours=2)
    open_table("boris", private=True)
    start_match()
    listed = open_table("carmen", options={"pack": 48})
    assert in_lobby(client) == [listed.match]
    assert "Pack: 48 cards" in client.get("/play/").text


def test_a_block_hides_a_table_in_both_directions(ana, client):
    Block.objects.create(by=ana, blocked=person("boris"))
    Block.objects.create(by=person("carmen"), blocked=ana)
    open_table("boris")
    start_match(people=[person("dasha"), person("carmen")], seats=4)
    friendly = open_table("dasha", bots=["easy"])
    assert in_lobby(client) == [friendly.match]
    assert len(in_lobby(Client())) == 3


def test_a_table_is_hidden_from_someone_whom_its_host_removed(ana, client):
    table = start_match(people=[person("boris"), ana], seats=4)
    assert in_lobby(client) == [table.match]
    perform(table.match.pk, partial(seating.remove_player, host=person("boris"), name="ana"))
    assert in_lobby(client) == []


def test_a_program_is_labelled_in_the_lobby(time, client):
    open_table("boris")
    assert ">bot<" not in client.get("/play/").text
    User.objects.update(is_bot=True)
    assert ">bot<" in client.get("/play/").text


@pytest.mark.parametrize("path", ["/", "/play/"])
def test_a_refresh_sends_its_part_only_when_it_has_changed(ana, client, path):
    headers = {**HTMX, "Shown-Digest": client.get(path).context["digest"]}
    assert client.get(path, headers=headers).status_code == 204
    table = open_table("ana")
    part = client.get(path, headers=headers).text
    assert table.match.pk in part
    assert "<html" not in part


def test_a_home_page_whose_session_has_ended_reloads(db, client):
    assert client.get("/", headers=HTMX)["HX-Refresh"] == "true"


def test_my_matches_keeps_the_present_and_the_past_apart(ana, client):
    def shown(**query):
        return [seat.match for seat in client.get("/matches/mine/", query).context["page_obj"]]

    waiting, playing, over = open_table("ana"), waiting_for(ana), finished(ana)
    left = start_match(people=3)
    perform(left.match.pk, partial(seating.leave, user=ana))
    open_table("boris")
    assert shown() == [playing.match, waiting.match]
    assert shown(show="past") == [left.match, over.match]


def test_a_long_list_has_pages_and_a_bad_page_number_is_forgiven(ana, client, monkeypatch):
    monkeypatch.setattr(home, "ROWS_A_PAGE", 1)
    finished(ana)
    finished(ana)
    page = client.get("/matches/mine/", {"show": "past", "page": "x"}).text
    assert 'href="?show=past&amp;page=2"' in page


@pytest.mark.parametrize("path", ["/", "/play/", "/matches/mine/", "/matches/mine/?show=past"])
def test_queries_do_not_grow_with_a_list(ana, client, path):
    def queries_after_meeting(*names):
        for name in names:
            start_match(people=[person(name), ana], seats=4, bots=["easy"])
            waiting_for(ana)
            finished(ana)
        client.get(path)  # the day's first visit opens its deals
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        return len(queries)

    assert queries_after_meeting("boris") == queries_after_meeting("carmen", "dasha")


def test_my_matches_names_the_clock_and_an_opponents_vacation(ana, client, time):
    start_match(people=[ana, person("boris")], turn_seconds=4 * 3600, night_pause=True)
    page = client.get("/matches/mine/").text
    assert "4 hours a turn, paused at night" in page
    assert "is away" not in page
    vacation.start(person("boris"), days=3)
    assert "boris is away until 4 February" in client.get("/matches/mine/").text
