from django.contrib import admin

from accounts.models import Device
from games.site.admin import RemovingAdmin


@admin.register(Device)
class DeviceAdmin(RemovingAdmin[Device]):
    """It shows neither the endpoint nor the keys."""

    list_display = ("user", "name", "service", "created_at", "failed_at")
    fields = list_display
    lookups = ("failed_at__isnull",)  # for the link from Health
    list_select_related = ["user"]
    search_fields = ["user__username"]
    name_lookups = ["user__name_key__contains"]
