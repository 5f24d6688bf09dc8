"""Dealing with another player: blocking, undoing a block or a mute, and reporting."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext

from accounts.requests import SignedInRequest
from games.chat import muting, reports
from games.membership import blocking
from games.membership.directory import player_named
from games.refusals import NotFoundError
from games.web.missing import or_404
from games.web.social.actions import action
from games.web.social.reporting import report_page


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
    send = partial(reports.report_player, request.user, reported, match=match)
    context = {"player": reported, "match": match}
    return report_page(request, "social/report.html", context, send, then=match or "home")
