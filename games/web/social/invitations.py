"""Answering an invitation from whichever page shows it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from accounts.requests import SignedInRequest
from games.lobby import invitations
from games.web.social.actions import action


@action(then="home")
def accept(request: SignedInRequest, match_id: str) -> HttpResponse:
    table = invitations.accept(request.user, match_id, request.POST.get("seed") or None)
    return redirect(table.match)


@action(then="home")
def decline(request: SignedInRequest, match_id: str) -> None:
    invitations.decline(request.user, match_id)
    messages.success(request, gettext("You declined the invitation."))
