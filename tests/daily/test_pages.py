"""What the daily pages tell a player, a friend with a link, and a visitor."""

import re
from operator import call

import pytest
from django.utils import translation

from games.daily import entering, house
from games.daily.models import Attempt, Entrant
from games.matches import leaving
from games.site import figures
from tests.daily.boards import begin, board, finish, own_seat, resign, work
from tests.play import act, person
from tests.visitor import Visitor

DAY = "/daily/2027-02-01/"


def percentages(page):
    return set(re.findall(r"[0-9.]+%", re.sub("<[^>]*>", " ", page.text)))


@pytest.mark.parametrize(
    ("language", "value", "written"),
    [("en", 31.25, "31.3%"), ("en", 50.0, "50%"), ("en", 0, "0%"), ("ru", 100 / 6, "16,7%")],
)
def test_a_percentage_is_written_in_one_way(language, value, written):
    with translation.override(language):
        assert figures.percent(value) == written


def test_a_day_has_one_figure_in_its_standings_its_calendar_and_its_text_to_share(day, time):
    finish("ana")
    time.passes(days=1)
    work()
    Entrant.objects.update(percent=31.25)
    assert percentages(Visitor("ana").get(DAY)) == {"50%", "31.3%"}  # the board's, and the day's


def test_playing_again_leaves_the_ranked_result_on_show(day, time):
    finish("ana"), resign("boris")
    time.passes(days=1)
    work()
    ana, again = Visitor("ana"), entering.play(person("ana"), day.boards.get(number=1))
    page = ana.get(f"{DAY}1/").text
    assert "and 100% against the field" in page
    assert "Go on with board 1" in page
    act(again, own_seat(again), leaving.resign)
    page = ana.get(f"{DAY}1/").text
    assert "and 100% against the field" in page
    assert "Played again, unranked: place 4, which would have scored 25%" in page
    assert percentages(ana.get(DAY)) == {"100%", "16.7%", "0%"}  # her board and day, and his day
    assert ana.api("get", "/daily/2027-02-01/boards").json()["boards"][0]["match"] == again.match.pk


@pytest.mark.parametrize("page", ["", "replay/"])
@pytest.mark.parametrize(("name", "button"), [("zoe", "Play board 2"), (None, "Sign in to play")])
def test_a_link_to_a_friends_board_offers_that_board(day, page, name, button):
    link = finish("ana", 2).match.get_absolute_url() + page
    answer = Visitor(name).get(link, follow=True)
    assert answer.redirect_chain == [(f"{DAY}2/", 302)]
    assert button in answer.text
    assert "/players/ana/" not in answer.text


def test_a_board_cut_off_at_midnight_says_so(day, time):
    match = begin("ana").match
    time.passes(hours=12)
    work()
    result = Visitor("ana").api("get", f"/matches/{match.pk}/result").json()
    assert result["reasons"][1:] == [
        "The day closed before this board was finished, so it counts as last."
    ]
    assert [each["left"] for each in result["seats"] if each["left"]] == ["Left unfinished"]


def test_my_data_counts_only_the_records_that_it_gives(day, time):
    finish("ana")
    page = Visitor("ana").get("/settings/data/").text
    assert "Download my matches" not in page
    assert "The record of 1 board of today" in page
    time.passes(hours=12)
    assert "The record of your 1 finished match" in Visitor("ana").get("/settings/data/").text


@pytest.mark.parametrize("guests", [True, False])
def test_a_visitor_plays_a_closed_day_at_once_where_guests_are_welcome(day, time, settings, guests):
    settings.GUESTS = guests
    assert Visitor().post(f"{DAY}1/play/").url == f"/accounts/login/?next={DAY}1/"
    time.passes(days=1)
    work()
    assert ("Sign in to play" in Visitor().get(DAY).text) != guests
    assert Visitor().post(f"{DAY}1/play/").url.startswith("/m/") == guests
    assert Attempt.objects.filter(user__is_guest=True, ranked=False).count() == guests


def test_the_house_keeps_its_name_in_a_replay_which_leads_back_to_the_board(day):
    house.enter(board(), "plain", call)
    theirs = Attempt.objects.get().match
    resign("ana")
    page = Visitor("ana").get(f"/m/{theirs.pk}/replay/").text
    assert "As House bot saw it" in page
    assert "Bot 0" not in page
    assert f' href="{DAY}1/">Results of board 1</a>' in page
