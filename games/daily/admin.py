from collections.abc import Iterable
from functools import partial

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.daily.entering import set_struck
from games.daily.models import Entrant
from games.rules.phrase import gettext_noop
from games.site import figures
from games.site.admin import StaffAdmin


@admin.register(Entrant)
class EntrantAdmin(StaffAdmin[Entrant]):
    list_display = ("player", "day", "boards", "percentage", "struck")
    fields = list_display
    list_select_related = ["user", "day"]
    list_filter = ["struck"]
    lookups = ("user", "day")
    search_fields = ["day__date__startswith"]
    name_lookups = ["user__name_key"]
    ordering = ["-day", "-percent"]
    actions = ["strike", "restore"]
    own_row = gettext_noop("this is your own entry: ask another of the staff")

    def may_judge(self, member: User, row: Entrant) -> bool:
        return row.user != member

    def actions_for(self, row: Entrant) -> Iterable[str]:
        return [] if row.bot else ["restore" if row.struck else "strike"]

    @admin.display(description=_("Player"))
    def player(self, entrant: Entrant) -> str:
        return entrant.name

    @admin.display(description=_("Percentage"), ordering="percent")
    def percentage(self, entrant: Entrant) -> str | None:
        return None if entrant.percent is None else figures.percent(entrant.percent)

    @admin.action(description=_("Strike from the day"))
    def strike(self, request: HttpRequest, rows: QuerySet[Entrant]) -> HttpResponse | None:
        warning = gettext("The entrant is told, and the day is scored again without them.")
        return self.act_on(request, rows, partial(set_struck, struck=True), warning)

    @admin.action(description=_("Put back in the day"))
    def restore(self, request: HttpRequest, rows: QuerySet[Entrant]) -> HttpResponse | None:
        return self.act_on(request, rows, partial(set_struck, struck=False))
