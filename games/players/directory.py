"""Finding the account that someone means by a name."""

from accounts.models import User
from games.rules.phrase import gettext_noop
from games.site.refusals import NotFoundError


def player_named(name: str, *, active: bool = False) -> User:
    # A NUL or half a surrogate pair would be an error to the database, not just unknown.
    accounts = User.objects.named(name.strip()).filter(deleted_at=None)
    found = accounts.first() if name.isprintable() else None
    if found is None or (active and not found.is_active):
        raise NotFoundError(gettext_noop("there is no player of that name"))
    return found
