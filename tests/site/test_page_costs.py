"""What the main pages ask of the database, and that their cached parts never outlive the truth."""

import re
from contextlib import nullcontext
from datetime import timedelta
from itertools import product

import pytest
from django.conf import settings
from django.db import connection
from django.db.models import F
from django.template.loader import render_to_string
from django.test import override_settings
from django.utils import translation

from accounts.models import User
from games.ladders.jobs import count_voids
from games.loadtest import history, stock
from games.matches import store
from games.matches.models import Match, Seat
from games.moderation.voiding import void_match
from games.notifications import inbox
from games.notifications.models import Notice
from games.players.deletion import delete_account
from tests.ladders.results import FOUR, start_rated
from tests.play import person, play_until, start_match

# The count of unread notices takes one query, and a second while there are any.
# What a player without a rank still needs takes one on the ladder and on the profile.
# One's own profile takes three for the progress.
QUERIES = {
    "/": 24,
    "/m/{}/": 8,
    "/ladders/president/": 12,
    "/players/ana/": 22,
    "/archive/": 8,
}
NO_FRAGMENTS = settings.CACHES | {
    "template_fragments": {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}
}


@pytest.fixture
def players(time, client):
    people = [person(name) for name in FOUR]
    client.force_login(people[0])
    return people


@pytest.mark.parametrize("page", QUERIES)
def test_a_page_keeps_to_its_number_of_queries(players, client, django_assert_num_queries, page):
    for _ in range(2):
        play_until(start_rated(*FOUR))
        table = start_match("president", people=players, turn_seconds=86400)
    address = page.format(table.match.pk)
    client.get(address)
    with django_assert_num_queries(QUERIES[page]):
        assert client.get(address).status_code == 200


@pytest.mark.parametrize("page", ["/archive/", "/players/ana/", "/ladders/president/"])
def test_a_deletion_and_a_void_show_at_once(players, client, page):
    match = play_until(start_rated(*FOUR)).match
    assert "boris" in client.get(page).text
    delete_account(players[1])
    assert "boris" not in client.get(page).text
    void_match(match)
    count_voids()
    after = client.get(page).text
    assert "The result is void" in after or "carmen" not in after
    assert "Posts in the last" not in after


@pytest.mark.parametrize("page", QUERIES)
def test_no_cached_part_is_shown_to_whom_or_when_it_does_not_fit(players, client, page):
    """Each reader, after each change, gets the page that an empty cache gives."""
    play_until(start_rated(*FOUR))
    table = start_match("president", people=players, turn_seconds=86400)
    other = start_match("drunkard", people=players, turn_seconds=30, private=True)
    addresses = dict.fromkeys(page.format(each.match.pk) for each in (table, other))
    User.objects.filter(pk=players[1].pk).update(language="ru", is_staff=True)
    User.objects.filter(pk=players[2].pk).update(is_guest=True, time_zone="Asia/Tokyo")

    def pages(*, afresh):
        for reader in [*players, None]:
            client.force_login(reader) if reader else client.logout()
            for address in addresses:
                with override_settings(CACHES=NO_FRAGMENTS) if afresh else nullcontext():
                    yield re.sub(r'value="(\w{64}|\w{32})"', "", client.get(address).text)

    changes = [
        lambda: None,
        lambda: Seat.objects.update(deadline=F("deadline") + timedelta(hours=1)),  # an outage
        lambda: User.objects.filter(pk=players[3].pk).update(username="renamed"),
        lambda: play_until(table),
    ]
    for change in changes:
        change()
        Notice.objects.update(read=True)  # as opening a table would, between the two readings
        assert list(pages(afresh=False)) == list(pages(afresh=True))


def test_a_page_written_with_no_request_is_in_its_own_language():
    for language, play in (("en", "Play"), ("ru", "Играть")):
        with translation.override(language):
            page = render_to_string("500.html")
        assert f"i18n/{language}.js" in page
        assert f">{play}</a>" in page


def test_a_state_of_another_release_is_replayed_once_for_all_readers(db, django_assert_num_queries):
    table = play_until(start_rated(*FOUR))
    Match.objects.update(state='{"shape":"earlier"}')
    for queries in (3, 2):
        with django_assert_num_queries(queries):
            assert store.read(table.match.pk).progress == table.progress


def steps_of(act):
    """Of SQLite's virtual machine. Unlike a time, the count is the same at every run."""
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    try:
        act()
    finally:
        connection.connection.set_progress_handler(None, 1)
    return len(steps)


def steps_for(client, address):
    def visit():
        assert client.get(address).status_code == 200

    visit()  # which fills the caches
    return steps_of(visit)


only_on_sqlite = pytest.mark.skipif(
    connection.vendor != "sqlite", reason="it counts SQLite's steps"
)


@only_on_sqlite
def test_counting_the_notices_of_many_does_not_walk_through_the_matches_in_play(db):
    stock.tables(1)
    unread = inbox.unread_of(range(200))
    before, others = steps_of(unread.count), 300
    Match.objects.bulk_create(
        Match(game="president", size=4, status="playing") for _ in range(others)
    )
    assert unread.count() == 4
    assert steps_of(unread.count) < before + others


@only_on_sqlite
@pytest.mark.parametrize(
    ("page", "private"),
    [
        *product(["/", "/players/ana/", "/archive/?player=ana"], [False, True]),
        ("/archive/", True),
        ("/api/v1/matches?status=finished", True),
    ],
)
def test_a_page_does_not_walk_through_the_matches_of_strangers(players, client, page, private):
    """Every daily board is a private match, so most of the latest matches may be."""
    match = play_until(start_rated(*FOUR)).match
    before, copies = steps_for(client, page), 300
    history.copy(match, range(copies))
    later = match.ended_at + timedelta(hours=1)
    Match.objects.exclude(pk=match.pk).update(private=private, ended_at=later)
    assert steps_for(client, page) < before + copies
