"""The rules of a game, and the editing of a saved set of house rules."""

from dataclasses import dataclass

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_safe

from accounts.sessions import SignedInRequest
from games.clubs import access
from games.house_rules import rule_sets
from games.house_rules.forms import RuleSetForm, values_of
from games.house_rules.models import RuleSet
from games.house_rules.wording import wording
from games.records.spelling import scalar
from games.rules.errors import RefusalError
from games.rules.events import Json
from games.rules.game import Game
from games.rules.options import Option
from games.site.refusals import sentence_of
from games.site.shortcuts import action, game_or_404, or_404, own_path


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
    templates = [f"house_rules/{game.name}.html", "house_rules/base.html"]
    return render(request, templates, context, status=400 if "error" in context else 200)


def _rules(game: Game, seats: int, chosen: Json) -> dict[str, Rule]:
    options, differences = game.read_options(seats, chosen), game.differences(seats, chosen)
    return {o.name: Rule(o, o.of(options), o.name in differences) for o in game.options}


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def edit_rule_set(request: SignedInRequest, rule_set_id: int) -> HttpResponse:
    """Edits the player's own set, or one of a club of which they are an admin."""
    saved = get_object_or_404(RuleSet, pk=rule_set_id)
    if saved.club:
        with or_404():
            access.require_admin(saved.club, request.user)
    elif saved.owner_id != request.user.pk:
        raise Http404
    form, back = RuleSetForm(saved, request.POST or None), _way_back(request, saved)
    if form.is_valid():
        try:
            name, owner = form.cleaned_data["save_as"], saved.club or request.user
            saved = rule_sets.edit(owner, saved.pk, name, form.chosen_rules())
        except RefusalError as refusal:
            form.add_error(None, sentence_of(refusal))
        else:
            messages.success(request, gettext("“%(name)s” is saved.") % {"name": saved.name})
            return redirect(back)
    return render(
        request, "house_rules/rule_set.html", {"form": form, "saved": saved, "back": back}
    )


@action(then="play")
def delete_rule_set(request: SignedInRequest, rule_set_id: int) -> HttpResponse:
    deleted = rule_sets.delete(request.user, rule_set_id)
    messages.success(request, gettext("“%(name)s” is deleted.") % {"name": deleted.name})
    return redirect(_way_back(request, deleted))


def _way_back(request: SignedInRequest, saved: RuleSet) -> str:
    return own_path(request.GET.get("next", "")) or reverse("play", query={"game": saved.game})


@require_safe
def rules(request: HttpRequest, game: str) -> HttpResponse:
    return show_rules(request, game_or_404(game))
