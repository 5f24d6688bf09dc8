"""The inbox, and the notices that call a player from whatever page they are on."""

from datetime import timedelta

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import is_valid_path, reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.sessions import SignedInRequest
from games.lobby import invitations
from games.matches import clocks
from games.matches.models import Match
from games.notifications import inbox, kinds
from games.notifications.models import Kind
from games.site.shortcuts import render_refreshing

ROWS_A_PAGE = 30
MOST_CALLS = 2  # more would cover the page; the rest are in the inbox
JUST_STARTED = timedelta(minutes=2)  # later, a match by correspondence is news for the inbox only
NEW_IN_SESSION = "new_notices"


@require_safe
@login_required
def show(request: SignedInRequest) -> HttpResponse:
    """To see it is to read it. What was new stays marked until the page is opened again."""
    user = request.user
    items = inbox.items_of(user).exclude(kind=Kind.INVITED)
    page = Paginator(items, ROWS_A_PAGE).get_page(request.GET.get("page"))
    marked = request.session.get(NEW_IN_SESSION, [])
    new = [each.pk for each in page if not each.read or (request.htmx and each.pk in marked)]  # type: ignore[attr-defined]
    if new != marked:
        request.session[NEW_IN_SESSION] = new
    inbox.mark_read(user.pk)
    context = {"page_obj": page, "new": new, "invited": lambda: invitations.awaiting(user)}
    return render_refreshing(
        request, "notifications/inbox.html", "notifications/inbox_items.html", context
    )


@require_safe
@never_cache
@login_required
def calls(request: SignedInRequest) -> HttpResponse:
    """Gives the calls for the page at `?page=`, with nothing that this page says already."""
    page = request.GET.get("page", "")
    unread = inbox.items_of(request.user).filter(read=False, kind__in=kinds.calls())
    unread = unread.prefetch_related(None)
    slow = Q(match__turn_seconds__gte=clocks.CORRESPONDENCE_SECONDS.start)
    unread = unread.exclude(slow, kind=Kind.STARTED, created_at__lt=timezone.now() - JUST_STARTED)
    if page in (reverse("home"), reverse("inbox")):
        unread = unread.exclude(kind=Kind.INVITED)
    elif (route := is_valid_path(page)) and route.url_name == "match":
        # What can wait does not cover a table.
        unread = unread.exclude((slow & ~Q(kind=Kind.CLAIM)) | Q(kind__in=[Kind.VOTE, Kind.PAUSE]))
        here = Match.objects.filter(pk=route.kwargs["match_id"])
        if series := here.values_list("series", flat=True).first():  # the table offers it
            unread = unread.exclude(kind=Kind.INVITED, match__series=series)
    asked = {each.match_id: each for each in invitations.awaiting(request.user)} if unread else {}
    shown = [
        (notice, asked.get(notice.match_id or "") if notice.kind == Kind.INVITED else None)
        for notice in unread
        if kinds.url(notice) != page and (notice.kind != Kind.INVITED or notice.match_id in asked)
    ]
    return render(request, "notifications/calls.html", {"calls": shown[:MOST_CALLS], "back": page})
