"""The worker's timetable, gathered from the features. Each job has its own thread."""

from accounts import sessions
from games import features
from games.site.worker import Job

JOBS: list[Job] = [
    *features.collect("jobs", "JOBS"),
    Job("tidying", [*features.collect("jobs", "TIDYING"), sessions.clear_expired], every=600),
]
