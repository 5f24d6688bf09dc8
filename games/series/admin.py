from collections.abc import Iterable

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from games.series.models import Hook, Series
from games.site.admin import RemovingAdmin, StaffAdmin


@admin.register(Series)
class SeriesAdmin(StaffAdmin[Series]):
    list_display = ("id", "name", "named_by")
    fields = list_display
    list_select_related = ["named_by"]
    search_fields = ["id__exact", "name"]
    ordering = ["-name", "pk"]
    actions = ["unname"]

    def actions_for(self, row: Series) -> Iterable[str]:
        return ["unname"] if row.name else []

    @admin.action(description=_("Remove the name or the text"))
    def unname(self, request: HttpRequest, rows: QuerySet[Series]) -> HttpResponse | None:
        return self.act_on(request, rows, Series.erase_text)


@admin.register(Hook)
class HookAdmin(RemovingAdmin[Hook]):
    """It does not show the address."""

    list_display = ("service", "series", "connected_by", "created_at", "refusal")
    fields = list_display
    list_select_related = ["series", "connected_by"]
    search_fields = ["connected_by__username"]
