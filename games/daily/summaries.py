"""What the daily pages, the home page and a profile say about one player's days."""

from calendar import Calendar
from datetime import date
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext

from accounts import guests, identity
from accounts.models import User
from games.daily import entering, progress
from games.daily.models import Day, Entrant
from games.daily.standings import Ranked
from games.site import figures
from games.site.refusals import sentence_of

MARKS = ((60, "🟩"), (40, "🟨"), (0, "🟥"))  # from this percentage up
UNPLAYED = "⬜"


def of_day(day: Day, user: User | None) -> dict[str, Any]:
    boards = progress.boards_of(day, user.pk if user else None)
    left = [each for each in boards if not each.place]
    refusal = entering.refusal_for(user, day) if user else None
    return {
        "day": day,
        "boards": boards,
        "done": len(boards) - len(left),
        "next": min(left, key=lambda each: each.attempt is None, default=None),
        "unranked_percent": progress.unranked_percent(boards),
        "streak": progress.streak(user) if user else 0,
        "last_closed": lambda: Day.objects.filter(date__lt=day.date).order_by("date").last(),
        "needs_account": user is None and (day.is_open or not guests.welcome_anywhere()),
        "refusal": sentence_of(refusal) if refusal else "",
    }


def share_text(
    request: HttpRequest, day: Day, user: User, mine: Ranked[Entrant], entrants: int
) -> str:
    """Writes the text to share. It names no card or place, only how each board compared."""
    boards = progress.boards_of(day, user.pk)
    values = {
        "percent": figures.percent(mine.row.percent or 0),
        "rank": mine.rank,
        "entrants": entrants,
    }
    lines = [
        gettext("%(site)s daily deals, %(date)s") % {"site": identity.name(), "date": day},
        "".join(_mark(each) for each in boards),
        gettext("%(percent)s, rank %(rank)s of %(entrants)s") % values,
        request.build_absolute_uri(day.get_absolute_url()),
    ]
    return "\n".join(lines)


def calendar(around: date, user: User | None) -> dict[str, Any]:
    """Gives the month's weeks, as (date, its day if it had one, the player's percentage)."""
    weeks = Calendar().monthdatescalendar(around.year, around.month)
    month = [on for week in weeks for on in week if on.month == around.month]
    held = Day.objects.in_bulk(month)
    entries = Entrant.objects.filter(user__in=[user.pk if user else None], day__in=month)
    percents = dict(entries.values_list("day", "percent"))
    in_order = Day.objects.order_by("date")
    return {
        "weekdays": weeks[0],
        "weeks": [
            [(on if on in month else None, held.get(on), percents.get(on)) for on in week]
            for week in weeks
        ],
        "earlier": in_order.filter(date__lt=month[0]).last(),
        "later": in_order.filter(date__gt=month[-1]).first(),
    }


def _mark(own: progress.OwnBoard) -> str:
    if not (own.attempt and own.attempt.ranked) or own.percent is None:
        return UNPLAYED
    return next(mark for low, mark in MARKS if own.percent >= low)
