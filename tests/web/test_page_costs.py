"""What the main pages ask of the database, and that their cached parts never outlive the truth."""

import pytest

from games.matches.voiding import void_match
from games.membership.deletion import delete_account
from games.worker.ranked import count_voids
from tests.ladders.results import FOUR, start_rated
from tests.play import person, play_until, start_match

QUERIES = {
    "/": 19,
    "/m/{}/": 9,
    "/ladders/president/": 10,
    "/players/ana/": 17,
    "/archive/": 7,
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
