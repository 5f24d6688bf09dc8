"""When the site could take moves. Nobody's clock runs while it could not."""

from datetime import datetime, timedelta

from django.db import transaction

from games.matches import clocks
from games.matches.models import Outage, Pulse


@transaction.atomic
def beat(now: datetime, server: int = 1) -> None:
    """Notes that a server has dealt with every move that reached it before `now`.

    A server that has gone holds all clocks until its players have had time to reconnect.
    """
    pulses = {each.pk: each for each in Pulse.objects.select_for_update().order_by("pk")}
    own = pulses.pop(server, None)
    if own is None:
        Pulse.objects.create(pk=server, at=now)
    elif own.at < now:
        _end_silence(own, now, longer_than=clocks.LONGEST_HICCUP)
        Pulse.objects.filter(pk=server).update(at=now)
    for other in pulses.values():
        if own is None:  # perhaps this server's last run, so the time to reconnect starts now
            if _end_silence(other, now, longer_than=clocks.LONGEST_HICCUP):
                Pulse.objects.filter(pk=other.pk).update(at=now)
        elif _end_silence(other, now, longer_than=clocks.TIME_TO_RECONNECT):
            other.delete()


def _end_silence(pulse: Pulse, now: datetime, *, longer_than: timedelta) -> bool:
    if silent := now - pulse.at > longer_than:
        Outage.objects.create(began=pulse.at, ended=now)
    return silent


def last_beat() -> datetime | None:
    """The moment up to which every server has been heard from."""
    return Pulse.objects.order_by("at").values_list("at", flat=True).first()


def outages_since(moment: datetime) -> list[tuple[datetime, datetime]]:
    later = Outage.objects.filter(ended__gt=moment).order_by("ended")
    return list(later.values_list("began", "ended"))


def unrecorded_outages(now: datetime) -> list[tuple[datetime, datetime]]:
    """For a request, which proves that the site is up: the silence that no beat has ended yet.

    Ask before `outages_since`, so that a beat between the two reads hides no outage.
    """
    began = last_beat() or now
    return [(began, now)] if now - began > clocks.LONGEST_HICCUP else []
