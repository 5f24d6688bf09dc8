"""A tournament for other programs: a calendar's event, and a spreadsheet's rows."""

import csv
import io
from urllib.parse import urlsplit

from django.utils import timezone
from django.utils.formats import get_format, number_format
from icalendar import Alarm, Calendar, Event

from games.tournaments import plans
from games.tournaments.models import CHECK_IN_FOR, Tournament


def calendar_file(tournament: Tournament, address: str) -> bytes:
    """Writes the calendar event of a tournament that has a time to start."""
    event, alarm, calendar = Event(), Alarm(), Calendar()
    event.add("uid", f"{tournament.pk}@{urlsplit(address).hostname}")
    event.add("sequence", tournament.revision)  # so that a newer file replaces an older
    event.add("dtstamp", timezone.now())
    event.add("dtstart", tournament.starts_at)
    if tournament.live:
        event.add("duration", plans.duration(tournament, tournament.standings().count()))
    event.add("summary", tournament.name)
    event.add("description", address)
    event.add("url", address)
    alarm.add("action", "DISPLAY")
    alarm.add("description", tournament.name)
    alarm.add("trigger", -CHECK_IN_FOR)
    event.add_component(alarm)
    calendar.add("prodid", "-//Tapete//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())


def standings_csv(tournament: Tournament) -> bytes:
    """Writes in the reader's language.

    Where a comma marks decimals, Excel splits columns on ";".
    """
    text = io.StringIO()
    delimiter = ";" if get_format("DECIMAL_SEPARATOR") == "," else ","
    rows = csv.writer(text, delimiter=delimiter)
    rows.writerow(["rank", "name", "points", "opposition", "wins", "seed"])
    for rank, each in enumerate(tournament.standings(), 1):
        points, opposition = number_format(each.points), number_format(each.opposition)
        name = _as_text(each.user.username)
        rows.writerow([rank, name, points, opposition, each.wins, each.seed])
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Cyrillic


def _as_text(name: str) -> str:
    """A spreadsheet would take "-a1" for a formula, and "007" for a number, even in quotes."""
    return name if name[0].isalpha() else f"'{name}"
