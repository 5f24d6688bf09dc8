"""The time zones that a player may have."""

from functools import cache
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

_REGIONS = (
    *("Africa/", "America/", "Antarctica/", "Arctic/", "Asia/"),
    *("Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/"),
)


@cache
def known_zones() -> frozenset[str]:
    """Lists every zone, with the old names that some browsers still report."""
    return frozenset(available_timezones() - {"Factory", "localtime"})


def zone_choices(current: str) -> list[tuple[str, str]]:
    offered = {zone for zone in known_zones() if zone.startswith(_REGIONS) or zone == current}
    return [(zone, zone.replace("_", " ")) for zone in sorted(offered | {"UTC"})]


def zone_named(name: str) -> ZoneInfo:
    """Gives the zone of this name, or UTC for an account that has none yet."""
    try:
        return ZoneInfo(name)
    except (ValueError, ZoneInfoNotFoundError):
        return ZoneInfo("UTC")
