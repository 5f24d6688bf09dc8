from collections import Counter

import pytest

from games.matches import log
from games.players import career
from games.rules.drunkard import DRUNKARD
from games.rules.president import PRESIDENT
from tests.ladders.results import FOUR, finish
from tests.play import person, play_until, start_match

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "posts", [["first", "middle", "last"], ["first", "second", "middle", "last_but_one", "last"]]
)
def test_posts_are_counted_from_every_hand_played(posts):
    table = play_until(start_match(people=len(posts)))
    orders = [event["order"] for event in log.events_of(table.match) if event["type"] == "score"]
    assert len(orders) >= 3
    for seat in table.seats:
        expected = Counter(posts[order.index(seat.number)] for order in orders)
        assert career.posts_reached(seat.user, PRESIDENT) == expected


def test_the_rating_history_starts_where_the_player_did():
    finish("ana", "boris", times=2)
    finish(*FOUR)
    assert [r for _, r in career.rating_history(person("boris"), DRUNKARD)] == [1500, 1499, 1498]


def test_head_to_head_counts_who_finished_above_whom_with_the_viewer_first():
    finish(*FOUR, times=2)
    finish("carmen", "boris", "ana", "eva")
    finish("boris", "ana")
    rivalries = career.rivalries(person("boris"), PRESIDENT, viewer_id=person("eva").pk)
    assert [(each.rival.username, each.met, each.above, each.below) for each in rivalries] == [
        ("eva", 1, 1, 0),
        ("ana", 3, 1, 2),
        ("carmen", 3, 2, 1),
        ("dasha", 2, 2, 0),
    ]


def test_a_profile_begins_with_the_game_that_is_played_most(client):
    finish("ana", "boris", times=2)
    finish(*FOUR)
    careers = client.get("/players/ana/").context["careers"]
    assert [each["game"] for each in careers] == [DRUNKARD, PRESIDENT]
