"""Numbers and clocks in the reader's language, written alike on pages and in mail."""

from datetime import datetime
from typing import Protocol

from django.template.defaultfilters import floatformat
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext, pgettext


class Timed(Protocol):
    """A match, or the plan of one."""

    @property
    def turn_seconds(self) -> int | None: ...
    @property
    def bank_seconds(self) -> int | None: ...
    @property
    def night_pause(self) -> bool: ...


def percent(value: float) -> str:
    """Gives "31.3%" for 31.25, and "50%" for 50. A half is rounded up."""
    return f"{floatformat(value, '-1')}%"


def turn_limit(seconds: int | None) -> str:
    """Gives a table's clock in words, in the largest unit that is exact."""
    if seconds is None:
        return gettext("No clock")
    if seconds % 86400 == 0:
        count = seconds // 86400
        text = ngettext("%(count)d day a turn", "%(count)d days a turn", count)
    elif seconds % 3600 == 0:
        count = seconds // 3600
        text = ngettext("%(count)d hour a turn", "%(count)d hours a turn", count)
    elif seconds % 60 == 0 and seconds > 60:
        count = seconds // 60
        text = ngettext("%(count)d minute a turn", "%(count)d minutes a turn", count)
    else:
        count = seconds
        text = ngettext("%(count)d second a turn", "%(count)d seconds a turn", count)
    return text % {"count": count}


def clock_of(table: Timed) -> str:
    """Gives the `turn_limit`, with the table's time bank and its pause."""
    parts = [turn_limit(table.turn_seconds)]
    if bank := table.bank_seconds:
        if bank % 86400 == 0:
            count = bank // 86400
            text = ngettext("a bank of %(count)d day", "a bank of %(count)d days", count)
        else:
            count = bank // 3600
            text = ngettext("a bank of %(count)d hour", "a bank of %(count)d hours", count)
        parts.append(text % {"count": count})
    if table.night_pause:
        parts.append(gettext("paused at night"))
    return ", ".join(parts)


def deadline(moment: datetime | None) -> str:
    # Translators: how a deadline is written in mail, in the letters of Django's date filter.
    return date_format(timezone.localtime(moment), gettext("l j F, H:i (T)"))


def post_names(polite: bool) -> dict[str, str]:
    """Names each post of `rules.result.post_at`, from the first to the last."""
    return {
        "first": pgettext("post", "President"),
        "second": gettext("Vice-president"),
        "middle": gettext("In between"),
        "last_but_one": gettext("Vice-pauper") if polite else gettext("Vice-comemierda"),
        "last": gettext("Pauper") if polite else gettext("Comemierda"),
    }
