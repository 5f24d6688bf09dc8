"""The worker's jobs for the lobby. They decide under a lock, so two workers are safe."""

from datetime import datetime

from django.utils import timezone

from games.lobby import invitations, matchmaking, queue_tables, seating, tables
from games.lobby.models import Offer, Pace, Ticket
from games.rules import GAMES
from games.site.worker import Job, earliest, soonest


def serve_queues() -> bool:
    if not (Ticket.objects.exists() or Offer.objects.exists()):
        return False  # two plain queries, where a round would make many
    queue_tables.clear_out()
    free = Ticket.objects.unused().filter(offer=None, game__in=GAMES)
    lines = free.values_list("game", "pace").distinct()
    paired = [queue_tables.pair(GAMES[game], Pace(pace)) for game, pace in lines]
    return any(paired)


def _queues_due() -> datetime | None:
    now = timezone.now()
    if Ticket.objects.live().exists():  # offers and signs of life run out by the second
        return now
    used = earliest(Ticket.objects.exclude(match=None), "seen_at")
    return soonest(used and used + queue_tables.KEEP_USED, matchmaking.next_chance(now))


def jobs() -> list[Job]:
    return [Job("queue", [serve_queues], every=0.5, due=_queues_due, gathers=True)]


TIDYING = [invitations.clear_expired, tables.forget_old_keys]
AFTER_MATCH = [seating.refresh_rematch_offer]
