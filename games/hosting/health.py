"""How the site is doing, for a load balancer and for Prometheus."""

from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError
from django.db.models import QuerySet
from django.utils import timezone
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from redis import Redis, RedisError

from accounts.models import Device
from games.hosting import backups
from games.jobs import all_jobs
from games.matches.models import Match, Status
from games.notifications import mail
from games.notifications.models import Drop, Push
from games.rules.events import Json
from games.series.models import Hook
from games.site.worker import earliest

LONGEST_LAG = 30  # seconds
LONGEST_STALL = 3  # seconds for which a server may take no move and still be called ready
RECENT = timedelta(days=1)  # for so long a failure is worth a look


def report(pulse_silent_for: float = 0) -> Json:
    """Without Redis or the worker a server still takes moves, so it is degraded, not down."""
    try:
        lag = worker_lag()
    except DatabaseError:
        return {"status": "down", "database": False, "moves": False}
    redis = redis_answers() if settings.REDIS_URL else None
    silent = silent_jobs()
    status = "degraded" if redis is False or silent or lag > LONGEST_LAG else "ok"
    takes_moves = pulse_silent_for < LONGEST_STALL
    return {
        "status": status if takes_moves else "down",
        "database": True,
        "moves": takes_moves,
        "redis": redis,
        "worker": {"lag_seconds": round(lag, 3), "silent_jobs": silent},
    }


def silent_jobs() -> list[str]:
    return [
        job.name
        for job in all_jobs()
        if (since := job.seconds_since_report()) is None or since > job.every + LONGEST_LAG
    ]


def worker_lag() -> float:
    """Says how many seconds the oldest deadline or bot's turn has waited for the worker."""
    now = timezone.now()
    due = (earliest(Match.objects.all(), field) or now for field in ("due_at", "bot_due_at"))
    return (now - min(now, *due)).total_seconds()


def unreached_devices() -> QuerySet[Device]:
    return Device.objects.filter(failed_at__gt=timezone.now() - RECENT)


def redis_answers() -> bool:
    try:
        with Redis.from_url(
            settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1
        ) as redis:
            return bool(redis.ping())
    except RedisError:
        return False


class SiteCollector(Collector):
    """The whole site's figures, read when Prometheus asks. A backup's age is one machine's."""

    def collect(self) -> Iterator[Metric]:
        health = report()
        yield _gauge("database_up", "Whether the database answers", health["database"])
        if not health["database"]:
            return
        if health["redis"] is not None:
            yield _gauge("redis_up", "Whether Redis answers", health["redis"])
        lag, silent = health["worker"]["lag_seconds"], health["worker"]["silent_jobs"]
        yield _gauge("worker_lag_seconds", "How long the oldest due work has waited", lag)
        yield _gauge("worker_silent_jobs", "Jobs that have stopped going round", len(silent))
        for status in (Status.OPEN, Status.PLAYING):
            count = Match.objects.filter(status=status).count()
            yield _gauge(f"matches_{status}", f"Matches that are {status}", count)
        yield from _deliveries()
        made = backups.last_made()
        age = (timezone.now() - made).total_seconds() if made else float("inf")
        yield _gauge("backup_age_seconds", "Since the last backup on this machine", age)


def _deliveries() -> Iterator[Metric]:
    failing = sum(rows.filter(attempts__gt=0).count() for rows in mail.queues())
    yield _gauge("mail_failing", "Letters whose sending has failed", failing)
    failing = Push.objects.filter(attempts__gt=0).count()
    yield _gauge("push_failing", "Pushes whose sending has failed", failing)
    failing = Hook.objects.filter(attempts__gt=0).count()
    yield _gauge("hook_failing", "Posts to groups' chats whose sending has failed", failing)
    for channel in Drop.Channel.values:
        dropped = Drop.objects.lately(RECENT).filter(channel=channel).count()
        yield _gauge(f"{channel}_dropped", "Given up on in the last day", dropped)
    unreached = unreached_devices().count()
    yield _gauge("devices_unreached", "Devices whose last push failed, in the last day", unreached)


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"tapete_{name}", meaning, value)
