"""When the site could take moves. Nobody's clock runs while it could not."""

from datetime import datetime

from django.db import transaction

from games import clocks
from games.models.uptime import Outage, Pulse


@transaction.atomic
def beat(now: datetime) -> None:
    """Notes that a server is up, and records the silence before it if that was long."""
    pulse, _ = Pulse.objects.select_for_update().get_or_create(pk=1, defaults={"at": now})
    if now - pulse.at > clocks.LONGEST_HICCUP:
        Outage.objects.create(began=pulse.at, ended=now)
    Pulse.objects.filter(pk=1, at__lt=now).update(at=now)


def last_beat() -> datetime | None:
    return Pulse.objects.values_list("at", flat=True).first()


def outages_since(moment: datetime) -> list[tuple[datetime, datetime]]:
    later = Outage.objects.filter(ended__gt=moment).order_by("ended")
    return list(later.values_list("began", "ended"))


def unrecorded_outages(now: datetime) -> list[tuple[datetime, datetime]]:
    """For a request, which proves that the site is up: the silence that no beat has ended yet.

    Ask before `outages_since`, so that a beat between the two reads hides no outage.
    """
    began = last_beat() or now
    return [(began, now)] if now - began > clocks.LONGEST_HICCUP else []
