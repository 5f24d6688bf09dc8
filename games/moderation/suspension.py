"""Shutting an account out, and letting it back in. Its results and its name stay."""

from accounts import identity, letters
from accounts.models import User
from games.clubs import members
from games.matches.models import Status
from games.notifications import notices
from games.players.withdrawal import withdraw
from games.rules.phrase import gettext_noop
from games.site.refusals import ConflictError, ForbiddenError


def suspend(user: User, by: User) -> bool:
    """Suspends an account. Returns False if it was suspended already."""
    if user == by:
        raise ForbiddenError(gettext_noop("you cannot suspend your own account"))
    require_authority(user, by)
    # A suspension resigns its matches, which would hand the opponent a win.
    shared = user.seats.filter(left=False, match__status=Status.PLAYING, match__rated=True)
    if not by.is_superuser and shared.filter(match__seats__user=by).exists():
        raise ForbiddenError(
            gettext_noop("you are in a rated match with this player: ask another of the staff")
        )
    changed = _set_active(user, False)
    withdraw(user)
    if changed:  # not a notice, which it could no longer read
        letters.tell_of_change("account/email/suspended", user, {"contact": identity.contact()})
    return changed


def reinstate(user: User, by: User) -> bool:
    """Lets an account back in, with its tokens but no sessions or seats.

    Returns False if it was not suspended.
    """
    require_authority(user, by)
    if user.deleted_at:
        raise ConflictError(gettext_noop("a deleted account cannot be reinstated"))
    if changed := _set_active(user, True):
        notices.staff_acted(user, "reinstated")
        members.step_up(user)
    return changed


def _set_active(user: User, active: bool) -> bool:
    user.refresh_from_db(fields=["is_active"])
    changed, user.is_active = user.is_active != active, active
    user.save(update_fields=["is_active"])
    return changed


def require_authority(user: User, by: User) -> None:
    if (user.is_staff or user.is_superuser) and not by.is_superuser:
        raise ForbiddenError(gettext_noop("only an administrator can do that to one of the staff"))
