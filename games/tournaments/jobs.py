from functools import partial

from games.site.worker import Job, earliest
from games.tournaments import rounds, standings
from games.tournaments.models import Tournament


def jobs() -> list[Job]:
    due = partial(earliest, Tournament.objects.all(), "due_at")
    return [Job("tournaments", [rounds.visit_due], every=0.5, due=due)]


AFTER_MATCH = [standings.count]
