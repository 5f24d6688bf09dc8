"""The site's health at a glance, for the staff."""

import shutil
from collections.abc import Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import admin
from django.db import connection
from django.db.models import Count, Max, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import filesizeformat, floatformat
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext

from accounts import letters
from games.hosting import backups, health, long_writes
from games.moderation.models import Report
from games.moderation.reports import reports_for
from games.notifications import mail
from games.notifications.models import Drop, Push
from games.series.models import Hook
from games.site.admin import staff_member

OLDEST_BACKUP = timedelta(days=2)
LONGEST_WAIT = timedelta(minutes=5)  # of a letter or a push that is due
LONGEST_WRITE = 1  # seconds; a slow disk takes nearly this long now and then
MOST_REASONS = 20
LEAST_ROOM = 2**30  # bytes


class Reading(NamedTuple):
    name: str
    value: object
    well: bool
    link: str = ""


@admin.site.admin_view
def page(request: HttpRequest) -> HttpResponse:
    drops = (
        Drop.objects.lately()
        .values("channel", "reason")
        .annotate(count=Count("pk"), last=Max("at"))
    )
    context = {
        "title": gettext("Health"),
        "readings": list(_readings(request)),
        "drops": drops.order_by("-last")[:MOST_REASONS],
    }
    return render(request, "hosting/admin/health.html", admin.site.each_context(request) | context)


def _readings(request: HttpRequest) -> Iterator[Reading]:
    lag, silent = health.worker_lag(), health.silent_jobs()
    yield Reading(gettext("Worker's lag, in seconds"), floatformat(lag), lag <= health.LONGEST_LAG)
    yield Reading(gettext("Jobs that have stopped"), ", ".join(silent) or 0, not silent)
    if settings.REDIS_URL:
        up = health.redis_answers()
        yield Reading("Redis", gettext("Answers") if up else gettext("Does not answer"), up)
    if connection.vendor == "sqlite":
        yield _longest_write()
    yield from _deliveries()
    made, never = backups.last_made(), gettext("Never: run “tapete backup FILE”.")
    yield Reading(
        gettext("Last backup on this machine"),
        date_format(timezone.localtime(made), "DATETIME_FORMAT") if made else never,
        made is not None and timezone.now() - made < OLDEST_BACKUP,
    )
    if failure := backups.last_failure():
        yield Reading(gettext("Why the daily backup failed"), failure, well=False)
    disk = shutil.disk_usage(settings.DATA_DIR)
    room = f"{filesizeformat(disk.free)} / {filesizeformat(disk.total)}"
    yield Reading(gettext("Free on this machine's disk"), room, disk.free >= LEAST_ROOM)
    waiting = reports_for(staff_member(request)).filter(outcome=Report.Outcome.OPEN).count()
    link = reverse("admin:games_report_changelist", query={"outcome__exact": "open"})
    yield Reading(gettext("Open reports"), waiting, not waiting, link)


def _longest_write() -> Reading:
    name = gettext("Longest write in the last day, in seconds")
    if write := long_writes.longest():
        said = f"{floatformat(write.seconds, 2)}: {write.origin}"
        return Reading(name, said, well=write.seconds < LONGEST_WRITE)
    return Reading(name, f"≤ {floatformat(long_writes.TOO_LONG, 2)}", well=True)


def _deliveries() -> Iterator[Reading]:
    trouble = letters.trouble()
    if settings.SENDS_MAIL:
        yield _outbox(gettext("Letters"), *mail.queues(), failures_matter=bool(trouble))
    else:
        yield Reading(gettext("Letters"), gettext("None are sent: set EMAIL_URL."), well=False)
    if trouble:
        yield Reading(gettext("Why mail is held up"), trouble, well=False)
    yield _outbox(gettext("Pushes"), Push.objects.all())
    yield _outbox(gettext("Posts to groups' chats"), Hook.objects.all())
    unreached = health.unreached_devices().count()
    link = reverse("admin:accounts_device_changelist", query={"failed_at__isnull": False})
    yield Reading(
        gettext("Devices that push did not reach, in the last day"), unreached, not unreached, link
    )
    dropped = Drop.objects.lately(health.RECENT).count()
    yield Reading(
        gettext("Letters, pushes and posts dropped in the last day"), dropped, not dropped
    )


def _outbox(name: str, *queues: QuerySet[Any], failures_matter: bool = True) -> Reading:
    """What is put off on purpose, such as a reminder or a digest, is not waiting."""
    now = timezone.now()

    def count(**conditions: object) -> int:
        return sum(rows.filter(**conditions).count() for rows in queues)

    counts = {"waiting": count(due_at__lte=now, attempts=0), "failing": count(attempts__gt=0)}
    stuck = (failures_matter and counts["failing"]) or count(due_at__lt=now - LONGEST_WAIT)
    return Reading(name, gettext("Waiting: %(waiting)s. Failing: %(failing)s.") % counts, not stuck)
