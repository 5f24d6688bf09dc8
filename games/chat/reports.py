"""Complaints, which the staff handle in the admin."""

from accounts.models import User
from games import limits
from games.chat.text import one_line
from games.matches import store
from games.matches.table import Table
from games.models.chat import LONGEST_REASON, ChatLine, Report
from games.models.match import Match
from games.refusals import NotFoundError
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop


def report_line(table: Table, reporter: User, line_id: int, reason: str) -> None:
    line = table.match.chat_lines.select_related("author").filter(pk=line_id).first()
    if line is None:
        raise NotFoundError(gettext_noop("there is no such message"))
    _file(reporter, line.author, one_line(reason, LONGEST_REASON), table.match, line)


def report_player(reporter: User, reported: User, reason: str, match: Match | None = None) -> None:
    if not (reason := one_line(reason, LONGEST_REASON)):
        raise MalformedError(gettext_noop("tell the staff what happened"))
    _file(reporter, reported, reason, match, line=None)


def match_with(reported: User, match_id: str | None) -> Match | None:
    """The match that a report names, if any. The player may have left it before its start."""
    if not match_id:
        return None
    table = store.read(match_id)
    if reported not in table.users and not table.match.chat_lines.filter(author=reported).exists():
        raise NotFoundError(gettext_noop("nobody of that name sits at this table"))
    return table.match


def _file(
    reporter: User, reported: User, reason: str, match: Match | None, line: ChatLine | None
) -> None:
    if reported == reporter:
        raise MalformedError(gettext_noop("you cannot report yourself"))
    complaint = {"reported": reported, "match": match, "line": line, "reason": reason}
    if reporter.reports_made.filter(outcome=Report.Outcome.OPEN, **complaint).exists():
        return  # sent twice
    limits.spend("report", reporter)
    reporter.reports_made.create(**complaint, quote=line.text if line else "")
