from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.deprecation import MiddlewareMixin

from games.daily.models import Board


class OfferTheBoard(MiddlewareMixin):
    """Leads a link to someone's try to its board, for a friend who may not see that try yet."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        route = request.resolver_match
        if not (isinstance(error, Http404) and route and route.url_name in ("match", "replay")):
            return None
        board = Board.objects.filter(attempts__match=route.kwargs["match_id"]).first()
        return redirect(board) if board else None
