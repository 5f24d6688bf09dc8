"""The rules of a game: the usual ones, or those of the table that the address describes."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from games.records.spelling import scalar
from games.refusals import sentence_of
from games.rules.errors import RefusalError
from games.rules.events import Json
from games.rules.game import Game
from games.rules.options import Option
from games.templatetags.house_rules import wording
from games.web.lobby.rule_fields import values_of


@dataclass(frozen=True)
class Rule:
    """An option as it stands on this page."""

    option: Option
    value: object
    differs: bool

    @property
    def worded(self) -> str:
        return wording(self.option, self.value) if isinstance(self.value, int | str) else ""

    @property
    def choices(self) -> str:
        return values_of(self.option)

    @property
    def usual(self) -> str:
        default = self.option.default
        if default is None:
            return ""
        return gettext("Usually: %(value)s.") % {"value": wording(self.option, default)}


def show_rules(request: HttpRequest, game: Game) -> HttpResponse:
    names = {"seats", *(option.name for option in game.options)}
    given: Json = {name: scalar(text) for name, text in request.GET.items() if name in names}
    context: Json = {"game": game, "for_a_table": bool(given)}
    try:
        context["rules"] = _rules(game, given.pop("seats", game.usual_seats), given)
    except RefusalError as refusal:
        usual = _rules(game, game.usual_seats, {})
        context |= {"rules": usual, "for_a_table": False, "error": sentence_of(refusal)}
    context["differences"] = [rule for rule in context["rules"].values() if rule.differs]
    templates = [f"rules/{game.name}.html", "rules/base.html"]
    return render(request, templates, context, status=400 if "error" in context else 200)


def _rules(game: Game, seats: int, chosen: Json) -> dict[str, Rule]:
    options, differences = game.read_options(seats, chosen), game.differences(seats, chosen)
    return {o.name: Rule(o, o.of(options), o.name in differences) for o in game.options}
