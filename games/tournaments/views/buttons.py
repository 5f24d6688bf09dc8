"""The buttons on the pages of a tournament or a club."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.clubs.models import LONGEST_TEXT, Club
from games.rules.errors import RefusalError
from games.site.refusals import sentence_of
from games.site.shortcuts import View
from games.tournaments.models import Tournament

Place = TypeVar("Place", Tournament, Club)

_DRAFT = "announcement_draft"


def button(
    find: Callable[[HttpRequest, str], Place], act: Callable[..., object], *, then: str
) -> View:
    """`act(request, place)` may give somewhere to go. If not, the page named `then` is shown."""

    @require_POST
    @wraps(act)
    def view(request: HttpRequest, place_id: str, **arguments: Any) -> HttpResponse:
        back = reverse(then, args=[place_id], query=request.GET)
        if not request.user.is_authenticated:
            return redirect_to_login(back)
        place, onward = find(request, place_id), None
        try:
            onward = act(request, place, **arguments)
        except RefusalError as refusal:
            messages.error(request, sentence_of(refusal))
            if text := request.POST.get("text"):
                request.session[_DRAFT] = text[: 2 * LONGEST_TEXT]
        return redirect(str(onward or back))

    return view


def draft(request: HttpRequest) -> str:
    """Gives an announcement that was just refused, for its form to show again."""
    return str(request.session.pop(_DRAFT, ""))
