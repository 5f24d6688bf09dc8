"""The worker's timetable, gathered from the features."""

from accounts import sessions
from games import features
from games.site.worker import Job


def all_jobs() -> list[Job]:
    """Makes each feature's jobs anew, since some hold threads and work in progress."""
    makers = [module.jobs for module in features.load("jobs") if hasattr(module, "jobs")]
    tidying = [*features.collect("jobs", "TIDYING"), sessions.clear_expired]
    return [*(job for make in makers for job in make()), Job("tidying", tidying, every=600)]
