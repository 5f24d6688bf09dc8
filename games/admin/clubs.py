"""Clubs and tournaments, which the staff may close or cancel."""

from collections.abc import Iterable

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.admin.base import StaffAdmin
from games.clubs import running
from games.models.club import Club
from games.models.tournament import Tournament
from games.tournaments import organising


@admin.register(Club)
class ClubAdmin(StaffAdmin[Club]):
    list_display = ("name", "description", "entry", "created_at", "closed_at")
    fields = list_display
    list_filter = ["entry"]
    search_fields = ["name"]
    ordering = ["-created_at"]
    actions = ["close"]

    def actions_for(self, row: Club) -> Iterable[str]:
        return [] if row.closed_at else ["close"]

    @admin.action(description=_("Close the club"))
    def close(self, request: HttpRequest, rows: QuerySet[Club]) -> HttpResponse | None:
        return self.act_on(request, rows, running.shut, gettext("This cannot be undone."))


@admin.register(Tournament)
class TournamentAdmin(StaffAdmin[Tournament]):
    list_display = ("name", "organiser", "club", "game", "format", "status", "created_at")
    fields = list_display
    list_select_related = ["organiser", "club"]
    list_filter = ["status", "game"]
    search_fields = ["name", "organiser__username"]
    ordering = ["-created_at"]
    actions = ["cancel"]

    def actions_for(self, row: Tournament) -> Iterable[str]:
        return [] if row.ended_at else ["cancel"]

    @admin.action(description=_("Cancel the tournament"))
    def cancel(self, request: HttpRequest, rows: QuerySet[Tournament]) -> HttpResponse | None:
        return self.act_on(request, rows, organising.call_off, gettext("This cannot be undone."))
