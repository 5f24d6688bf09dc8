"""A game's options in the reader's words."""

from collections.abc import Mapping

from django import template
from django.urls import reverse
from django.utils.translation import gettext

from games.models.match import Match
from games.rules.events import Json
from games.rules.game import Game
from games.rules.options import Option, Value

register = template.Library()


def wording(option: Option, value: Value) -> str:
    return gettext(option.values[value]) if isinstance(option.values, Mapping) else str(value)


def worded(game: Game, options: Json) -> list[tuple[str, str]]:
    """The label and the value of each of these options."""
    return [
        (gettext(option.label), wording(option, options[option.name]))
        for option in game.options
        if option.name in options
    ]


def rules_page(game: Game, seats: int, chosen: Json) -> str:
    """The address of the rules of such a table. It names no match, so anyone may have it."""
    differences = {name: str(v).lower() for name, v in game.differences(seats, chosen).items()}
    return reverse("rules", args=[game.name], query={"seats": seats, **differences})


@register.filter
def house_rules(match: Match) -> list[tuple[str, str]]:
    """What differs from the usual rules."""
    return worded(match.rules, match.rules.differences(match.size, match.house_rules))


@register.filter
def rules_address(match: Match) -> str:
    return rules_page(match.rules, match.size, match.house_rules)


@register.filter
def as_described(match: Match) -> object:
    """For the key of a cached part: all that the facts of a table show."""
    return (
        (match.game, match.rules_version, match.size, match.house_rules, match.tracker),
        (match.turn_seconds, match.bank_seconds, match.night_pause),
        (match.status, match.practice, match.rated, match.void),
        (match.private, match.club_id, match.tournament_id, match.shared_deal and match.pk),
    )
