"""Small pieces of the ladder and profile pages."""

from operator import attrgetter
from typing import Any

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext

from games.ladders import season, trust
from games.ladders.charts import luck_chart
from games.ladders.listing import TOTALS
from games.ladders.models import Standing
from games.ladders.skill import Luck

register = template.Library()


@register.filter
def season_name(quarter: season.Season) -> str:
    # Translators: a quarter of a year, such as "Q1 2027"
    return gettext("Q%(quarter)d %(year)d") % {"quarter": quarter.quarter, "year": quarter.year}


@register.simple_tag
def recent_form(form: list[list[int]]) -> str:
    """Gives a `Standing.form` as a row of coloured places."""
    places = ", ".join(str(place) for place, _ in form)
    marks = ((_tone(points), place) for place, points in form)
    return format_html(
        '<span class="form" role="img" aria-label="{}">{}</span>',
        gettext("Latest places, oldest first: %(places)s") % {"places": places},
        format_html_join("", '<span class="place {}">{}</span>', marks),
    )


def _tone(points: int) -> str:
    if points == season.FIRST_PLACE_POINTS:
        return "first"
    if points == 0:
        return "last"
    return "upper" if points > season.MIDDLING_POINTS else "lower"


@register.simple_tag
def what_is_needed(standing: Standing | None) -> str:
    """Says what a player still needs for a rank, or for their rating to rise again."""
    told = [trust.still_needed(standing)]
    if standing and round(standing.limited_gain) >= trust.LIMITED_GAIN:
        told.append(trust.limit_in_words())
    return format_html('<p class="small">{}</p>', " ".join(told).strip()) if any(told) else ""


@register.simple_tag
def gain(points: int | None) -> str:
    """Gives a change of rating, with its sign. None is no match played."""
    if not points:
        return format_html('<span class="gain">{}</span>', "–" if points is None else "±0")
    direction, sign = ("up", "+") if points > 0 else ("down", "−")
    return format_html('<span class="gain {}">{}{}</span>', direction, sign, abs(points))


@register.inclusion_tag("ladders/luck.html")
def luck(record: Luck) -> dict[str, Any]:
    low, high = record.band
    return {"luck": record, "low": low, "high": high, "chart": luck_chart(record)}


@register.filter
def as_ranked(standing: Standing) -> object:
    """Gives all that can change in a standing's row, for its cache key."""
    return attrgetter("pk", "user.username", *TOTALS)(standing)
