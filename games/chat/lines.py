"""Talk at a table. Only its players write, and at a private table only they read."""

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from games.chat import muting
from games.chat.models import LONGEST_LINE, ChatLine
from games.matches.models import Match, Seat, iso
from games.matches.table import Table
from games.notifications import notices
from games.rules.errors import MalformedError
from games.rules.events import Json
from games.rules.phrase import gettext_noop
from games.site import broadcast, limits
from games.site.text import one_line

LINES_PER_PAGE = 100


def say(table: Table, author: User, typed: str) -> ChatLine:
    if not table.may_chat(table.seat_of(author.pk)):
        table.require_seat(author)  # which says why not
    text = one_line(typed, LONGEST_LINE)
    if not text:
        raise MalformedError(gettext_noop("write something first"))
    limits.spend("chat", author)
    line = ChatLine.objects.create(match=table.match, author=author, text=text)
    if table.match.started_at is None:
        line.present.add(*table.users)
    push = {"message": {"chat": shown(line)}, "hidden_from": sorted(muting.deaf_to(author))}
    if table.match.private:
        push["only_for"] = [user.pk for user in table.users]
    broadcast.publish_on_commit([(table.match.pk, push)])
    return line


def remove(line_id: int) -> bool:
    """Removes a line, from the open tables too. Returns False if it was gone already."""
    if line := ChatLine.objects.filter(pk=line_id).first():
        line.delete()
        broadcast.publish_on_commit([(line.match_id, {"message": {"chat_removed": line_id}})])
        notices.staff_acted(line.author, "line_removed")
    return line is not None


def open_to(table: Table, reader: User | None) -> QuerySet[ChatLine]:
    """Gives the lines that `reader` may know of.

    Someone who stood up from a private table keeps only what was said while they sat there.
    """
    lines = table.match.chat_lines.all()
    if not table.match.private or reader in table.users:
        return lines
    return lines.filter(present=reader) if reader else lines.none()


def history(table: Table, reader: User | None, before: int | None = None) -> list[ChatLine]:
    """Gives the latest lines that `reader` may hear, oldest first."""
    lines = open_to(table, reader).select_related("author").order_by("-pk")
    if reader:
        lines = lines.exclude(author__in=muting.unheard_by(reader))
    if before is not None:
        lines = lines.filter(pk__lt=before)
    return list(lines[:LINES_PER_PAGE])[::-1]


def shown(line: ChatLine) -> Json:
    return {"id": line.pk, "name": line.author.username, "text": line.text, "at": iso(line.at)}


def read_up_to(table: Table, number: int | None) -> int:
    """Gives a line's id. To a spectator, only what is said from now on is new."""
    return _latest(table.match) if number is None else table.seats[number].chat_read


def mark_read(match: Match, reader: User, up_to: int) -> None:
    """Moves the reader's mark, but only forwards, so that an old tab undoes nothing."""
    up_to = min(up_to, _latest(match))
    reader.seats.filter(match=match, chat_read__lt=up_to).update(chat_read=up_to)


def with_unread(seats: QuerySet[Seat], reader: User) -> QuerySet[Seat]:
    """Gives the reader's own seats, each with `has_unread_chat`."""
    new = ChatLine.objects.filter(match=OuterRef("match"), pk__gt=OuterRef("chat_read"))
    heard = new.exclude(author=reader).exclude(author__in=muting.unheard_by(reader))
    return seats.annotate(has_unread_chat=Exists(heard))


def _latest(match: Match) -> int:
    return match.chat_lines.order_by("pk").values_list("pk", flat=True).last() or 0
