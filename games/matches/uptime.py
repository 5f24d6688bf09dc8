"""Keeps track of when the site could take moves. Nobody's clock runs while it could not."""

from datetime import datetime

from django.db import transaction

from games.matches import clocks
from games.matches.models import Outage, Pulse


@transaction.atomic
def beat(
    now: datetime,
    server: int = 1,
    *,
    up_until: datetime | None = None,
    rests_until: datetime | None = None,
) -> None:
    """Notes that a server has dealt with every move that reached it before `now`.

    It says `up_until` when it has been up without a break since its last beat. A server that has
    gone holds all clocks until its players have had time to reconnect.
    """
    pulses = {each.pk: each for each in Pulse.objects.select_for_update().order_by("pk")}
    own = pulses.pop(server, None)
    if own is None:
        Pulse.objects.create(pk=server, at=now, rests_until=rests_until)
    elif own.at < now:
        if now - (since := max(own.at, up_until or own.at)) > clocks.LONGEST_HICCUP:
            # Clocks already stand still for a silent server, and would be charged up to `since`.
            held = [o.at for o in pulses.values() if now - o.expected > clocks.LONGEST_HICCUP]
            Outage.objects.create(began=min([since, *held]), ended=now)
        Pulse.objects.filter(pk=server).update(at=now, rests_until=rests_until)
    for other in pulses.values():
        _check_on(other, now, starting=own is None, resting=rests_until is not None)


def _check_on(other: Pulse, now: datetime, *, starting: bool, resting: bool) -> None:
    row, silence = Pulse.objects.filter(pk=other.pk), now - other.expected
    if other.rests_until and other.rests_until > now:
        if starting or not resting:  # it must answer now, or be found gone
            row.update(rests_until=now)
    elif starting:  # perhaps this server's last run, so the time to reconnect starts now
        if silence > clocks.LONGEST_HICCUP:
            Outage.objects.create(began=other.at, ended=now)
            row.update(at=now, rests_until=None)
    elif silence > clocks.TIME_TO_RECONNECT:
        Outage.objects.create(began=other.at, ended=now)
        row.delete()


def next_beat(server: int, now: datetime) -> datetime:
    """Says when this server must beat: as its rest ends, or to find that another has gone."""
    expected = {each.pk: each.expected for each in Pulse.objects.all()}
    own = expected.pop(server, now)
    return min([own, *(each + clocks.TIME_TO_RECONNECT for each in expected.values())])


def last_beat() -> datetime | None:
    """Gives the moment up to which every server has been heard from."""
    return Pulse.objects.order_by("at").values_list("at", flat=True).first()


def outages_since(moment: datetime) -> list[tuple[datetime, datetime]]:
    later = Outage.objects.filter(ended__gt=moment).order_by("ended")
    return list(later.values_list("began", "ended"))


def unrecorded_outages(now: datetime) -> list[tuple[datetime, datetime]]:
    """Gives the time since the last beat, which a clock must not count: it may have been an outage.

    Ask before `outages_since`, so that a beat between the two reads hides no outage.
    """
    began = last_beat() or now
    return [(began, now)] if now - began > clocks.LONGEST_HICCUP else []


def is_overdue(now: datetime) -> bool:
    """Says whether some server has missed a beat. One that rests has missed none."""
    return any(now - each.expected > clocks.LONGEST_HICCUP for each in Pulse.objects.all())
