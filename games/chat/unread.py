"""How far each player has read a table's chat."""

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from games.chat import muting
from games.chat.models import ChatLine
from games.matches.models import Match, Seat
from games.matches.table import Table


def read_up_to(table: Table, number: int | None) -> int:
    """Gives a line's id. To a spectator, only what is said from now on is new."""
    return _latest(table.match) if number is None else table.seats[number].chat_read


def mark_read(match: Match, reader: User, up_to: int) -> None:
    """Moves the reader's mark, but only forwards, so that an old tab undoes nothing."""
    up_to = min(up_to, _latest(match))
    reader.seats.filter(match=match, chat_read__lt=up_to).update(chat_read=up_to)


def marked(seats: QuerySet[Seat], reader: User) -> QuerySet[Seat]:
    """Gives the reader's own seats, each with `has_unread_chat`."""
    new = ChatLine.objects.filter(match=OuterRef("match"), pk__gt=OuterRef("chat_read"))
    heard = new.exclude(author=reader).exclude(author__in=muting.unheard_by(reader))
    return seats.annotate(has_unread_chat=Exists(heard))


def _latest(match: Match) -> int:
    return match.chat_lines.order_by("pk").values_list("pk", flat=True).last() or 0
