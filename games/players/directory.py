"""Finding players: by their name, by part of it, or among recent opponents."""

from django.db.models import Q, QuerySet

from accounts.models import Block, User
from accounts.names import name_key
from games.matches.models import Seat
from games.rules.phrase import gettext_noop
from games.site.refusals import NotFoundError

RECENT_MATCHES = 20
MOST_FOUND = 10


def player_named(name: str, *, active: bool = False) -> User:
    # A NUL or half a surrogate pair would be an error to the database, not just unknown.
    accounts = User.objects.named(name.strip()).filter(deleted_at=None)
    found = accounts.first() if name.isprintable() else None
    if found is None or (active and not found.is_active):
        raise NotFoundError(gettext_noop("there is no player of that name"))
    return found


def recent_opponents(user: User) -> list[User]:
    """Lists the player's recent opponents, the latest first."""
    own = user.seats.filter(match__started_at__isnull=False).order_by("-pk")[:RECENT_MATCHES]
    seats = Seat.objects.filter(match__in=list(own.values_list("match", flat=True)))
    ids = list(dict.fromkeys(seats.order_by("-pk").values_list("user", flat=True)))
    return sorted(within_reach(user).filter(pk__in=ids), key=lambda each: ids.index(each.pk))


def search(user: User, part: str) -> list[User]:
    """Finds players by part of a name: recent opponents, those followed, then any member."""
    if not part.isprintable():
        return []
    key = name_key(part.strip())
    alike = within_reach(user).filter(name_key__contains=key).order_by("name_key")
    found = [each for each in recent_opponents(user) if key in each.name_key]
    found += alike.filter(followers__by=user)[:MOST_FOUND]
    if key:
        members = alike.filter(is_guest=False)
        found += [*members.filter(name_key__startswith=key)[:MOST_FOUND], *members[:MOST_FOUND]]
    return list(dict.fromkeys(found))[:MOST_FOUND]


def within_reach(user: User) -> QuerySet[User]:
    blocked = Block.objects.filter(by=user).values("blocked")
    return User.objects.filter(is_active=True).exclude(Q(pk=user.pk) | Q(pk__in=blocked))
