"""The notices of a tournament: the words of each piece of news, and when it is still true."""

from collections.abc import Callable

from django.db.models import Exists, F, OuterRef, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrPromise

from games.clubs.models import ADMINS
from games.matches import clocks
from games.matches.models import Status
from games.notifications.kinds import filled_in
from games.notifications.models import Kind, News, Notice
from games.notifications.news import definition
from games.notifications.truth import in_club
from games.tournaments.models import Act, Announcement, Entry, State

_ACTS: dict[str, StrPromise] = {
    Act.EDITED: gettext_lazy("The organiser changed the details."),
    Act.CALLED: gettext_lazy("The organiser opened the check-in."),
    Act.STARTED: gettext_lazy("The organiser started the tournament."),
    Act.ADMITTED: gettext_lazy("The organiser admitted a late entrant: %(name)s."),
    Act.READMITTED: gettext_lazy("The organiser let an entrant back in: %(name)s."),
    Act.REMOVED: gettext_lazy("The organiser removed an entrant: %(name)s."),
    Act.ENDED_TABLE: gettext_lazy("The organiser ended table %(table)s of round %(round)s."),
    Act.CANCELLED: gettext_lazy("The organiser cancelled the tournament."),
    Act.CALLED_OFF: gettext_lazy("The tournament was cancelled."),
    Act.TOO_FEW: gettext_lazy("Too few players came, so the tournament was cancelled."),
    Act.REPEATED: gettext_lazy("The organiser is running this tournament again."),
    Act.HANDED_OVER: gettext_lazy("The organiser is gone, so it passed to: %(name)s."),
}
_NEWS: dict[str, StrPromise] = {
    **_ACTS,
    News.NEW_TOURNAMENT: gettext_lazy("The club has a new tournament."),
    News.SOON: gettext_lazy("It starts soon."),
    News.CHECK_IN: gettext_lazy("It starts soon. Check in now, or you will not be seated."),
    News.ABSENT: gettext_lazy("You did not check in, so it started without you."),
    News.LEFT: gettext_lazy("You left your table, and will not be paired again unless you return."),
    News.BYE: gettext_lazy("You have a bye in round %(round)s."),
    News.FINISHED: gettext_lazy("It is over. Your place: %(rank)s."),
    News.ASKING: gettext_lazy("%(name)s asks to join."),
    News.LET_IN: gettext_lazy("You were admitted."),
    News.REFUSED: gettext_lazy("Your request to join was not granted."),
    News.PUT_OUT: gettext_lazy("You were removed."),
}


def _entered(who: str = "user", **such: object) -> Q:
    entries = Entry.objects.filter(tournament=OuterRef("tournament"), user=OuterRef(who))
    return Q(Exists(entries.filter(**such)))


def _tournament_opens() -> Q:
    """Holds while the reader may see it, as `Tournament.objects.open_to` decides."""
    played = _entered(seed__isnull=False, state__in=[State.IN, State.AWAY])
    over = Q(tournament__ended_at__isnull=False)
    return Q(tournament__club=None) | in_club("tournament__club") | (over & played)


def _is(status: Status, **such: object) -> Q:
    return Q(tournament__status=status, **{f"tournament__{k}": v for k, v in such.items()})


def _manages() -> Q:
    return Q(tournament__organiser=F("user")) | in_club("tournament__club", ADMINS)


def words_of(announcement: Announcement) -> str:
    if announcement.act == Act.SAID:
        return announcement.text
    name = announcement.about.local_name if announcement.about else ""
    return _ACTS[announcement.act] % {**announcement.details, "name": name}


# News that is not here tells of the past, and stays true.
_CONDITIONS: dict[str, Callable[[], Q]] = {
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


def _holds(news: str) -> Q:
    return _tournament_opens() & _CONDITIONS.get(news, Q)()


def _words(notice: Notice) -> str:
    """Reads the rank afresh, so that a corrected one shows here too."""
    if notice.news == News.FINISHED:
        own = Entry.objects.filter(tournament=notice.tournament_id, user=notice.user_id).first()
        return _NEWS[notice.news] % {"rank": own.rank if own else "-"}
    return filled_in(_NEWS[notice.news], notice)


def _url(notice: Notice) -> str:
    page = "manage_tournament" if notice.news == News.ASKING else "tournament"
    return reverse(page, args=[notice.tournament_id])


DEFINITIONS = [
    definition(Kind.TOURNAMENT, _words, _holds, _url),
    definition(Kind.CHECK_IN, _words, _holds, _url, is_call=True),
]
