"""The notices of tournaments and clubs, and their words."""

from collections.abc import Iterable

from django.utils.text import Truncator
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrPromise

from accounts.models import Block, User
from games.models.announcement import Act, Announcement
from games.models.club import Club
from games.models.notice import Kind, Notice
from games.models.tournament import Tournament
from games.notifications import inbox, notices, open_pages

KINDS = (Kind.CHECK_IN, Kind.TOURNAMENT, Kind.CLUB)
LONGEST_HEADLINE = 160

_ACTS: dict[str, StrPromise] = {
    Act.EDITED: gettext_lazy("The organiser changed the details."),
    Act.CALLED: gettext_lazy("The organiser opened the check-in."),
    Act.STARTED: gettext_lazy("The organiser started the tournament."),
    Act.ADMITTED: gettext_lazy("The organiser admitted a late entrant: %(name)s."),
    Act.REMOVED: gettext_lazy("The organiser removed an entrant: %(name)s."),
    Act.ENDED_TABLE: gettext_lazy("The organiser ended table %(table)s of round %(round)s."),
    Act.CANCELLED: gettext_lazy("The organiser cancelled the tournament."),
    Act.CALLED_OFF: gettext_lazy("The tournament was cancelled."),
    Act.TOO_FEW: gettext_lazy("Too few players came, so the tournament was cancelled."),
    Act.REPEATED: gettext_lazy("The organiser is running this tournament again."),
}
_NEWS = {
    **_ACTS,
    "soon": gettext_lazy("It starts soon."),
    "check_in": gettext_lazy("It starts soon. Check in now, or you will not be seated."),
    "absent": gettext_lazy("You did not check in, so it started without you."),
    "left": gettext_lazy("You left your table, and will not be paired again unless you return."),
    "bye": gettext_lazy("You have a bye in round %(round)s."),
    "finished": gettext_lazy("It is over. Your place: %(rank)s."),
    "asking": gettext_lazy("%(name)s asks to join."),
    "let_in": gettext_lazy("You were admitted."),
    "put_out": gettext_lazy("You were removed."),
    "owner": gettext_lazy("You are now the owner."),
    "admin": gettext_lazy("You are now an admin."),
    "member": gettext_lazy("You are now an ordinary member."),
    "closed": gettext_lazy("The club was closed."),
    "new_tournament": gettext_lazy("The club has a new tournament."),
}


def tell(
    readers: Iterable[User],
    place: Tournament | Club,
    news: str,
    *,
    sender: User | None = None,
    by_mail: bool = False,
    **details: object,
) -> None:
    """`news` is a key of `_NEWS`, whose words may name the sender and any of the details."""
    kind = Kind.CLUB if isinstance(place, Club) else Kind.TOURNAMENT
    about = {"news": news, "place": place.pk, "title": place.name, "url": place.get_absolute_url()}
    notices.tell(
        readers,
        Kind.CHECK_IN if news == "check_in" else kind,
        sender=sender,
        details=about | details,
        by_mail=by_mail,
    )


def announce(readers: Iterable[User], announcement: Announcement) -> None:
    """A text does not reach those who are kept apart from its author."""
    author = announcement.author
    unwilling = {author.pk, *Block.objects.kept_apart_from(author)} if author else set()
    tell(
        [reader for reader in readers if reader.pk not in unwilling],
        announcement.place,
        announcement.act,
        sender=author or announcement.about,
        by_mail=announcement.act not in (Act.ADMITTED, Act.REMOVED, Act.ENDED_TABLE),
        announcement=announcement.pk,
        text=announcement.text,
        **announcement.details,
    )


def take_back(place: Tournament | Club, reader: User | None = None, **details: object) -> None:
    """The notices about `place` that have these details, from everyone or from one reader."""
    wanted = {f"details__{name}": value for name, value in {"place": place.pk, **details}.items()}
    found = Notice.objects.filter(kind__in=KINDS, **wanted)
    inbox.remove(found.filter(user=reader) if reader else found)


def mark_read(place: Tournament | Club, reader: User) -> None:
    """Its page says all that they do. A call to check in stays until it is answered."""
    unread = reader.notices.unread().filter(details__url=place.get_absolute_url())
    unread = unread.exclude(kind=Kind.CHECK_IN)
    if unread.exists() and unread.update(read=True):
        open_pages.players_changed([reader.pk])


def words_of(announcement: Announcement) -> str:
    if announcement.act == Act.SAID:
        return announcement.text
    name = announcement.about.local_name if announcement.about else ""
    return _ACTS[announcement.act] % {**announcement.details, "name": name}


def in_full(notice: Notice) -> str:
    details, name = notice.details, notice.sender.local_name if notice.sender else ""
    told = details.get("text") or _NEWS[details["news"]] % {**details, "name": name}
    return f"{details['title']}: {told}"


def headline(notice: Notice) -> str:
    return Truncator(in_full(notice)).chars(LONGEST_HEADLINE)


def lines(notice: Notice) -> list[str]:
    return [] if headline(notice) == in_full(notice) else [notice.details["text"]]
