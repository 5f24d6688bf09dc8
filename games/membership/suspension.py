"""Shutting an account out, and letting it back in. Its results and its name stay."""

from accounts.models import User
from games.membership.withdrawal import withdraw
from games.refusals import ConflictError, ForbiddenError
from games.rules.phrase import gettext_noop


def suspend(user: User, by: User) -> None:
    if user == by:
        raise ForbiddenError(gettext_noop("you cannot suspend your own account"))
    _require_authority(user, by)
    user.is_active = False
    user.save(update_fields=["is_active"])
    withdraw(user)


def reinstate(user: User, by: User) -> None:
    """Its tokens work again. Its sessions, and the seats that it gave up, are gone for good."""
    _require_authority(user, by)
    if user.deleted_at:
        raise ConflictError(gettext_noop("a deleted account cannot be reinstated"))
    user.is_active = True
    user.save(update_fields=["is_active"])


def _require_authority(user: User, by: User) -> None:
    if (user.is_staff or user.is_superuser) and not by.is_superuser:
        raise ForbiddenError(gettext_noop("only an administrator can do that to one of the staff"))
