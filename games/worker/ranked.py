"""The steps of ranked play. They decide under a lock, so two workers are safe."""

from django.utils import timezone

from games.ladders import listing, rebuild, seasons
from games.lobby import queue_tables
from games.models.queue import Offer, Pace, Ticket
from games.rules import GAMES


def serve_queues() -> bool:
    if not (Ticket.objects.exists() or Offer.objects.exists()):
        return False  # two plain queries, where an idle site would make many, twice a second
    queue_tables.clear_out()
    free = Ticket.objects.unused().filter(offer=None, game__in=GAMES)
    lines = free.values_list("game", "pace").distinct()
    paired = [queue_tables.pair(GAMES[game], Pace(pace)) for game, pace in lines]
    return any(paired)


def count_voids() -> None:
    rebuild.rebuild(rebuild.awaiting_rebuild())


def tidy_ladders() -> bool:
    return listing.tidy(timezone.now())


def close_seasons() -> None:
    seasons.close_finished(timezone.now())
