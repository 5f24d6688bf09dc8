"""Editing and deleting a saved set of house rules."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from accounts.requests import SignedInRequest
from games.clubs import access
from games.lobby import rule_sets
from games.models.rule_set import RuleSet
from games.refusals import sentence_of
from games.rules.errors import RefusalError
from games.web.lobby.rule_fields import RuleSetForm
from games.web.missing import or_404
from games.web.social.actions import action


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def edit(request: SignedInRequest, rule_set_id: int) -> HttpResponse:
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
    return render(request, "lobby/rule_set.html", {"form": form, "saved": saved, "back": back})


@action(then="new_table")
def delete(request: SignedInRequest, rule_set_id: int) -> HttpResponse:
    deleted = rule_sets.delete(request.user, rule_set_id)
    messages.success(request, gettext("“%(name)s” is deleted.") % {"name": deleted.name})
    return redirect(_way_back(request, deleted))


def _way_back(request: SignedInRequest, saved: RuleSet) -> str:
    back = request.GET.get("next", "")
    if back.startswith("/") and url_has_allowed_host_and_scheme(back, None):
        return back
    return reverse("new_table", query={"game": saved.game})
