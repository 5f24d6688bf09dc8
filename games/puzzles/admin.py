from collections.abc import Iterable
from functools import partial

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from games.puzzles.models import Puzzle
from games.site.admin import StaffAdmin


@admin.register(Puzzle)
class PuzzleAdmin(StaffAdmin[Puzzle]):
    list_display = ("id", "theme", "rating", "withdrawn")
    fields = list_display
    list_filter = ["theme", "withdrawn"]
    ordering = ["-mu"]
    actions = ["withdraw", "restore"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Puzzle]:
        return Puzzle.objects.filter(missed_by=None)  # the others are private

    def actions_for(self, row: Puzzle) -> Iterable[str]:
        return ["restore" if row.withdrawn else "withdraw"]

    @admin.display(description=_("Rating"), ordering="mu")
    def rating(self, puzzle: Puzzle) -> int:
        return puzzle.skill.shown

    @admin.action(description=_("Withdraw"))
    def withdraw(self, request: HttpRequest, rows: QuerySet[Puzzle]) -> HttpResponse | None:
        return self.act_on(request, rows, partial(_set_withdrawn, withdrawn=True))

    @admin.action(description=_("Offer again"))
    def restore(self, request: HttpRequest, rows: QuerySet[Puzzle]) -> HttpResponse | None:
        return self.act_on(request, rows, partial(_set_withdrawn, withdrawn=False))


def _set_withdrawn(puzzle: Puzzle, *, withdrawn: bool) -> bool:
    others = Puzzle.objects.filter(pk=puzzle.pk).exclude(withdrawn=withdrawn)
    return bool(others.update(withdrawn=withdrawn))
