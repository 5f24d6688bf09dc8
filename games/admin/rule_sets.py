from collections.abc import Iterable

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.admin.base import StaffAdmin
from games.models.rule_set import RuleSet


@admin.register(RuleSet)
class RuleSetAdmin(StaffAdmin[RuleSet]):
    list_display = ("name", "owner", "club", "game", "options")
    fields = list_display
    list_select_related = ["owner", "club"]
    list_filter = ["game"]
    search_fields = ["name", "owner__username"]
    actions = ["remove"]

    def actions_for(self, row: RuleSet) -> Iterable[str]:
        return ["remove"]

    @admin.action(description=_("Delete"))
    def remove(self, request: HttpRequest, rows: QuerySet[RuleSet]) -> HttpResponse | None:
        def delete(row: RuleSet) -> int:
            # Not `row.delete()`, which clears the id that the history then needs.
            return rows.filter(pk=row.pk).delete()[0]

        return self.act_on(request, rows, delete, gettext("This cannot be undone."))
