"""What the staff's pages share: rows are read, and changed only through named actions."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import translation
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.admin import FindsNames
from accounts.models import User
from games.matches.models import Match
from games.rules.errors import RefusalError
from games.site.refusals import ForbiddenError, message_of

M = TypeVar("M", bound=Model)


def staff_member(request: HttpRequest) -> User:
    return cast(User, request.user)


def link_to_table(match: Match) -> str:
    return format_html('<a href="{}">{}</a>', match.get_absolute_url(), gettext("Go to the table"))


class StaffAdmin(FindsNames, admin.ModelAdmin[M]):
    change_form_template = "site/admin/row.html"
    show_full_result_count = False
    lookups: tuple[str, ...] = ()  # allowed in the address, beyond those of `list_filter`
    own_row = ""  # the refusal for a row that `may_judge` keeps from a member

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_view_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django allows any field, so `?secret__startswith=` would spell a secret out.
        return lookup in (*self.lookups, *(f"{field}__exact" for field in self.list_filter))

    def actions_for(self, row: M) -> Iterable[str]:
        """Names the actions that make sense for this row. Each gets a button on its page."""
        return ()

    def may_judge(self, member: User, row: M) -> bool:
        return True

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        labels, row = self._labels(request), context["original"]
        if self.may_judge(staff_member(request), row):
            context["row_actions"] = [(name, labels[name]) for name in self.actions_for(row)]
        context["title"], context["subtitle"] = str(row), None
        return super().render_change_form(request, context, *args, **kwargs)

    def _labels(self, request: HttpRequest) -> dict[str, str]:
        """Returns the label of each action that is allowed, in the current language."""
        return dict(self.get_action_choices(request, default_choices=[]))

    def act_on(
        self,
        request: HttpRequest,
        rows: Iterable[M],
        act: Callable[[M], object],
        warning: str = "",
        name: Callable[[M], object] = str,
    ) -> HttpResponse | None:
        """Acts on each row, and records who did. With a `warning`, it asks first.

        `act` returns False if it found nothing to do.
        `name` gives what the action falls on, where that is not the row itself.
        """
        label = self._labels(request)[request.POST["action"]]
        if warning and "confirmed" not in request.POST:
            named = [(row.pk, name(row)) for row in rows]
            context = {"title": label, "warning": warning, "rows": named, "opts": self.opts}
            context |= self.admin_site.each_context(request)
            return TemplateResponse(request, "site/admin/confirm.html", context)
        with translation.override(None):  # the history is read in every language
            deed = self._labels(request)[request.POST["action"]]
        for row in rows:
            what = {"row": f"{label} ({name(row)})"}
            try:
                if not self.may_judge(staff_member(request), row):
                    raise ForbiddenError(self.own_row)
                changed = act(row) is not False
            except RefusalError as refusal:
                self.message_user(request, f"{name(row)}: {message_of(refusal)}", messages.ERROR)
                continue
            if changed:
                self.log_change(request, row, deed)
                self.message_user(request, gettext("Done: %(row)s") % what, messages.SUCCESS)
            else:
                self.message_user(
                    request, gettext("Nothing to do: %(row)s") % what, messages.WARNING
                )
        return None


class RemovingAdmin(StaffAdmin[M]):
    """For rows with which the staff can do nothing but delete them."""

    actions = ["remove"]

    def actions_for(self, row: M) -> Iterable[str]:
        return ["remove"]

    @admin.action(description=_("Delete"))
    def remove(self, request: HttpRequest, rows: QuerySet[M]) -> HttpResponse | None:
        def delete(row: M) -> int:
            # Not `row.delete()`, which clears the id that the history then needs.
            return rows.filter(pk=row.pk).delete()[0]

        return self.act_on(request, rows, delete, gettext("This cannot be undone."))
