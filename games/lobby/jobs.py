"""The worker's jobs for the lobby. They decide under a lock, so two workers are safe."""

from games.lobby import invitations, queue_tables, seating, tables
from games.lobby.models import Offer, Pace, Ticket
from games.rules import GAMES
from games.site.worker import Job


def serve_queues() -> bool:
    if not (Ticket.objects.exists() or Offer.objects.exists()):
        return False  # two plain queries, where an idle site would make many, twice a second
    queue_tables.clear_out()
    free = Ticket.objects.unused().filter(offer=None, game__in=GAMES)
    lines = free.values_list("game", "pace").distinct()
    paired = [queue_tables.pair(GAMES[game], Pace(pace)) for game, pace in lines]
    return any(paired)


JOBS = [Job("queue", [serve_queues], every=0.5, gathers=True)]
TIDYING = [invitations.clear_expired, tables.forget_old_keys]
AFTER_MATCH = [seating.refresh_rematch_offer]
