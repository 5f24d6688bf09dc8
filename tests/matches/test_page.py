import json

import pytest

from games.matches.models import Seat
from tests.play import in_exchange, person, play_until, start_match

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("match_id", ["nosuchmatch1", "%00", "ñ-"])
def test_an_unknown_match_is_not_found(client, match_id):
    assert client.get(f"/m/{match_id}/").status_code == 404


@pytest.mark.parametrize("viewer", ["ana", "a stranger", None])
def test_the_page_holds_no_card_of_another_hand_and_no_secret(client, viewer):
    table = start_match(people=4)
    user = viewer and person(viewer.replace(" ", "_"))
    if user:
        client.force_login(user)
    seat = table.seat_of(user and user.pk)
    address = table.match.get_absolute_url()

    page = client.get(address).text

    shown = {card for card in table.position.pack if json.dumps(card) in page}
    assert shown == set(table.position.view(seat)["hand"] or ())
    assert table.match.secret not in page
    assert table.match.commitment in page

    play_until(table, in_exchange)
    setup, route = client.get(address).context["setup"], f"/api/v1/matches/{table.match.pk}"
    assert setup["view"] == client.get(route).json()
    assert setup["events"] == client.get(f"{route}/events").json()["events"] != []


def test_the_page_is_never_cached_and_knows_how_far_its_player_has_looked(client):
    table = start_match()
    Seat.objects.filter(user=person("ana")).update(seen_seq=1)
    client.force_login(person("ana"))

    response = client.get(table.match.get_absolute_url())

    assert response.context["setup"]["seenSeq"] == 1
    assert "no-store" in response["Cache-Control"]


def test_a_signed_out_friend_sees_the_house_rules_and_a_way_back_after_signing_up(client):
    table = start_match("drunkard", people=1, seats=2, private=True, options={"pack": 54})

    page = client.get(table.match.get_absolute_url()).text

    assert "Pack: 54 cards, with jokers" in page
    assert f"/accounts/signup/?next=%2Fm%2F{table.match.pk}%2F" in page


@pytest.mark.parametrize(("rated", "fewest"), [(False, 2), (True, 3)])
def test_starting_short_is_offered_only_when_it_would_be_allowed(client, rated, fewest):
    table = start_match(people=2, seats=5, rated=rated, turn_seconds=60)

    assert client.get(table.match.get_absolute_url()).context["setup"]["fewestSeats"] == fewest
