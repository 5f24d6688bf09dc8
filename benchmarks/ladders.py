"""The time of ladder pages with 100,000 rated players, against that with 1,000.

Both ladders, of all time and of the season, are filled in a throwaway database, with one line
of history for each player. Whole requests go through Django's test client, signed in as the
player who is last, so "jump to me" is the dearest one. A time is the best of several requests.
"""

import re
from collections import Counter
from html import unescape
from random import Random

from django.db import transaction
from django.test import Client
from django.utils import timezone

from benchmarks.in_process import (
    compare_sizes,
    insert_like,
    seconds_for,
    throwaway_database,
    throwaway_site,
)

SIZES = (1_000, 100_000)
REPEATS = 10
MOST_RATIO = 5
GAME = "president"


@transaction.atomic
def grow_to(size: int, random: Random) -> None:
    from accounts.models import User
    from games.ladders import listing
    from games.ladders.models import RatingChange, Section, Standing
    from games.ladders.rating import all_time_ladder, number_result
    from games.ladders.season import season_score
    from games.matches.models import Match

    now = timezone.now()
    names = [f"player-{number:05}" for number in range(User.objects.count(), size)]
    insert_like(User(), [{"username": name, "name_key": name} for name in names])
    match = Match.objects.create(game=GAME, size=4, ended_at=now)
    result = number_result(match, match.rules.start(4))
    all_time, standings, history = all_time_ladder(GAME), [], []
    for user_id in User.objects.filter(standings=None).values_list("pk", flat=True):
        rating, matches = round(random.gauss(1500, 170)), 5 + int(random.expovariate(0.05))
        points = season_score(round(matches * random.betavariate(5, 5) * 1000), matches)
        player = {"user_id": user_id, "mu": rating, "matches": matches, "played": matches}
        standings.append(player | {"ladder_id": all_time.pk, "score": rating})
        standings.append(player | {"ladder_id": result.season_id, "score": points})
        history.append({"user_id": user_id, "before": rating - 9, "after": rating})
    form = [[2, 667]] * 5
    like = Standing(section=Section.RANKED, sigma=100, form=form, last_played=now, established=True)
    insert_like(like, standings)
    insert_like(RatingChange(result=result, seat=0, place=2, at=now), history)
    listing.save_rungs(Counter(Standing.objects.values_list("ladder", "section", "score")))


def measure(size: int) -> dict[str, float]:
    from games.ladders.ranking import PAGE_SIZE, Ranking, find_ladder
    from games.ladders.season import Season

    client = Client(headers={"host": "localhost"})
    client.force_login(Ranking(find_ladder(GAME))[-1:][0].standing.user)
    ladder, last = f"/ladders/{GAME}/", size // PAGE_SIZE
    season = f"{ladder}{Season.at(timezone.now()).key}/"
    jump = re.search(r'href="([^"]+)#me"', client.get(ladder).text)
    assert jump
    pages = {  # an address, and something that its answer must hold
        "first page": (ladder, 'id="rank-50"'),
        "middle page": (f"{ladder}?page={last // 2}", f'id="rank-{size // 2}"'),
        "last page": (f"{ladder}?page={last}", f'id="rank-{size}"'),
        "jump to me": (ladder + unescape(jump[1]), 'id="me"'),
        "season, middle page": (f"{season}?page={last // 2}", f'id="rank-{size // 2}"'),
        "season, last page": (f"{season}?page={last}", f'id="rank-{size}"'),
        "search, one name": (f"{ladder}?q=player-00777", "/players/player-00777/"),
        "search, every name": (f"{ladder}?q=player", 'id="rank-50"'),
        "API, first page": (f"/api/v1/ladders/{GAME}", '"next": 2'),
        "API, last page": (f"/api/v1/ladders/{GAME}?page={last}", f'"rank": {size}'),
    }

    return {
        name: min(seconds_for(client, *page) for _ in range(REPEATS))
        for name, page in pages.items()
    }


if __name__ == "__main__":
    with throwaway_site(), throwaway_database():
        compare_sizes(SIZES, grow_to, measure, MOST_RATIO)
