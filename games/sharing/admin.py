from django.contrib import admin

from games.sharing.models import SharedPosition
from games.site.admin import RemovingAdmin


@admin.register(SharedPosition)
class SharedPositionAdmin(RemovingAdmin[SharedPosition]):
    list_display = ("id", "caption", "author", "created_at")
    fields = list_display
    list_select_related = ["author"]
    search_fields = ["author__username", "caption"]
    ordering = ["-created_at"]
