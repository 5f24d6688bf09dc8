from functools import partial

import pytest
from django.utils import timezone

from games.matches import leaving
from games.matches.commands import perform
from games.matches.models import Match, Status
from tests.play import person, start_match
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("time")


def ended(game, *names, **plan):
    table = start_match(game, [person(name) for name in names], **plan)
    return perform(table.match.pk, partial(leaving.resign, user=person(names[0]))).match


def listed(address, visitor=None):
    rows = "to_watch" if address == "/play/" else "page_obj"
    return list((visitor or Visitor()).get(address).context[rows])


def test_the_archive_is_filtered_by_player_game_rated_and_date(time):
    first = ended("president", "ana", "Борис")
    time.passes(days=1)
    second = ended("drunkard", "ana", "eva", rated=True, turn_seconds=30)
    time.passes(days=1)
    third = ended("drunkard", "eva", "Борис")
    ended("drunkard", "ana", "eva", private=True)
    start_match()
    for query, expected in {
        "": [third, second, first],
        "player=борис": [third, first],
        "game=president": [first],
        "rated=yes": [second],
        "rated=no&game=drunkard&player=eva": [third],
        "since=2027-02-02": [third, second],
        "since=2027-02-02&until=2027-02-02": [second],
    }.items():
        assert listed(f"/archive/?{query}") == expected, query


def test_the_archive_ends_at_its_latest_3000_matches_and_a_filter_reaches_older_ones(time):
    oldest = ended("president", "ana", "eva")
    time.passes(days=1)
    later = {"game": "drunkard", "size": 2, "status": Status.FINISHED, "ended_at": timezone.now()}
    Match.objects.bulk_create(Match(**later) for _ in range(3000))
    last_page = Visitor().get("/archive/?page=101").context["page_obj"]
    assert (last_page.number, last_page.paginator.count) == (100, 3000)
    assert oldest not in last_page
    assert listed("/archive/?until=2027-02-01") == listed("/archive/?player=ana") == [oldest]


def test_days_are_those_of_the_readers_time_zone():
    match, reader = ended("drunkard", "ana", "eva"), person("juan")
    reader.time_zone = "Pacific/Kiritimati"  # where noon in Greenwich is the next day
    reader.save()
    assert listed("/archive/?since=2027-02-02", Visitor("juan")) == [match]
    assert listed("/archive/?since=2027-02-02") == []
    # A first visit does not know the device's zone, so the rows keep to that of the filter.
    page = Visitor().get("/archive/?since=2027-02-01").text
    assert "Days and times are in UTC" in page
    assert "data-local" not in page


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("player=nobody", "No player has that name"),
        ("game=chess", "Select a valid choice"),
        ("until=9999-12-31", "Enter a valid date"),
        ("since=2027-02-02&until=2027-02-01", "The last day comes before the first"),
    ],
)
def test_a_bad_filter_is_explained_and_lists_nothing(query, message):
    ended("drunkard", "ana", "eva")
    response = Visitor().get(f"/archive/?{query}&page=x")
    assert message in response.text
    assert not response.context["page_obj"]


def test_the_play_page_lists_public_matches_in_play_with_live_ones_first(time):
    live = start_match(turn_seconds=600).match
    time.passes(seconds=1)
    slow = start_match(turn_seconds=86400).match
    start_match(private=True), start_match(seats=3), ended("drunkard", "ana", "eva")
    alone = start_match(people=1, bots=["easy"], turn_seconds=30).match
    assert listed("/play/") == [live, slow, alone]


def test_a_list_costs_the_same_queries_however_long(django_assert_max_num_queries):
    for _ in range(5):
        ended("drunkard", "ana", "eva"), start_match()
    for address, queries in (("/archive/", 4), ("/play/", 7)):
        with django_assert_max_num_queries(queries):  # one is for the site's name
            assert len(listed(address)) == 5
