"""No hidden card and no shuffle secret reaches the wrong viewer, by any door."""

import re

import pytest
from django.test import Client

from games.matches import pushes
from games.matches.commands import perform
from games.matches.table import Table
from tests.play import fresh, in_exchange, logged, person, plain_turn, play_until, start_match

pytestmark = pytest.mark.django_db


def cards_in(text, table):
    quoted_words = re.findall(r"""(?:["']|&quot;|card-)(\w{2,3})(?=["']|&quot;)""", text)
    return set(quoted_words) & set(table.position.pack)


def doors(table, user):
    """Everything that this viewer can get the site to say about the match."""
    client, match_id = Client(), table.match.pk
    if user:
        client.force_login(user)
    api, page = f"/api/v1/matches/{match_id}", table.match.get_absolute_url()
    for path in (api, f"{api}/events", f"{api}/record", "/api/v1/me/turns", page, f"{page}replay/"):
        yield path, client.get(path).content.decode()
    for path in (f"{page}screen/", f"{page}series/", f"{api}/series", f"{api}/claims"):
        yield path, client.get(path, follow=True).content.decode()
    for kind in ("pass", "flip"):
        body = {"seq": 0, "type": kind}
        yield "error", client.post(f"{api}/moves", body, "application/json").content.decode()
    viewer = pushes.Viewer(user and user.pk)
    yield "push", "".join(viewer.frame_in(pushes.of(table)))
    yield "reconnect", "".join(viewer.frame_in(pushes.since(fresh(table), 0, viewer)))


def assert_sees_only(table, user, known):
    seen = set()
    for door, text in doors(table, user):
        assert table.match.secret not in text, door
        assert cards_in(text, table) <= known, door
        seen |= cards_in(text, table)
    assert seen == known


def test_in_a_first_hand_a_viewer_knows_their_own_cards_and_those_played():
    table = plain_turn(plain_turn(start_match(people=4)))
    [deal] = logged(table, "deal")
    played = {card for event in logged(table, "play") for card in event["cards"]}
    for seat, hand in zip(table.seats, deal["cards"], strict=True):
        assert_sees_only(table, seat.user, played | set(hand))
    for spectator in (None, person("juan")):
        assert_sees_only(table, spectator, played)


def test_an_exchange_shows_its_cards_to_its_pair_alone():
    table = plain_turn(plain_turn(play_until(start_match(people=5), in_exchange)))
    deal, transfers = logged(table, "deal")[-1], logged(table, "tribute") + logged(table, "give")
    for number, seat in enumerate(table.seats):
        moved = {c for t in transfers if number in (t["seat"], t["to"]) for c in t["cards"]}
        [frame] = pushes.since(table, deal["seq"] - 1, pushes.Viewer(seat.user_id))[
            "frames"
        ].values()
        assert cards_in("".join(frame), table) == moved | set(deal["cards"][number])
    [frame] = pushes.since(table, deal["seq"] - 1, pushes.Viewer(None))["frames"].values()
    assert cards_in("".join(frame), table) == set()


def test_in_drunkard_nobody_knows_a_pile_or_a_card_face_down():
    def face_down_cards_lie_there(table):
        return any(lay.down for lay in table.position.table) or table.position.battles > 8

    table = start_match("drunkard")
    while not any(lay.down for lay in table.position.table):
        table = play_until(start_match("drunkard"), face_down_cards_lie_there)
    shown = {event["card"] for event in logged(table, "flip")}
    shown |= {card for event in logged(table, "battle") for card in event["taken"]}
    for user in (*table.users, None):
        assert_sees_only(table, user, shown)


def test_a_cancelled_match_keeps_its_secrets():
    table = perform(start_match().match.pk, Table.cancel)
    assert_sees_only(table, None, set())
