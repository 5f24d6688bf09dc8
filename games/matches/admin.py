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

from accounts.models import User
from games.matches import log, visibility
from games.matches.commands import perform
from games.matches.models import Ending, Match, Seat, Status
from games.matches.table import Table
from games.moderation.voiding import void_match
from games.rules.phrase import gettext_noop
from games.site.admin import StaffAdmin, link_to_table

EVENTS_SHOWN = 500
_CLOCK = ["turn_seconds", "bank_seconds", "night_pause"]
_SUMMARY = ("id", "game", "players", "status", "rated", "voided", "created_at", "table")


@admin.register(Match)
class MatchAdmin(StaffAdmin[Match]):
    list_display = _SUMMARY
    list_filter = ["status", "rated", "private"]
    lookups = ("seats__user",)
    search_fields = ["id__exact"]
    name_lookups = ["seats__user__name_key"]
    ordering = ["-created_at"]
    fields = [*_SUMMARY, "ended_at", "private", *_CLOCK, "house_rules", "events"]
    actions = ["void", "cancel"]
    view_on_site = False  # `table` is in the list too
    own_row = gettext_noop("this is your own match: ask another of the staff")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        matches = super().get_queryset(request).defer("secret", "state")
        return matches.select_related("result").prefetch_related("seats__user")

    def may_judge(self, member: User, row: Match) -> bool:
        return all(seat.user_id != member.pk for seat in row.seats.all())

    def actions_for(self, row: Match) -> Iterable[str]:
        if row.status in (Status.OPEN, Status.PLAYING):
            return ["cancel"]
        return ["void"] if hasattr(row, "result") and not row.void else []

    @admin.display(description=_("Players"))
    def players(self, match: Match) -> str:
        seats = sorted(
            match.seats.all(), key=lambda seat: (seat.place or 0, seat.number or 0, seat.joined)
        )
        return format_html_join(", ", "{}", zip(map(_player, seats)))

    @admin.display(description=_("Table"))
    def table(self, match: Match) -> str:
        return link_to_table(match)

    @admin.display(description=_("Voided"), boolean=True)
    def voided(self, match: Match) -> bool:
        return match.void

    @admin.display(description=_("The end of the log"))
    def events(self, match: Match) -> str:
        if visibility.is_sealed(match):
            return gettext("Others can still play this deal, so its log opens later.")
        events = log.events_of(match, after=max(0, match.seq - EVENTS_SHOWN))
        if not visibility.shows_all_cards(match):
            events = [match.rules.seen_by(event, None) for event in events]
        return format_html_join("", "<div><code>{}</code></div>", zip(map(json.dumps, events)))

    @admin.action(description=_("Void the rated result"))
    def void(self, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponse | None:
        warning = gettext(
            "A voided match no longer counts, and all later ratings are recomputed. "
            "Closed seasons stand. This cannot be undone."
        )
        return self.act_on(request, matches, void_match, warning)

    @admin.action(description=_("Cancel the unfinished match"))
    def cancel(self, request: HttpRequest, matches: QuerySet[Match]) -> HttpResponse | None:
        warning = gettext("A cancelled match ends at once with no result. This cannot be undone.")
        return self.act_on(request, matches, lambda match: perform(match.pk, _call_off), warning)


def _player(seat: Seat) -> str:
    """Names a player, with their place once there is one."""
    place = f"{seat.place}.\N{NO-BREAK SPACE}" if seat.place else ""
    if seat.holder is None:
        return place + seat.local_name
    page = reverse("admin:accounts_user_change", args=[seat.holder_id])
    return format_html('{}<a href="{}">{}</a>', place, page, seat.local_name)


def _call_off(table: Table) -> None:
    if table.match.status != Status.OPEN:
        table.require_in_play()
    table.cancel(Ending.Reason.STAFF)
