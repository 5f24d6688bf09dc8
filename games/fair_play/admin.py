"""The staff's page of evidence. Nothing here acts by itself."""

from collections.abc import Callable, Iterable
from functools import partial
from operator import attrgetter
from typing import Any

from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrPromise

from accounts.models import User
from games.fair_play.models import Finding
from games.fair_play.signs import Sign
from games.fair_play.words import sentence_of
from games.moderation import sanctions, voiding
from games.moderation.admin.players import BAR_WARNING, VOID_ALL_WARNING
from games.rules.phrase import gettext_noop
from games.site.admin import StaffAdmin, staff_member
from games.site.refusals import ConflictError

Outcome = Finding.Outcome
Action = Callable[["FindingAdmin", HttpRequest, QuerySet[Finding]], HttpResponse | None]

_SANCTIONS: dict[str, tuple[Callable[[User, User], bool], StrPromise | str]] = {
    Outcome.WARNED: (sanctions.warn, ""),
    Outcome.BARRED: (sanctions.bar, BAR_WARNING),
    Outcome.VOIDED: (voiding.void_all, VOID_ALL_WARNING),
}


def _sanction(outcome: Finding.Outcome, role: str, label: StrPromise) -> Action:
    """Makes the action that falls on a finding's helper, or on its gainer."""
    (apply, warning), player_of = _SANCTIONS[outcome], attrgetter(role)

    def act(page: "FindingAdmin", request: HttpRequest, finding: Finding) -> bool:
        if finding.sign == Sign.SAME_DEVICE:
            raise ConflictError(gettext_noop("a shared browser alone is no ground for that"))
        if applied := apply(player_of(finding), staff_member(request)):
            with translation.override(None):  # for the account's history, in every language
                page.log_change(request, player_of(finding), str(label))
        return _close(request, finding, outcome) or applied

    @admin.action(description=label)
    def action(
        page: "FindingAdmin", request: HttpRequest, findings: QuerySet[Finding]
    ) -> HttpResponse | None:
        return page.act_on(request, findings, partial(act, page, request), str(warning), player_of)

    return action


@admin.register(Finding)
class FindingAdmin(StaffAdmin[Finding]):
    list_display = ["sign", "evidence", "outcome"]
    list_filter = ["outcome", "sign"]
    list_per_page = 30
    search_fields = ["helper__username", "gainer__username"]
    name_lookups = ["helper__name_key__contains", "gainer__name_key__contains"]
    ordering = [F("handled_at").desc(nulls_first=True), "-strength"]  # type: ignore[list-item]
    fields = ["sentence", "players", "matches", "updated_at", "outcome", "handled_by", "handled_at"]
    actions = [
        "dismiss",
        *("warn_helper", "bar_helper", "void_helper"),
        *("warn_gainer", "bar_gainer", "void_gainer"),
    ]

    warn_helper = _sanction(Outcome.WARNED, "helper", _("Warn the one who helps"))
    bar_helper = _sanction(Outcome.BARRED, "helper", _("Bar the one who helps"))
    void_helper = _sanction(Outcome.VOIDED, "helper", _("Void all matches of the one who helps"))
    warn_gainer = _sanction(Outcome.WARNED, "gainer", _("Warn the one who gains"))
    bar_gainer = _sanction(Outcome.BARRED, "gainer", _("Bar the one who gains"))
    void_gainer = _sanction(Outcome.VOIDED, "gainer", _("Void all matches of the one who gains"))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Finding]:
        return Finding.objects.shown_to(staff_member(request)).select_related("helper", "gainer")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Fair play")})

    def actions_for(self, row: Finding) -> Iterable[str]:
        dismiss, *others = map(str, self.actions)
        return [
            *([dismiss] if row.outcome == Outcome.OPEN else []),
            *([] if row.sign == Sign.SAME_DEVICE else others),
        ]

    @admin.display(description=_("Evidence"))
    def sentence(self, finding: Finding) -> str:
        return sentence_of(finding)

    @admin.display(description=_("Evidence"))
    def evidence(self, finding: Finding) -> str:
        return render_to_string("fair_play/evidence.html", {"finding": finding})

    @admin.display(description=_("Players"))
    def players(self, finding: Finding) -> str:
        roles = [(_("Helps"), finding.helper), (_("Gains"), finding.gainer)]
        links = (
            (role, reverse("admin:accounts_user_change", args=[user.pk]), user.local_name)
            for role, user in roles
        )
        return format_html_join("", '<div>{}: <a href="{}">{}</a></div>', links)

    @admin.display(description=_("Matches"))
    def matches(self, finding: Finding) -> str:
        return render_to_string("fair_play/moves.html", {"finding": finding})

    @admin.action(description=_("Dismiss the finding"))
    def dismiss(self, request: HttpRequest, findings: QuerySet[Finding]) -> HttpResponse | None:
        def dismiss(finding: Finding) -> bool:
            return finding.outcome == Outcome.OPEN and _close(request, finding, Outcome.DISMISSED)

        return self.act_on(request, findings, dismiss)


def _close(request: HttpRequest, finding: Finding, outcome: Finding.Outcome) -> bool:
    other = Finding.objects.filter(pk=finding.pk).exclude(outcome=outcome)
    member, now = staff_member(request), timezone.now()
    return bool(other.update(outcome=outcome, handled_by=member, handled_at=now))
