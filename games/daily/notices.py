"""The notice that tells an entrant how their day went."""

from collections.abc import Collection
from datetime import date

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext

from accounts.models import User
from games.daily.models import Entrant
from games.notifications.kinds import Definition
from games.notifications.models import Kind, Notice
from games.notifications.notices import tell
from games.site import figures


def day_closed(user_ids: Collection[int], day: date) -> None:
    """Tells each entrant once, and only in the inbox, since half the world is then asleep."""
    details = {"day": day.isoformat()}
    told = Notice.objects.filter(user__in=user_ids, kind=Kind.DAILY, details=details)
    untold = User.objects.filter(pk__in=user_ids).exclude(pk__in=told.values("user"))
    tell(untold, Kind.DAILY, details=details, by_mail=False)


def _daily_rank(notice: Notice) -> str:
    """Reads the rank afresh, since the staff may strike someone later."""
    day = date.fromisoformat(notice.details["day"])
    scored = Entrant.objects.filter(day=day, percent__isnull=False)
    values = {"date": date_format(day, "MONTH_DAY_FORMAT")}
    own = scored.filter(user=notice.user_id).values_list("percent", flat=True).first()
    if own is None:
        return gettext("The daily deals of %(date)s are over") % values
    return gettext("The daily deals of %(date)s: place %(rank)s of %(all)s, with %(percent)s") % {
        **values,
        "rank": 1 + scored.filter(percent__gt=own).count(),
        "all": scored.count(),
        "percent": figures.percent(own),
    }


def _results(notice: Notice) -> str:
    return reverse("daily_day", args=[date.fromisoformat(notice.details["day"])])


DEFINITIONS = [Definition(Kind.DAILY, _daily_rank, url=_results)]
