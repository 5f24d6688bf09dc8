from collections.abc import Iterable
from functools import partial

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.admin.base import StaffAdmin, staff_member
from games.membership import suspension

SUSPENSION_WARNING = _(
    "A suspended player is signed out, leaves every queue and open table, and resigns every match "
    "in play. You can reinstate the account later, but not its matches."
)


@admin.register(User)
class PlayerAdmin(StaffAdmin[User]):
    """Only an administrator may edit: to change an offensive name, or to appoint staff."""

    list_display = ["username", "is_active", "is_staff", "is_bot", "date_joined"]
    list_filter = ["is_active", "is_staff", "is_bot"]
    search_fields = ["username", "email"]
    ordering = ["-pk"]
    readonly_fields = ["email", "active", "date_joined", "last_login", "deleted_at", "related"]
    fields = ["username", "is_bot", "is_staff", "is_superuser", *readonly_fields]
    actions = ["suspend", "reinstate"]

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return staff_member(request).is_superuser and not (obj and obj.deleted_at)

    def actions_for(self, row: User) -> Iterable[str]:
        if row.deleted_at:
            return []
        return ["suspend" if row.is_active else "reinstate"]

    @admin.display(description=User._meta.get_field("is_active").verbose_name, boolean=True)
    def active(self, user: User) -> bool:
        """The field's own help would say to untick a box that is not there."""
        return user.is_active

    @admin.display(description=_("See also"))
    def related(self, user: User) -> str:
        return format_html(
            '<a href="{1}?reported={0}">{2}</a> · <a href="{3}?seats__user={0}">{4}</a>',
            user.pk,
            reverse("admin:games_report_changelist"),
            gettext("Reports about this player"),
            reverse("admin:games_match_changelist"),
            gettext("Matches"),
        )

    @admin.action(description=_("Suspend the account"))
    def suspend(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        act = partial(suspension.suspend, by=staff_member(request))
        return self.act_on(request, users, act, str(SUSPENSION_WARNING))

    @admin.action(description=_("Reinstate the account"))
    def reinstate(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        return self.act_on(request, users, partial(suspension.reinstate, by=staff_member(request)))
