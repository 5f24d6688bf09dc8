"""Dealing with another player: blocking, undoing a block or a mute, and reporting."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from accounts.requests import SignedInRequest
from games.chat import muting, reports
from games.membership import blocking
from games.membership.directory import player_named
from games.refusals import NotFoundError, sentence_of
from games.rules.errors import RefusalError
from games.web.limited import with_limit_status
from games.web.missing import or_404
from games.web.social.actions import action
from games.web.social.forms import ReportForm


@login_required
def blocks(request: SignedInRequest) -> HttpResponse:
    context = {"blocked": blocking.blocked_by(request.user), "muted": muting.muted_by(request.user)}
    return render(request, "social/blocks.html", context)


@action(then="blocks")
def block(request: SignedInRequest) -> None:
    other = player_named(request.POST.get("name", ""))
    blocking.block(request.user, other)
    messages.success(request, gettext("You blocked %(name)s.") % {"name": other.username})


@action(then="blocks")
def unblock(request: SignedInRequest) -> None:
    other = player_named(request.POST.get("name", ""))
    blocking.unblock(request.user, other)
    messages.success(request, gettext("You unblocked %(name)s.") % {"name": other.username})


@action(then="blocks")
def unmute(request: SignedInRequest) -> None:
    other = player_named(request.POST.get("name", ""))
    muting.unmute(request.user, other)
    messages.success(request, gettext("You unmuted %(name)s.") % {"name": other.username})


@login_required
def report(request: SignedInRequest, name: str) -> HttpResponse:
    with or_404():
        reported = player_named(name)
    try:
        match = reports.match_with(reported, request.GET.get("match"))
    except NotFoundError:
        match = None  # the player has left that table, and can still be reported
    form = ReportForm(request.POST if request.method == "POST" else None)
    context = {"form": form, "player": reported, "match": match}
    if not form.is_valid():
        return render(request, "social/report.html", context)
    try:
        reports.report_player(request.user, reported, form.cleaned_data["reason"], match)
    except RefusalError as refusal:
        form.add_error(None, sentence_of(refusal))  # the text is kept
        return with_limit_status(render(request, "social/report.html", context), refusal)
    messages.success(request, gettext("Thank you. The staff will read your report."))
    return redirect(match or "home")
