"""The notices of tournaments and clubs, and their words."""

from collections.abc import Iterable

from django.utils.text import Truncator
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrPromise

from accounts.models import Block, User
from games.clubs.models import Club
from games.notifications import notices, open_pages
from games.notifications.models import Kind, News, Notice
from games.tournaments.models import Act, Announcement, Tournament

KINDS = (Kind.CHECK_IN, Kind.TOURNAMENT, Kind.CLUB)
LONGEST_HEADLINE = 160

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
    News.OWNER: gettext_lazy("You are now the owner."),
    News.ADMIN: gettext_lazy("You are now an admin."),
    News.MEMBER: gettext_lazy("You are now an ordinary member."),
    News.CLOSED: gettext_lazy("The club was closed."),
    News.NEW_TOURNAMENT: gettext_lazy("The club has a new tournament."),
}


def tell(
    readers: Iterable[User],
    place: Tournament | Club,
    news: str,
    *,
    sender: User | None = None,
    by_mail: bool = False,
    announcement: Announcement | None = None,
    **details: object,
) -> None:
    """`news` is a key of `_NEWS`, whose words may name the sender and any of the details."""
    if isinstance(place, Club):
        about = Notice(kind=Kind.CLUB, club=place)
    else:
        kind = Kind.CHECK_IN if news == News.CHECK_IN else Kind.TOURNAMENT
        about = Notice(kind=kind, tournament=place)
    about.news, about.announcement = news, announcement
    about.sender, about.details = sender, details
    notices.send(about, readers, by_mail=by_mail)


def announce(readers: Iterable[User], announcement: Announcement, *, by_mail: bool = True) -> None:
    """A text does not reach those who are kept apart from its author."""
    author = announcement.author
    unwilling = {author.pk, *Block.objects.kept_apart_from(author)} if author else set()
    tell(
        [reader for reader in readers if reader.pk not in unwilling],
        announcement.place,
        announcement.act,
        sender=author or announcement.about,
        by_mail=by_mail,
        announcement=announcement if author else None,
        **announcement.details,
    )


def mark_read(place: Tournament | Club, reader: User, *, requests: bool = False) -> None:
    """Its page says all that they do, but for the requests to join, which another page lists.

    A call to check in stays until it is answered.
    """
    unread = reader.notices.unread().exclude(kind=Kind.CHECK_IN)
    unread = (
        unread.filter(club=place) if isinstance(place, Club) else unread.filter(tournament=place)
    )
    unread = unread.filter(news=News.ASKING) if requests else unread.exclude(news=News.ASKING)
    if unread.exists() and unread.update(read=True):
        open_pages.players_changed([reader.pk])


def words_of(announcement: Announcement) -> str:
    if announcement.act == Act.SAID:
        return announcement.text
    name = announcement.about.local_name if announcement.about else ""
    return _ACTS[announcement.act] % {**announcement.details, "name": name}


def in_full(notice: Notice) -> str:
    """From how things now stand, so a new name or a corrected rank shows here too."""
    place = notice.tournament or notice.club
    assert place
    if notice.announcement:
        return f"{place.name}: {notice.announcement.text}"
    values = {**notice.details, "name": notice.sender.local_name if notice.sender else ""}
    if notice.news == News.FINISHED and notice.tournament:
        ranks = notice.tournament.entrants.filter(user=notice.user_id).values_list("rank")
        values["rank"] = next((rank for (rank,) in ranks), "-")
    return f"{place.name}: {_NEWS[notice.news] % values}"


def headline(notice: Notice) -> str:
    return Truncator(in_full(notice)).chars(LONGEST_HEADLINE)


def lines(notice: Notice) -> list[str]:
    said = notice.announcement
    return [said.text] if said and headline(notice) != in_full(notice) else []
