from collections.abc import Iterable
from functools import partial
from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import CharField, Q, QuerySet
from django.db.models.functions import Cast
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.moderation import sanctions, suspension, voiding
from games.notifications import notices
from games.players import mentions, withdrawal
from games.site.admin import StaffAdmin, staff_member
from games.site.refusals import ConflictError, sentence_of

HISTORY_SHOWN = 50
SUSPENSION_WARNING = _(
    "A suspended player is signed out, leaves every queue and open table, and resigns every match "
    "in play. You can reinstate the account later, but not its matches."
)
BAR_WARNING = _(
    "A barred player leaves the queue and the ladders, and can start no rated match. Matches in "
    "play go on. You can lift the bar later."
)
VOID_ALL_WARNING = _(
    "Every finished rated match of this account is voided, except any that you played in. All "
    "later ratings are recomputed, and its opponents are told what they got back. Closed seasons "
    "stand. This cannot be undone."
)


class PlayerForm(forms.ModelForm[User]):
    def clean(self) -> None:
        super().clean()
        if not self.has_changed():
            raise forms.ValidationError(gettext("Nothing was changed."))
        if not (self.cleaned_data["is_staff"] and self.cleaned_data["is_superuser"]):
            try:
                withdrawal.require_another_administrator(self.instance)
            except ConflictError as refusal:
                raise forms.ValidationError(sentence_of(refusal)) from None


@admin.register(User)
class PlayerAdmin(StaffAdmin[User]):
    """Only an administrator may edit: to change an offensive name, or to appoint staff."""

    form = PlayerForm
    change_form_template = "moderation/admin/player.html"
    list_display = ["username", "is_active", "is_staff", "is_bot", "date_joined"]
    list_filter = ["is_active", "is_barred", "is_staff", "is_bot", "is_guest"]
    search_fields = ["username", "email"]
    name_lookups = ["name_key__contains"]
    ordering = ["-pk"]
    readonly_fields = [
        *("email", "active", "is_barred", "date_joined", "last_login", "deleted_at"),
        *("related", "history"),
    ]
    fields = ["username", "is_bot", "is_staff", "is_superuser", *readonly_fields]
    actions = [
        *("suspend", "reinstate", "warn", "bar", "lift_bar", "void_all"),
        *("vouch", "withdraw_vouch"),
    ]

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return staff_member(request).is_superuser and not (obj and obj.deleted_at)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.save(update_fields=[*form.changed_data, "name_key"])
        if set(form.changed_data) - {"username"}:
            notices.staff_acted(obj, "role_changed")
        if "username" in form.changed_data:
            notices.staff_acted(obj, "renamed")
            transaction.on_commit(lambda: mentions.redraw(mentions.tables_of(obj)), robust=True)

    def view_on_site(self, user: User) -> str | None:
        return None if user.deleted_at else reverse("player", args=[user.username])

    def actions_for(self, row: User) -> Iterable[str]:
        if row.deleted_at:
            return [] if row.is_guest else ["void_all"]
        on_the_ladders = [
            *(["warn"] if row.is_active else []),
            "lift_bar" if row.is_barred else "bar",
            "void_all",
            "withdraw_vouch" if row.vouches.exists() else "vouch",
        ]
        return [
            "suspend" if row.is_active else "reinstate",
            *([] if row.is_guest else on_the_ladders),
        ]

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

    @admin.display(description=_("What the staff have done"))
    def history(self, user: User) -> str:
        """Lists what the staff did to the account, on reports about it, and to its matches."""
        reports = user.reports_received.values(key=Cast("pk", CharField()))
        entries = LogEntry.objects.filter(
            Q(content_type__model="user", object_id=user.pk)
            | Q(content_type__model="report", object_id__in=reports)
            | Q(content_type__model="match", object_id__in=user.seats.values("match"))
        )
        latest = entries.select_related("user", "content_type")[:HISTORY_SHOWN]
        return render_to_string("moderation/admin/history.html", {"entries": latest})

    @admin.action(description=_("Suspend the account"))
    def suspend(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        act = partial(suspension.suspend, by=staff_member(request))
        return self.act_on(request, users, act, str(SUSPENSION_WARNING))

    @admin.action(description=_("Reinstate the account"))
    def reinstate(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        return self.act_on(request, users, partial(suspension.reinstate, by=staff_member(request)))

    @admin.action(description=_("Warn about fair play"))
    def warn(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        return self.act_on(request, users, partial(sanctions.warn, by=staff_member(request)))

    @admin.action(description=_("Bar from rated play"))
    def bar(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        act = partial(sanctions.bar, by=staff_member(request))
        return self.act_on(request, users, act, str(BAR_WARNING))

    @admin.action(description=_("Lift the bar"))
    def lift_bar(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        return self.act_on(request, users, partial(sanctions.lift_bar, by=staff_member(request)))

    @admin.action(description=_("Void all rated matches"))
    def void_all(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        act = partial(voiding.void_all, by=staff_member(request))
        return self.act_on(request, users, act, str(VOID_ALL_WARNING))

    @admin.action(description=_("Vouch for the player"))
    def vouch(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        return self.act_on(request, users, partial(sanctions.vouch, by=staff_member(request)))

    @admin.action(description=_("Stop vouching"))
    def withdraw_vouch(self, request: HttpRequest, users: QuerySet[User]) -> HttpResponse | None:
        act = partial(sanctions.withdraw_vouch, by=staff_member(request))
        warning = gettext("Ratings and ranks are recomputed as if nobody had ever vouched.")
        return self.act_on(request, users, act, warning)
