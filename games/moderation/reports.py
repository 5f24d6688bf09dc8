"""Complaints, which the staff handle in the admin."""

from django.db.models import Model, QuerySet

from accounts.models import User
from games.chat import lines
from games.clubs.models import Club
from games.matches import visibility
from games.matches.models import Match
from games.matches.table import Table
from games.moderation.models import LONGEST_REASON, Report
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop
from games.series.models import Series
from games.sharing.models import SharedPosition
from games.site import limits
from games.site.refusals import NotFoundError
from games.site.text import one_line
from games.tournaments.models import Announcement, Tournament

Subject = Report.Subject


def report_line(table: Table, reporter: User, line_id: int, reason: str) -> None:
    """A report quotes its line, so it must be one that the reporter may know of."""
    line = lines.open_to(table, reporter).select_related("author").filter(pk=line_id).first()
    if line is None:
        raise NotFoundError(gettext_noop("there is no such message"))
    _file(reporter, line.author, reason, Subject.LINE, line.text, match=table.match, line=line)


def report_player(reporter: User, reported: User, reason: str, match: Match | None = None) -> None:
    if not one_line(reason, LONGEST_REASON):
        raise MalformedError(gettext_noop("tell the staff what happened"))
    _file(reporter, reported, reason, Subject.PLAYER, "", match=match, line=None)


def report_text(
    reporter: User, place: Tournament | Club, reason: str, announcement_id: int | None = None
) -> None:
    """Reports the name and description of a tournament or a club, or one of its announcements.

    Where two people wrote a club's words, each answers for their own in a report of its own.
    """
    about: dict[str, Model] = {"club" if isinstance(place, Club) else "tournament": place}
    if announcement_id is not None:
        about["announcement"] = said = announcement_of(place, announcement_id, reporter)
        subject, quotes = Subject.ANNOUNCEMENT, {said.author: said.text}
    elif isinstance(place, Club):
        authors = filter(None, (place.named_by, place.described_by))
        subject, quotes = Subject.CLUB, {by: ". ".join(place.words_by(by.pk)) for by in authors}
    else:
        subject, quotes = Subject.TOURNAMENT, {place.named_by: place.name}
    written = {author: quote for author, quote in quotes.items() if author and quote}
    if not written:
        raise NotFoundError(gettext_noop("there is no such club"))
    if len(written) > 1:
        written.pop(reporter, None)
    for author, quote in written.items():
        _file(reporter, author, reason, subject, quote, **about)


def report_series(reporter: User, series: Series, reason: str) -> None:
    if not (series.name and series.named_by):
        raise NotFoundError(gettext_noop("there is no such message"))
    _file(reporter, series.named_by, reason, Subject.SERIES, series.name, series=series)


def report_caption(reporter: User, shared: SharedPosition, reason: str) -> None:
    if not shared.caption:
        raise NotFoundError(gettext_noop("there is no such message"))
    _file(reporter, shared.author, reason, Subject.POSITION, shared.caption, position=shared)


def announcement_of(place: Tournament | Club, announcement_id: int, reader: User) -> Announcement:
    said = place.announcements.filter(pk=announcement_id).exclude(author=None).first()
    if said is None or (isinstance(place, Club) and not place.people.contains(reader)):
        raise NotFoundError(gettext_noop("there is no such message"))
    return said


def match_with(reporter: User, reported: User, match_id: str | None) -> Match | None:
    """Gives the match that a report names, if any. The player may have left it before its start."""
    if not match_id:
        return None
    table = visibility.find(match_id, reporter.pk)
    if reported not in table.users and not table.match.chat_lines.filter(author=reported).exists():
        raise NotFoundError(gettext_noop("nobody of that name sits at this table"))
    return table.match


def _file(
    reporter: User, reported: User, reason: str, subject: str, quote: str, **about: Model | None
) -> None:
    reason = one_line(reason, LONGEST_REASON)
    if reported == reporter:
        raise MalformedError(gettext_noop("you cannot report yourself"))
    complaint = {"reported": reported, "reason": reason, "subject": subject, **about}
    if reporter.reports_made.filter(outcome=Report.Outcome.OPEN, **complaint).exists():
        return  # sent twice
    limits.spend("report", reporter)
    reporter.reports_made.create(**complaint, quote=quote)


def reports_for(member: User) -> QuerySet[Report]:
    """Only an administrator sees reports about themselves, having nobody above to judge."""
    return Report.objects.all() if member.is_superuser else Report.objects.exclude(reported=member)
