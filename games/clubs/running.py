"""Founding a club, describing it, speaking to its members, and closing it."""

from contextlib import suppress

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import User, new_link_code
from games.clubs import members
from games.clubs.access import changing, require_admin, require_owner
from games.clubs.models import LONGEST_NAME, LONGEST_TEXT, Club, Role
from games.notifications import news
from games.notifications.models import BulkNotice, News, Notice
from games.rules.errors import MalformedError, RefusalError
from games.rules.phrase import gettext_noop
from games.site import limits
from games.site.refusals import ForbiddenError, NotFoundError
from games.site.text import one_line
from games.tournaments import organising
from games.tournaments.models import Announcement, Tournament

NOTICES_PER_STEP = 250


@transaction.atomic
def create(owner: User, *, name: str, description: str, entry: str) -> Club:
    if owner.is_guest:
        raise ForbiddenError(gettext_noop("sign up to found a club"))
    _describe(club := Club(), owner, name, description, entry)
    limits.spend("club", owner)
    club.save(force_insert=True)
    club.members.create(user=owner, role=Role.OWNER)
    return club


def edit(club: Club, admin: User, *, name: str, description: str, entry: str) -> None:
    with changing(club):
        require_admin(club, admin)
        _describe(club, admin, name, description, entry)


def renew_link(club: Club, admin: User) -> None:
    with changing(club):
        require_admin(club, admin)
        club.code = new_link_code()


def announce(club: Club, admin: User, text: str) -> None:
    with changing(club):
        require_admin(club, admin)
        if not (text := one_line(text, LONGEST_TEXT)):
            raise MalformedError(gettext_noop("write something to announce"))
        limits.spend("announcement", admin)
        news.announce(club.people, club.announcements.create(author=admin, text=text))


def retract(club: Club, admin: User, announcement_id: int) -> None:
    require_admin(club, admin)
    if (said := club.announcements.filter(pk=announcement_id).first()) is None:
        raise NotFoundError(gettext_noop("there is no such message"))
    _delete(said)


def erase(text: Announcement | Club | Tournament, author: User) -> None:
    """Erases only what `author` wrote. A club or a tournament stays, with its id for a name."""
    if isinstance(text, Announcement):
        _delete(text)
    elif isinstance(text, Club):
        Club.objects.filter(pk=text.pk, named_by=author).update(name=text.pk)
        Club.objects.filter(pk=text.pk, described_by=author).update(description="")
    else:
        Tournament.objects.filter(pk=text.pk).update(name=text.pk, revision=F("revision") + 1)


def close(club: Club, owner: User) -> None:
    require_owner(club, owner)
    shut(club)


def shut(club: Club) -> None:
    """Closes a club, whose matches stay with their players. If cut short, it can be run again."""
    _call_off_tournaments(club)
    for said in club.announcements.all():
        _delete(said)
    with changing(club):
        told = club.members.exclude(role=Role.BANNED).values("user")
        news.tell(User.objects.filter(pk__in=told), club, News.CLOSED, by_mail=True)
        for belongings in (club.members, club.announcements, club.rule_sets):
            belongings.all().delete()
        club.closed_at = timezone.now()
    _call_off_tournaments(club)  # any that was made meanwhile
    members.clear_open_tables(club)


def _delete(said: Announcement) -> None:
    """Deletes its notices first, a few at a time, since each member may have one."""
    for about in (BulkNotice, Notice):
        rows = about.objects.filter(announcement=said)
        while some := list(rows.values_list("pk", flat=True)[:NOTICES_PER_STEP]):
            rows.filter(pk__in=some).delete()
    said.delete()


def _call_off_tournaments(club: Club) -> None:
    for tournament in club.tournaments.unfinished():
        with suppress(RefusalError):  # it has just ended
            organising.call_off(tournament)


def _describe(club: Club, by: User, name: str, description: str, entry: str) -> None:
    if not (name := one_line(name, LONGEST_NAME)):
        raise MalformedError(gettext_noop("give it a name"))
    if entry not in Club.Entry.values:
        template = gettext_noop("the entry must be one of: %(all)s")
        raise MalformedError(template, all=", ".join(Club.Entry.values))
    if name != club.name:
        club.name, club.named_by = name, by
    if (description := one_line(description, LONGEST_TEXT)) != club.description:
        club.description, club.described_by = description, by
    club.entry = entry
