"""The staff's page for clubs, which they may close."""

from collections.abc import Iterable

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.clubs import running
from games.clubs.models import Club
from games.site.admin import StaffAdmin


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
