"""What members and admins do from a club's pages."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_http_methods

from accounts.guests import members_only
from accounts.sessions import SignedInRequest
from games.clubs import access, members, running
from games.clubs.models import Club
from games.clubs.views.pages import club_or_404, members_context
from games.house_rules import rule_sets
from games.house_rules.forms import OWN, HouseRulesForm
from games.house_rules.wording import worded
from games.moderation.views import report_text
from games.players import strangers
from games.players.directory import player_named
from games.rules import GAMES
from games.rules.errors import RefusalError
from games.site.refusals import sentence_of
from games.site.shortcuts import game_or_404, or_404, with_limit_status


class ClubForm(forms.ModelForm[Club]):
    class Meta:
        model = Club
        fields = ("name", "description", "entry")
        labels = {"name": pgettext_lazy("of a club or a tournament", "Name")}
        widgets = {"description": forms.Textarea({"rows": 3}), "entry": forms.RadioSelect}


@require_http_methods(["GET", "HEAD", "POST"])
@members_only
def describe(request: SignedInRequest, club_id: str | None = None) -> HttpResponse:
    """Founds a club, or edits one."""
    context = members_context(request, club_id) if club_id else {}
    if club := context.get("club"):
        with or_404():
            access.require_admin(club, request.user)
        context["link"] = request.build_absolute_uri(club.link)
    form = context["form"] = ClubForm(request.POST or None, initial=club and vars(club))
    template = "clubs/settings.html" if club else "clubs/new.html"
    if not form.is_valid():
        return render(request, template, context)
    try:
        if club:
            running.edit(club, request.user, **form.cleaned_data)
        return redirect(club or running.create(request.user, **form.cleaned_data))
    except RefusalError as refusal:
        form.add_error(None, sentence_of(refusal))
        return with_limit_status(render(request, template, context), refusal)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def rules(request: SignedInRequest, club_id: str) -> HttpResponse:
    """Gives the club's saved sets, and for admins the form that saves one."""
    context = members_context(request, club_id)
    club, game = context["club"], game_or_404(request.GET.get("game", next(iter(GAMES))))
    form = HouseRulesForm(request.POST or None, initial={"rules": OWN})
    form.offer_rules(game, [])
    if form.is_valid():
        try:
            access.require_admin(club, request.user)
            rule_sets.add(club, game, form.cleaned_data["save_as"], form.chosen_rules())
            return redirect(request.get_full_path())
        except RefusalError as refusal:
            form.add_error(None, sentence_of(refusal))
    saved = [(each, worded(game, each.options)) for each in club.rule_sets.filter(game=game.name)]
    form.fields["save_as"].help_text = ""
    return render(
        request, "clubs/rules.html", context | {"game": game, "form": form, "saved": saved}
    )


@login_required
def report(request: SignedInRequest, club_id: str) -> HttpResponse:
    return report_text(request, club_or_404(request, club_id))


def join(request: SignedInRequest, club: Club) -> str:
    members.join(club, request.user, request.GET.get("code", ""))
    return club.get_absolute_url()


def leave(request: SignedInRequest, club: Club) -> str:
    members.leave(club, request.user)
    return reverse("home" if strangers.is_outsider(request.user) else "clubs")


def close(request: SignedInRequest, club: Club) -> str:
    running.close(club, request.user)
    return reverse("clubs")


def renew_link(request: SignedInRequest, club: Club) -> None:
    running.renew_link(club, request.user)


def set_role(request: SignedInRequest, club: Club) -> None:
    player = player_named(request.POST.get("name", ""))
    if role := request.POST.get("role"):
        members.set_role(club, request.user, player, role)
    else:
        members.remove(club, request.user, player)


def announce(request: SignedInRequest, club: Club) -> None:
    running.announce(club, request.user, request.POST.get("text", ""))


def retract(request: SignedInRequest, club: Club, number: int) -> None:
    running.retract(club, request.user, number)


def delete_rules(request: SignedInRequest, club: Club, number: int) -> None:
    access.require_admin(club, request.user)
    rule_sets.delete(club, number)
