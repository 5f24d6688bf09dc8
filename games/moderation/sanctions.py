"""The staff's word on an account's rated play: a warning, a bar, or vouching for it."""

from accounts.models import User
from games.ladders import vouching
from games.lobby import queue
from games.moderation.suspension import require_authority
from games.notifications import notices
from games.rules.phrase import gettext_noop
from games.site.refusals import ConflictError, ForbiddenError


def warn(user: User, by: User) -> bool:
    require_judge(user, by)
    if not user.is_active:
        raise ConflictError(gettext_noop("a suspended or deleted account reads no warning"))
    notices.staff_acted(user, "warned")
    return True


def bar(user: User, by: User) -> bool:
    """Bars an account from rated play and the ladders. Returns False if it was barred already."""
    require_judge(user, by)
    if changed := _set_barred(user, True):
        queue.leave_all(user)
        notices.staff_acted(user, "barred")
    return changed


def lift_bar(user: User, by: User) -> bool:
    require_judge(user, by)
    if changed := _set_barred(user, False):
        notices.staff_acted(user, "bar_lifted")
    return changed


def vouch(user: User, by: User) -> bool:
    require_judge(user, by)
    if changed := vouching.vouch_for(user):
        notices.staff_acted(user, "vouched")
    return changed


def withdraw_vouch(user: User, by: User) -> bool:
    require_judge(user, by)
    if changed := vouching.take_back(user):
        notices.staff_acted(user, "vouch_withdrawn")
    return changed


def require_judge(user: User, by: User) -> None:
    if user == by:
        raise ForbiddenError(gettext_noop("this is your own account: ask another of the staff"))
    if user.is_guest:
        raise ConflictError(gettext_noop("a guest plays no rated matches"))
    require_authority(user, by)


def _set_barred(user: User, barred: bool) -> bool:
    user.is_barred = barred
    return bool(User.objects.filter(pk=user.pk, is_barred=not barred).update(is_barred=barred))
