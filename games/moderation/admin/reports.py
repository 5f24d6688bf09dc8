from collections.abc import Iterable

from django.contrib import admin
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.chat import lines
from games.chat.models import ChatLine
from games.clubs import running
from games.clubs.models import Club
from games.moderation import suspension
from games.moderation.admin.players import SUSPENSION_WARNING
from games.moderation.models import Report
from games.moderation.reports import reports_for
from games.notifications import notices
from games.rules.phrase import gettext_noop
from games.series.models import Series
from games.sharing.models import SharedPosition
from games.site.admin import StaffAdmin, link_to_table, staff_member
from games.site.refusals import ConflictError
from games.tournaments.models import Announcement, Tournament

LINES_AROUND = 10
_SUMMARY = ("created_at", "outcome", "about", "reported", "quote", "reason", "reporter")


@admin.register(Report)
class ReportAdmin(StaffAdmin[Report]):
    change_form_template = "moderation/admin/report.html"
    list_display = _SUMMARY
    list_select_related = ["reported", "reporter", "club", "tournament"]
    list_filter = ["outcome"]
    lookups = ("reported",)
    search_fields = ["reported__username", "reporter__username"]
    name_lookups = ["reported__name_key__contains", "reporter__name_key__contains"]
    ordering = [F("handled_at").desc(nulls_first=True), "created_at"]  # type: ignore[list-item]
    fields = [*_SUMMARY, "match", "table", "conversation", "handled_by", "handled_at"]
    actions = ["dismiss", "remove_line", "remove_text", "suspend"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports_for(staff_member(request))

    def actions_for(self, row: Report) -> Iterable[str]:
        if row.outcome != Report.Outcome.OPEN:
            return []
        text = ["remove_text"] if _text_of(row) else []
        if row.reported.deleted_at:
            return ["dismiss", *text]
        return ["dismiss", *(["remove_line"] if row.line_id else text), "suspend"]

    @admin.display(description=pgettext_lazy("what a report concerns", "About"))
    def about(self, report: Report) -> str:
        """Links to the admin's page, since the staff may not be in the club."""
        if place := report.club or report.tournament:
            page = reverse(f"admin:games_{place._meta.model_name}_change", args=[place.pk])
            label = place.name
        elif report.match_id:
            page, label = reverse("match", args=[report.match_id]), report.match_id
        else:
            return report.get_subject_display()
        return format_html('{}: <a href="{}">{}</a>', report.get_subject_display(), page, label)

    @admin.display(description=_("Table"))
    def table(self, report: Report) -> str:
        return link_to_table(report.match) if report.match else "-"

    @admin.display(description=_("Conversation"))
    def conversation(self, report: Report) -> str:
        talk = ChatLine.objects.filter(match=report.match_id).select_related("author")
        before = Q(pk__lte=report.line_id) if report.line_id else Q(at__lte=report.created_at)
        around = [
            *reversed(talk.filter(before).order_by("-pk")[:LINES_AROUND]),
            *talk.exclude(before).order_by("pk")[:LINES_AROUND],
        ]
        said = ((line.author.local_name, line.text) for line in around)
        return format_html_join("", "<div><b>{}</b> {}</div>", said) or "-"

    @admin.action(description=_("Dismiss the report"))
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> HttpResponse | None:
        def dismiss(report: Report) -> bool:
            return _close(request, Q(pk=report.pk), Report.Outcome.DISMISSED)

        return self.act_on(request, reports, dismiss)

    @admin.action(description=_("Remove the chat line"))
    def remove_line(self, request: HttpRequest, reports: QuerySet[Report]) -> HttpResponse | None:
        def remove(report: Report) -> bool:
            if report.line_id is None:
                raise ConflictError(gettext_noop("this report has no chat line to remove"))
            return _remove_line(request, report.line_id, Report.Outcome.REMOVED)

        return self.act_on(request, reports, remove)

    @admin.action(description=_("Remove the name or the text"))
    def remove_text(self, request: HttpRequest, reports: QuerySet[Report]) -> HttpResponse | None:
        def remove(report: Report) -> None:
            if not _remove_text(request, report, Report.Outcome.CLEARED):
                raise ConflictError(gettext_noop("this report has no such text to remove"))
            notices.staff_acted(report.reported, "text_removed")

        return self.act_on(request, reports, remove)

    @admin.action(description=_("Suspend the reported account"))
    def suspend(self, request: HttpRequest, reports: QuerySet[Report]) -> HttpResponse | None:
        def suspend(report: Report) -> bool:
            suspended = suspension.suspend(report.reported, by=staff_member(request))
            closed = _close(request, Q(pk=report.pk), Report.Outcome.SUSPENDED)
            if report.line_id:
                _remove_line(request, report.line_id, Report.Outcome.SUSPENDED)
            _remove_text(request, report, Report.Outcome.SUSPENDED)
            return suspended or closed

        return self.act_on(
            request, reports, suspend, str(SUSPENSION_WARNING), name=lambda report: report.reported
        )


def _text_of(report: Report) -> Announcement | Club | Tournament | Series | SharedPosition | None:
    """Gives the reported text, or None once it is gone or someone else has replaced it."""
    if report.subject == Report.Subject.ANNOUNCEMENT:
        return report.announcement
    if report.series:
        return report.series if report.series.named_by_id == report.reported_id else None
    if report.position:
        return report.position if report.position.caption else None
    if report.club:
        return report.club if report.club.words_by(report.reported_id) else None
    tournament = report.tournament
    return tournament if tournament and tournament.named_by_id == report.reported_id else None


def _remove_text(request: HttpRequest, report: Report, outcome: Report.Outcome) -> bool:
    if (text := _text_of(report)) is None:
        return False
    alike = Q(subject=report.subject, reported=report.reported, **{report.subject: text})
    _close(request, alike, outcome)
    if isinstance(text, Series | SharedPosition):
        text.erase_text()
    else:
        running.erase(text, report.reported)
    return True


def _remove_line(request: HttpRequest, line_id: int, outcome: Report.Outcome) -> bool:
    _close(request, Q(line=line_id), outcome)  # everyone's reports of it
    return lines.remove(line_id)


def _close(request: HttpRequest, which: Q, outcome: Report.Outcome) -> bool:
    still_open = Report.objects.filter(which, outcome=Report.Outcome.OPEN)
    for reporter in User.objects.filter(pk__in=still_open.values("reporter")):
        notices.staff_acted(reporter, "report_handled")
    member, now = staff_member(request), timezone.now()
    return bool(still_open.update(outcome=outcome, handled_by=member, handled_at=now))
