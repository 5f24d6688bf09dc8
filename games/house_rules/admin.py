from django.contrib import admin

from games.house_rules.models import RuleSet
from games.site.admin import RemovingAdmin


@admin.register(RuleSet)
class RuleSetAdmin(RemovingAdmin[RuleSet]):
    list_display = ("name", "owner", "club", "game", "options")
    fields = list_display
    list_select_related = ["owner", "club"]
    list_filter = ["game"]
    search_fields = ["name", "owner__username"]
