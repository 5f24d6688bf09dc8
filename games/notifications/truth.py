"""Whether a notice is still true. It is asked when notices are listed, counted or sent.

Each kind has a condition on how things now stand, so nobody has to take a notice back. A kind
that has none tells of the past, and stays true for as long as its link opens.
"""

from collections.abc import Callable
from functools import reduce
from operator import or_

from django.db.models import Count, Exists, F, OuterRef, Q
from django.utils import timezone

from games.clubs.models import ADMINS, MEMBERS, Member, Role
from games.lobby.models import Invitation
from games.matches import clocks
from games.matches.models import Match, Seat, Status
from games.notifications.models import TO_OUTSIDERS, Kind, News, Notice, NoticeQuerySet
from games.tournaments.models import Act, Entry, State

Conditions = dict[str, Callable[[], Q]]


def still_true(notices: NoticeQuerySet) -> NoticeQuerySet:
    """Only the conditions of the kinds that are there go into the query, and mostly none is."""
    kinds = notices.order_by().values_list("kind", "news").distinct()
    conditions = [Q(kind=kind, news=news) & _condition(kind, news) for kind, news in kinds]
    return notices.filter(reduce(or_, conditions)) if conditions else notices.none()


def holds(notice: Notice) -> bool:
    return Notice.objects.filter(_condition(notice.kind, notice.news), pk=notice.pk).exists()


def _condition(kind: str, news: str) -> Q:
    if kind in (Kind.TOURNAMENT, Kind.CHECK_IN):
        return _tournament_opens() & _OF_A_TOURNAMENT.get(news, Q)()
    if kind == Kind.CLUB:
        reaches = Q() if news in TO_OUTSIDERS else _in_club("club")
        return reaches & _OF_A_CLUB.get(news, Q)()
    return _OF_A_TABLE.get(kind, _table_opens)()


def _seated(who: str = "user", **such: object) -> Q:
    return Q(Exists(Seat.objects.filter(match=OuterRef("match"), user=OuterRef(who), **such)))


def _entered(who: str = "user", **such: object) -> Q:
    entries = Entry.objects.filter(tournament=OuterRef("tournament"), user=OuterRef(who))
    return Q(Exists(entries.filter(**such)))


def _in_club(club: str, roles: tuple[Role, ...] = MEMBERS, who: str = "user") -> Q:
    members = Member.objects.filter(club=OuterRef(club), user=OuterRef(who), role__in=roles)
    return Q(Exists(members))


def _table_opens() -> Q:
    """As `matches.visibility` decides it. A notice with no table passes too."""
    return Q(match__club=None) | _seated() | _in_club("match__club")


def _tournament_opens() -> Q:
    """As `Tournament.objects.open_to` decides it."""
    played = _entered(seed__isnull=False, state__in=[State.IN, State.AWAY])
    over = Q(tournament__ended_at__isnull=False)
    return Q(tournament__club=None) | _in_club("tournament__club") | (over & played)


def _plays() -> Q:
    return Q(match__status=Status.PLAYING) & _seated(left=False)


def _turn_is_open() -> Q:
    return _seated(turn=OuterRef("seq"), deadline__isnull=False)


def _is_full() -> Q:
    table = Match.objects.filter(pk=OuterRef("match")).alias(taken=Count("seats"))
    return Q(Exists(table.filter(taken=F("size"))))


def _is_invited() -> Q:
    asked = Invitation.objects.current(timezone.now()).filter(declined=False)
    return Q(Exists(asked.filter(match=OuterRef("match"), guest=OuterRef("user"))))


def _is(status: Status, **such: object) -> Q:
    return Q(tournament__status=status, **{f"tournament__{k}": v for k, v in such.items()})


def _manages() -> Q:
    return Q(tournament__organiser=F("user")) | _in_club("tournament__club", ADMINS)


_OF_A_TABLE: Conditions = {
    Kind.INVITED: lambda: _is_invited() & ~_is_full() & _table_opens(),
    Kind.REMOVED: lambda: ~_seated() & ~_is_invited() & _table_opens(),
    Kind.AWAITED: lambda: Q(match__status=Status.OPEN) & _seated() & _is_full(),
    Kind.STARTED: _plays,
    Kind.VOTE: lambda: (
        _plays() & _seated(wants_cancel=False) & _seated("sender", wants_cancel=True)
    ),
    Kind.MISSED: _plays,
    Kind.TURN: _turn_is_open,
    Kind.REMINDER: _turn_is_open,
}

_OF_A_TOURNAMENT: Conditions = {
    News.NEW_TOURNAMENT: lambda: _is(Status.OPEN),
    Act.REPEATED: lambda: _is(Status.OPEN),
    Act.EDITED: lambda: _is(Status.OPEN) & _entered(state=State.IN),
    News.SOON: lambda: _is(Status.OPEN, called=True) & _entered(state=State.IN),
    News.CHECK_IN: lambda: (
        _is(Status.OPEN, called=True, turn_seconds__lte=clocks.LIVE_SECONDS[-1])
        & _entered(state=State.IN, checked_in=False)
    ),
    News.FINISHED: lambda: _entered(seed__isnull=False),
    News.BYE: lambda: _is(Status.PLAYING) & _entered(state=State.IN),
    News.LEFT: lambda: _is(Status.PLAYING, last_round=False) & _entered(state=State.AWAY),
    News.ASKING: lambda: _is(Status.PLAYING) & _entered("sender", state=State.ASKING) & _manages(),
    News.LET_IN: lambda: Q(tournament__ended_at=None) & _entered(state=State.IN),
    News.REFUSED: lambda: ~_entered(state__in=[State.IN, State.AWAY, State.ASKING]),
    News.PUT_OUT: lambda: _entered(state=State.REMOVED),
}

_OF_A_CLUB: Conditions = {
    News.ASKING: lambda: _in_club("club", (Role.ASKING,), "sender") & _in_club("club", ADMINS),
    News.REFUSED: lambda: ~_in_club("club", (*MEMBERS, Role.ASKING)),
    News.PUT_OUT: lambda: ~_in_club("club"),
    News.OWNER: lambda: _in_club("club", (Role.OWNER,)),
    News.ADMIN: lambda: _in_club("club", (Role.ADMIN,)),
    News.MEMBER: lambda: _in_club("club", (Role.MEMBER,)),
}
