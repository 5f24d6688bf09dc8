"""Complaints, which the staff handle in the admin."""

from django.db.models import Model

from accounts.models import User
from games import limits
from games.chat.text import one_line
from games.matches import store
from games.matches.table import Table
from games.models.chat import LONGEST_REASON, Report
from games.models.club import Club, Member, Role
from games.models.match import Match
from games.models.tournament import Tournament
from games.refusals import NotFoundError
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop


def report_line(table: Table, reporter: User, line_id: int, reason: str) -> None:
    line = table.match.chat_lines.select_related("author").filter(pk=line_id).first()
    if line is None:
        raise NotFoundError(gettext_noop("there is no such message"))
    reason = one_line(reason, LONGEST_REASON)
    _file(reporter, line.author, reason, line.text, match=table.match, line=line)


def report_player(reporter: User, reported: User, reason: str, match: Match | None = None) -> None:
    if not (reason := one_line(reason, LONGEST_REASON)):
        raise MalformedError(gettext_noop("tell the staff what happened"))
    _file(reporter, reported, reason, "", match=match, line=None)


def report_text(
    reporter: User, place: Tournament | Club, reason: str, announcement_id: int | None = None
) -> None:
    """The name and description of a tournament or a club, or one of its announcements."""
    about: dict[str, Model] = {"club" if isinstance(place, Club) else "tournament": place}
    if announcement_id is not None:
        said = place.announcements.filter(pk=announcement_id).first()
        unread = isinstance(place, Club) and not Member.objects.includes(place.pk, reporter.pk)
        if said is None or said.author is None or unread:
            raise NotFoundError(gettext_noop("there is no such message"))
        author, quote, about = said.author, said.text, {"announcement": said}
    elif isinstance(place, Club):
        owner = place.members.filter(role=Role.OWNER).first() or place.members.admitted().first()
        if owner is None:
            raise NotFoundError(gettext_noop("there is no such club"))
        author, quote = owner.user, f"{place.name}. {place.description}"
    else:
        author, quote = place.organiser, place.name
    _file(reporter, author, one_line(reason, LONGEST_REASON), quote, **about)


def match_with(reported: User, match_id: str | None) -> Match | None:
    """The match that a report names, if any. The player may have left it before its start."""
    if not match_id:
        return None
    table = store.read(match_id)
    if reported not in table.users and not table.match.chat_lines.filter(author=reported).exists():
        raise NotFoundError(gettext_noop("nobody of that name sits at this table"))
    return table.match


def _file(reporter: User, reported: User, reason: str, quote: str, **about: Model | None) -> None:
    if reported == reporter:
        raise MalformedError(gettext_noop("you cannot report yourself"))
    complaint = {"reported": reported, "reason": reason, **about}
    if reporter.reports_made.filter(outcome=Report.Outcome.OPEN, **complaint).exists():
        return  # sent twice
    limits.spend("report", reporter)
    reporter.reports_made.create(**complaint, quote=quote)
