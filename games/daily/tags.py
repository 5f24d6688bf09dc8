"""The daily deals, on pages that are about something else."""

from typing import Any

from django import template

from accounts.models import User
from games.daily import days, progress, standings, summaries
from games.daily.models import Entrant

MONTHS_ON_A_PROFILE = 3

register = template.Library()


@register.inclusion_tag("daily/today.html", takes_context=True)
def daily_today(context: template.Context) -> dict[str, Any]:
    """Gives today's boards, how many are done, and the time left."""
    user = context["user"]
    summary = summaries.of_day(days.current(), user if user.is_authenticated else None)
    return summary | {"user": user}


@register.inclusion_tag("daily/career.html")
def daily_career(player: User) -> dict[str, Any]:
    latest = player.daily_months.order_by("-month")[:MONTHS_ON_A_PROFILE]
    entries = Entrant.objects.filter(user=player, boards__gt=0).select_related("day")
    return {
        "months": [(each, standings.of_month(each.month).of(player.pk)) for each in latest],
        "streak": (streak := progress.streak(player)),
        "entry": streak and entries.order_by("day").last(),
    }
