"""Writes each notice inside the transaction that makes it true.

Nothing here takes one back: `truth` says whether it still holds.
"""

from collections.abc import Iterable
from copy import copy
from datetime import datetime, timedelta

from django.db.models import F, Value
from django.db.models.functions import Least
from django.utils import timezone
from django.utils.translation import gettext_lazy

from accounts.models import User
from games.matches.models import Match
from games.notifications import devices, kinds, open_pages
from games.notifications.kinds import Definition
from games.notifications.models import Kind, News, Notice, NoticeQuerySet, Push
from games.rules.events import Json
from games.site import limits

# Time for a player who is on the way to the table to get there, and so need no mail.
GRACE = timedelta(seconds=10)

# Each of these says where the reader now stands, so the latest replaces the rest.
_STANDINGS = (News.LET_IN, News.REFUSED, News.PUT_OUT, News.OWNER, News.ADMIN, News.MEMBER)
STAFF_ACTIONS = {
    "line_removed": gettext_lazy("The staff removed one of your chat lines"),
    "text_removed": gettext_lazy("The staff removed a name or a text of yours"),
    "reinstated": gettext_lazy("The staff lifted your suspension"),
    "renamed": gettext_lazy("The staff changed your name: sign in with the new one"),
    "role_changed": gettext_lazy("An administrator changed your role on this site"),
    "struck": gettext_lazy("The staff struck you from a day of the daily deals"),
    "unstruck": gettext_lazy("The staff put you back in a day of the daily deals"),
    "warned": gettext_lazy(
        "The staff warn you: in a rated match, everyone must play to win, and with one account"
    ),
    "barred": gettext_lazy("The staff barred you from rated matches"),
    "bar_lifted": gettext_lazy("The staff let you play rated matches again"),
    "all_voided": gettext_lazy("The staff voided your rated matches"),
    "vouched": gettext_lazy("The staff vouched for you, so you count as an established player"),
    "vouch_withdrawn": gettext_lazy("The staff no longer vouch for you on the ladders"),
    "report_handled": gettext_lazy("The staff have dealt with your report"),
}


def tell(
    users: Iterable[User],
    kind: Kind,
    match: Match | None = None,
    *,
    now: datetime | None = None,
    seq: int = 0,
    sender: User | None = None,
    details: Json | None = None,
    by_mail: bool = True,
    read: bool = False,
) -> None:
    notice = Notice(kind=kind, match=match, seq=seq, sender=sender, read=read)
    notice.details, notice.created_at = details or {}, now or timezone.now()
    send(notice, users, by_mail=by_mail)


def send(notice: Notice, users: Iterable[User], *, by_mail: bool) -> None:
    """Gives each reader a copy, in place of any like it.

    This is the one way to tell anyone anything.
    """
    if not (readers := [user for user in users if user.is_active]):
        return
    _like(notice).filter(user__in=readers).delete()
    from_guest = notice.sender and notice.sender.is_guest
    by_mail = by_mail and (not from_guest or kinds.of(notice.kind).from_guests)
    disturbed = {user for user in readers if by_mail and _may_disturb(notice, user)}
    notice.ripe_at = notice.created_at + GRACE

    def copy_for(user: User) -> Notice:
        own = copy(notice)
        own.user, own.due_at = user, notice.ripe_at if user in disturbed and user.email else None
        return own

    written = Notice.objects.bulk_create(map(copy_for, readers))
    if disturbed:  # what is worth a letter is worth a push
        devices.send([each for each in written if each.user in disturbed])
    open_pages.players_changed(user.pk for user in readers)


def look_again(notices: NoticeQuerySet, by: datetime) -> None:
    """Brings forward the letters and pushes of these notices that were put off beyond `by`."""
    held = notices.filter(due_at__gt=by, attempts=0)
    held.update(due_at=by, ripe_at=Least("ripe_at", Value(by)))
    Push.objects.filter(notice__in=notices, due_at__gt=by, attempts=0).update(due_at=by)


def _like(notice: Notice) -> NoticeQuerySet:
    """Gives those that it would only repeat, or bring up to date."""
    if notice.kind in (Kind.STAFF, Kind.REFUND) or notice.announcement:
        return Notice.objects.none()
    same = Notice.objects.filter(kind=notice.kind, match=notice.match)
    same = same.filter(tournament=notice.tournament, club=notice.club)
    if notice.news in _STANDINGS:
        return same.filter(news__in=_STANDINGS)
    return same if notice.match else same.filter(news=notice.news, sender=notice.sender)


def _may_disturb(notice: Notice, reader: User) -> bool:
    """Beyond a few a day from one person or place, such notices go only to the inbox."""
    if not kinds.of(notice.kind).is_rationed and notice.news not in (News.ASKING, *_STANDINGS):
        return True
    if notice.sender and reader.follows.filter(followed=notice.sender).exists():
        return True
    person = notice.sender and not notice.sender.is_guest  # guests are free to make
    source = (
        (person and notice.sender_id) or notice.match_id or notice.tournament_id or notice.club_id
    )
    return limits.allows("disturbance", f"{reader.pk}:{source}")


def staff_acted(user: User, action: str) -> None:
    """Tells a player what the staff did. `action` is a key of `STAFF_ACTIONS`."""
    tell([user], Kind.STAFF, details={"action": action})


def choose(user: User, mail: str) -> None:
    """Changes how often `user` gets mail, which applies to what is already waiting."""
    user.mail = mail
    user.save(update_fields=["mail"])
    user.notices.to_mail().filter(claimed=False).update(due_at=F("ripe_at"))


def _staff_action(notice: Notice) -> str:
    return str(STAFF_ACTIONS[notice.details["action"]])


DEFINITIONS = [Definition(Kind.STAFF, _staff_action)]
