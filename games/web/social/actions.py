"""A button that does one thing for a signed-in player, and then leads to a page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, resolve_url
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from games.refusals import sentence_of
from games.rules.errors import RefusalError

View = Callable[..., HttpResponse]


def action(*, then: str) -> Callable[[Callable[..., HttpResponse | None]], View]:
    """Goes to the page in `next`, or else the one named `then`, and shows any refusal there."""

    def decorate(view: Callable[..., HttpResponse | None]) -> View:
        @require_POST
        @wraps(view)
        def act(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if not request.user.is_authenticated:
                return redirect_to_login(resolve_url(then))  # not back here, which takes no GET
            onward = way_back(request) or then
            try:
                return view(request, **arguments) or redirect(onward)
            except RefusalError as refusal:
                messages.error(request, sentence_of(refusal))
                return redirect(onward)

        return act

    return decorate


def way_back(request: HttpRequest) -> str | None:
    back = request.POST.get("next", "")
    return back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else None
