"""The staff's page for tournaments, which they may cancel."""

from collections.abc import Iterable

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.site.admin import StaffAdmin
from games.tournaments import organising
from games.tournaments.models import Tournament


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
