"""A game's options in the reader's words."""

from collections.abc import Mapping

from django import template
from django.utils.translation import gettext

from games.models.match import Match
from games.rules.options import Option, Value

register = template.Library()


def wording(option: Option, value: Value) -> str:
    return gettext(option.values[value]) if isinstance(option.values, Mapping) else str(value)


@register.filter
def house_rules(match: Match) -> list[tuple[str, str]]:
    """The label and the value of each option that the host chose."""
    return [
        (gettext(option.label), wording(option, match.house_rules[option.name]))
        for option in match.rules.options
        if option.name in match.house_rules
    ]
