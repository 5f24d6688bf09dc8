from collections.abc import Iterable

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Device
from games.admin.base import StaffAdmin


@admin.register(Device)
class DeviceAdmin(StaffAdmin[Device]):
    """It shows neither the endpoint nor the keys."""

    list_display = ("user", "name", "service", "created_at")
    fields = list_display
    list_select_related = ["user"]
    search_fields = ["user__username"]
    actions = ["remove"]

    def actions_for(self, row: Device) -> Iterable[str]:
        return ["remove"]

    @admin.action(description=_("Delete"))
    def remove(self, request: HttpRequest, rows: QuerySet[Device]) -> HttpResponse | None:
        def delete(row: Device) -> int:
            return rows.filter(pk=row.pk).delete()[0]

        return self.act_on(request, rows, delete, gettext("This cannot be undone."))
