"""The time of the home page and the list of friends with 10,000 accounts, against 1,000.

In a throwaway database each account follows five others, and one in twenty is online. The viewer
follows thirty. Requests go through Django's test client; a time is the least CPU time of several.
"""

from random import Random

from django.db import transaction
from django.test import Client

from benchmarks.in_process import (
    compare_sizes,
    insert_like,
    seconds_for,
    throwaway_database,
    throwaway_site,
)

SIZES = (1_000, 10_000)
REPEATS = 20
MOST_RATIO = 1.5
PAGES = ("/", "/friends/", "/api/v1/me/following")


@transaction.atomic
def grow_to(size: int, random: Random) -> None:
    from accounts.models import Follow, User
    from games.players.models import Presence

    before = User.objects.count()
    names = [f"player-{number:05}" for number in range(before, size)]
    insert_like(User(), [{"username": name, "name_key": name} for name in names])
    ids = list(User.objects.order_by("pk").values_list("pk", flat=True))
    follows = [
        {"by_id": each, "followed_id": other}
        for each in ids[before:]
        for other in random.sample(ids, 30 if each == ids[0] else 5)
    ]
    insert_like(Follow(), follows)
    Presence.objects.renew(ids[::20])


def measure(size: int) -> dict[str, float]:
    from accounts.models import User

    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.earliest("pk"))
    return {
        page: min(seconds_for(client, page, "player-0") for _ in range(REPEATS)) for page in PAGES
    }


if __name__ == "__main__":
    with throwaway_site(DATABASE_URL=""), throwaway_database():
        compare_sizes(SIZES, grow_to, measure, MOST_RATIO)
