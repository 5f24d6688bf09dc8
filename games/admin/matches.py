"""Staff may be playing too, so until a match is finished they see what a spectator sees."""

import json
from collections.abc import Iterable

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.admin.base import StaffAdmin
from games.ladders.void import void
from games.matches import log
from games.matches.commands import perform
from games.matches.table import Table
from games.models.match import Match, Status

EVENTS_SHOWN = 500
_SUMMARY = ("id", "game", "players", "status", "rated", "voided", "created_at")


@admin.register(Match)
class MatchAdmin(StaffAdmin[Match]):
    list_display = _SUMMARY
    list_filter = ["status", "rated", "private"]
    lookups = ("seats__user",)
    search_fields = ["id__exact", "seats__user__username__iexact"]
    ordering = ["-created_at"]
    fields = [*_SUMMARY, "ended_at", "private", "turn_seconds", "house_rules", "events"]
    actions = ["void", "cancel"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        matches = super().get_queryset(request).defer("secret", "state")
        return matches.select_related("result").prefetch_related("seats__user")

    def view_on_site(self, match: Match) -> str:
        return match.get_absolute_url()

    def actions_for(self, row: Match) -> Iterable[str]:
        if row.status in (Status.OPEN, Status.PLAYING):
            return ["cancel"]
        return ["void"] if hasattr(row, "result") and not self.voided(row) else []

    @admin.display(description=_("Players"))
    def players(self, match: Match) -> str:
        seats = sorted(match.seats.all(), key=lambda seat: (seat.number or 0, seat.joined))
        names = [
            format_html(
                '<a href="{}">{}</a>',
                reverse("admin:accounts_user_change", args=[seat.user_id]),
                seat.name,
            )
            if seat.user_id
            else seat.name
            for seat in seats
        ]
        return format_html_join(", ", "{}", zip(names))

    @admin.display(description=_("Voided"), boolean=True)
    def voided(self, match: Match) -> bool:
        return hasattr(match, "result") and match.result.voided_at is not None

    @admin.display(description=_("The end of the log"))
    def events(self, match: Match) -> str:
        events = log.events_of(match, after=max(0, match.seq - EVENTS_SHOWN))
        if match.status != Status.FINISHED:
            events = [match.rules.seen_by(event, None) for event in events]
        return format_html_join("", "<div><code>{}</code></div>", zip(map(json.dumps, events)))

    @admin.action(description=_("Void the rated result"))
    def void(self, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponse | None:
        warning = gettext(
            "A voided match no longer counts, and all later ratings are recomputed. "
            "Closed seasons stand. This cannot be undone."
        )
        return self.act_on(request, matches, void, warning)

    @admin.action(description=_("Cancel the unfinished match"))
    def cancel(self, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponse | None:
        warning = gettext("A cancelled match ends at once with no result. This cannot be undone.")
        return self.act_on(request, matches, lambda match: perform(match.pk, _call_off), warning)


def _call_off(table: Table) -> None:
    if table.match.status != Status.OPEN:
        table.require_in_play()
    table.cancel()
