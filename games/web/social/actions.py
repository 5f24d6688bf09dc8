"""A button that does one thing for a signed-in player, and then leads to a page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, resolve_url
from django.views.decorators.http import require_POST

from games.rules.errors import RefusalError
from games.web.lobby.forms import sentence_of

View = Callable[..., HttpResponse]


def action(*, then: str) -> Callable[[Callable[..., HttpResponse | None]], View]:
    """Goes to the page named `then` unless the view answers itself, showing any refusal there."""

    def decorate(view: Callable[..., HttpResponse | None]) -> View:
        @require_POST
        @wraps(view)
        def act(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if not request.user.is_authenticated:
                return redirect_to_login(resolve_url(then))  # not back here, which takes no GET
            try:
                return view(request, **arguments) or redirect(then)
            except RefusalError as refusal:
                messages.error(request, sentence_of(refusal))
                return redirect(then)

        return act

    return decorate
