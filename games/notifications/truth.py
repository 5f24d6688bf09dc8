"""Whether a notice is still true. It is asked when notices are listed, counted or sent.

Each kind's definition has a condition on how things now stand, so nobody takes a notice back.
"""

from functools import reduce
from operator import or_

from django.db.models import Case, Exists, OuterRef, Q, When

from games.clubs.models import MEMBERS, Member, Role
from games.matches.models import Seat
from games.notifications import kinds
from games.notifications.models import Notice, NoticeQuerySet


def still_true(notices: NoticeQuerySet) -> NoticeQuerySet:
    """Filters by the conditions of only those kinds that are there. Most often none is."""
    present = notices.order_by().values_list("kind", "news").distinct()
    conditions = [Q(kind=kind, news=news) & _condition(kind, news) for kind, news in present]
    if not conditions:
        return notices.none()
    # Given the bare conditions, SQLite would begin from every match in play, and not the notices.
    return notices.filter(Case(When(reduce(or_, conditions), then=True), default=False))


def holds(notice: Notice) -> bool:
    return Notice.objects.filter(_condition(notice.kind, notice.news), pk=notice.pk).exists()


def _condition(kind: str, news: str) -> Q:
    definition = kinds.of(kind)
    return definition.holds() & definition.news_holds(news)


def seated(who: str = "user", **such: object) -> Q:
    """Holds while the reader, or else the sender, has such a seat at the notice's table."""
    held = Q(user=OuterRef(who)) | Q(keeper=OuterRef(who))
    return Q(Exists(Seat.objects.filter(held, match=OuterRef("match"), **such)))


def in_club(club: str, roles: tuple[Role, ...] = MEMBERS, who: str = "user") -> Q:
    """Holds while the reader, or else the sender, has such a role in the club at that field."""
    members = Member.objects.filter(club=OuterRef(club), user=OuterRef(who), role__in=roles)
    return Q(Exists(members))


def table_opens() -> Q:
    """Holds while the reader may see the table, as `matches.visibility` decides it."""
    return Q(match__club=None) | seated() | in_club("match__club")
