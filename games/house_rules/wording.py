"""A game's options in the reader's words."""

from collections.abc import Mapping

from django.urls import reverse
from django.utils.translation import gettext

from games.rules.events import Json
from games.rules.game import Game
from games.rules.options import Option, Value


def wording(option: Option, value: Value) -> str:
    return gettext(option.values[value]) if isinstance(option.values, Mapping) else str(value)


def worded(game: Game, options: Json) -> list[tuple[str, str]]:
    """Gives the label and the value of each of these options."""
    return [
        (gettext(option.label), wording(option, options[option.name]))
        for option in game.options
        if option.name in options
    ]


def rules_page(game: Game, seats: int, chosen: Json) -> str:
    """Gives the address of the rules of such a table. It names no match, so anyone may have it."""
    differences = {name: str(v).lower() for name, v in game.differences(seats, chosen).items()}
    return reverse("rules", args=[game.name], query={"seats": seats, **differences})
