"""Following players, and seeing which of them are about."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Block, Follow, User
from games.matches import visibility
from games.matches.models import Match, Seat, Status
from games.players.directory import (
    within_reach,
)
from games.players.models import Presence
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop
from games.site import limits
from games.site.refusals import ConflictError, ForbiddenError

MOST_ABOUT = 6


@dataclass(frozen=True)
class Friend:
    user: User
    online: bool
    playing: bool
    match: str | None  # the one on their screen, if anyone may watch it


def follow(user: User, other: User) -> None:
    if other == user:
        raise MalformedError(gettext_noop("you cannot follow yourself"))
    if user.is_guest:
        raise ForbiddenError(gettext_noop("sign up to follow other players"))
    if other.pk in Block.objects.kept_apart_from(user):
        raise ForbiddenError(gettext_noop("you cannot follow this player"))
    if user.follows.exclude(followed=other).count() >= limits.FOLLOWS:
        raise ConflictError(
            gettext_noop("you already follow %(most)s players"), most=limits.FOLLOWS
        )
    Follow.objects.get_or_create(by=user, followed=other)


def unfollow(user: User, other: User) -> None:
    user.follows.filter(followed=other).delete()


def followed_by(user: User) -> list[Friend]:
    """Lists the players whom `user` follows, those who are online first."""
    people = User.objects.filter(followers__by=user, is_active=True).order_by("name_key")
    return sorted(with_presence(list(people)), key=lambda friend: not friend.online)


def about(user: User) -> list[Friend]:
    """Gives a few who are online: those whom `user` follows, and then other members."""
    present = Presence.objects.shown().exclude(user=user).values("user")
    if not present.exists():  # as it mostly is on a small site, and far cheaper to ask
        return []
    online = within_reach(user).filter(pk__in=present)
    followed = Exists(Follow.objects.filter(by=user, followed=OuterRef("pk")))
    chosen = online.filter(followed | Q(is_guest=False)).order_by(followed.desc(), "name_key")
    return with_presence(list(chosen[:MOST_ABOUT]))


def with_presence(people: Sequence[User]) -> list[Friend]:
    if not people:
        return []
    now = timezone.now()
    online = list(
        Presence.objects.shown(now).filter(user__in=people).values_list("user", flat=True)
    )
    watched = _watched(online, now) if online else []
    playing = {user_id: match for user_id, match, _ in watched}
    public = {match for _, match, listed in watched if listed}
    return [
        Friend(each, each.pk in online, bool(match), match if match in public else None)
        for each in people
        for match in [playing.get(each.pk)]
    ]


def _watched(user_ids: list[int], now: datetime) -> QuerySet[Seat, tuple[int, str, bool]]:
    """Gives each player, the match in play on their screen, and whether a list may name it."""
    seats = Seat.objects.filter(user__in=user_ids, left=False, watching_until__gt=now)
    listed = Exists(Match.objects.filter(visibility.listed(now=now), pk=OuterRef("match")))
    return seats.filter(match__status=Status.PLAYING).values_list("user", "match", listed)
