"""What the pages of tournaments and of clubs share: their buttons, and reporting their texts."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.requests import SignedInRequest
from games.chat import reports
from games.models.club import LONGEST_TEXT, Club
from games.models.tournament import Tournament
from games.refusals import sentence_of
from games.rules.errors import RefusalError
from games.web.missing import or_404
from games.web.social.reporting import report_page

Place = TypeVar("Place", Tournament, Club)
View = Callable[..., HttpResponse]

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
    """An announcement that was just refused, for its form to show again."""
    return str(request.session.pop(_DRAFT, ""))


def report(request: SignedInRequest, place: Tournament | Club) -> HttpResponse:
    asked = request.GET.get("announcement")
    if asked is not None and not (asked.isascii() and asked.isdecimal() and len(asked) < 18):
        raise Http404
    number = int(asked) if asked else None
    with or_404():
        said = None if number is None else reports.announcement_of(place, number, request.user)
    send = partial(reports.report_text, request.user, place, announcement_id=number)
    return report_page(request, "social/report_text.html", {"place": place, "said": said}, send)
