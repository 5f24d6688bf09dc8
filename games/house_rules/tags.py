"""Template filters for the house rules of a table."""

from django import template

from games.house_rules.wording import rules_page, worded
from games.matches.models import Match

register = template.Library()


@register.filter
def house_rules(match: Match) -> list[tuple[str, str]]:
    """Gives what differs from the usual rules."""
    return worded(match.rules, match.rules.differences(match.size, match.house_rules))


@register.filter
def rules_address(match: Match) -> str:
    return rules_page(match.rules, match.size, match.house_rules)
