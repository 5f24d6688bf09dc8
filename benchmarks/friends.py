"""The time of the home page and the list of friends with 10,000 accounts, against 1,000.

In a throwaway database each account follows five others, and one in twenty is online. The viewer
follows thirty. Requests go through Django's test client; a time is the least CPU time of several.
"""

import time
from random import Random

from django.core.management import call_command
from django.db import transaction
from django.test import Client

from benchmarks.in_process import insert_like, throwaway_site

SIZES = (1_000, 10_000)
REPEATS = 20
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


def seconds(client: Client, address: str) -> float:
    began = time.process_time()
    assert "player-0" in client.get(address).text
    return time.process_time() - began


def main() -> None:
    from accounts.models import User

    call_command("migrate", verbosity=0)
    random, client, times = Random(1), Client(headers={"host": "localhost"}), []
    for size in SIZES:
        grow_to(size, random)
        client.force_login(User.objects.earliest("pk"))
        times.append([min(seconds(client, page) for _ in range(REPEATS)) for page in PAGES])
    print(f"{'':22}{SIZES[0]:>11,}{SIZES[1]:>11,}  ratio")
    for page, small, large in zip(PAGES, *times, strict=True):
        print(f"{page:22}{small * 1e3:8.1f} ms{large * 1e3:8.1f} ms{large / small:7.2f}")


if __name__ == "__main__":
    with throwaway_site(DATABASE_URL=""):
        main()
