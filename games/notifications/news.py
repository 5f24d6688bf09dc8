"""What the notices of tournaments and clubs share. Each of the two has its own words."""

from collections.abc import Callable, Iterable

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.text import Truncator

from accounts.models import Block, User
from games.clubs.models import Club
from games.notifications import notices, open_pages
from games.notifications.kinds import Definition
from games.notifications.models import BulkNotice, Kind, News, Notice
from games.notifications.timing import Item
from games.tournaments.models import Announcement, Tournament

LONGEST_HEADLINE = 160
READERS_PER_STEP = 100  # others' moves wait for these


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
    """Tells a piece of `news`, for which the place's feature has words in its `notices.py`."""
    if isinstance(place, Club):
        bulk = BulkNotice(kind=Kind.CLUB, club=place)
    else:
        kind = Kind.CHECK_IN if news == News.CHECK_IN else Kind.TOURNAMENT
        bulk = BulkNotice(kind=kind, tournament=place)
    bulk.news, bulk.announcement, bulk.sender = news, announcement, sender
    bulk.details, bulk.by_mail, bulk.readers = details, by_mail, _ids_of(readers)
    _tell_some(bulk)


def tell_more() -> bool:
    """Goes on with the oldest notice that has readers left. Returns False if there is none."""
    if not BulkNotice.objects.exists():
        return False
    with transaction.atomic():
        if bulk := BulkNotice.objects.select_for_update().order_by("pk").first():
            _tell_some(bulk)
    return True


def _tell_some(bulk: BulkNotice) -> None:
    some, bulk.readers = bulk.readers[:READERS_PER_STEP], bulk.readers[READERS_PER_STEP:]
    about = ("kind", "news", "tournament", "club", "announcement", "sender", "details")
    notice = Notice(**{name: getattr(bulk, name) for name in about})
    notices.send(notice, User.objects.filter(pk__in=some), by_mail=bulk.by_mail)
    if bulk.readers:
        bulk.save()
    elif bulk.pk:
        bulk.delete()


def _ids_of(readers: Iterable[User]) -> list[int]:
    if isinstance(readers, QuerySet):
        return list(readers.values_list("pk", flat=True))
    return [each.pk for each in readers]


def announce(readers: Iterable[User], announcement: Announcement, *, by_mail: bool = True) -> None:
    """A text does not reach those who are kept apart from its author."""
    author = announcement.author
    unwilling = {author.pk, *Block.objects.kept_apart_from(author)} if author else set()
    tell(
        User.objects.filter(pk__in=set(_ids_of(readers)) - unwilling),
        announcement.place,
        announcement.act,
        sender=author or announcement.about,
        by_mail=by_mail,
        announcement=announcement if author else None,
        **announcement.details,
    )


def mark_read(place: Tournament | Club, reader: User, *, requests: bool = False) -> None:
    """Marks what the place's page says as read. Requests to join are listed on another page.

    A call to check in stays until it is answered.
    """
    unread = reader.notices.unread().exclude(kind=Kind.CHECK_IN)
    unread = (
        unread.filter(club=place) if isinstance(place, Club) else unread.filter(tournament=place)
    )
    unread = unread.filter(news=News.ASKING) if requests else unread.exclude(news=News.ASKING)
    if unread.exists() and unread.update(read=True):
        open_pages.players_changed([reader.pk])


def definition(
    kind: Kind,
    words: Callable[[Notice], str],
    holds: Callable[[str], Q],
    url: Callable[[Notice], str],
    *,
    is_call: bool = False,
) -> Definition:
    """Defines a kind whose headline names the place, and gives its `words` or its announcement."""

    def in_full(notice: Notice) -> str:
        place, said = notice.tournament or notice.club, notice.announcement
        return f"{place}: {said.text if said else words(notice)}"

    def headline(notice: Notice) -> str:
        return Truncator(in_full(notice)).chars(LONGEST_HEADLINE)

    def lines(item: Item) -> list[str]:
        notice, said = item.notice, item.notice.announcement
        return [said.text] if said and headline(notice) != in_full(notice) else []

    return Definition(kind, headline, news_holds=holds, url=url, lines=lines, is_call=is_call)
