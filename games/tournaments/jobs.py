from games.site.worker import Job
from games.tournaments import rounds, standings

JOBS = [Job("tournaments", [rounds.visit_due], every=0.5)]
AFTER_MATCH = [standings.count]
