"""A link to someone's try at a daily board, opened by a friend who may not see it yet."""

from collections.abc import Callable
from functools import wraps

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from games.models.daily import Board

MatchView = Callable[[HttpRequest, str], HttpResponse]


def or_offer_the_board(view: MatchView) -> MatchView:
    """Sends the reader of a match's page to its daily board, where the page would be missing."""

    @wraps(view)
    def offering(request: HttpRequest, match_id: str) -> HttpResponse:
        try:
            return view(request, match_id)
        except Http404:
            return redirect(get_object_or_404(Board, attempts__match=match_id))

    return offering
