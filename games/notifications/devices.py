"""The devices that get a player's pushes, and the addresses that the site will call for them."""

from base64 import b64decode
from collections.abc import Sequence
from datetime import datetime
from fnmatch import fnmatchcase

from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.db import transaction
from django.db.models import Min, QuerySet
from django.http import HttpRequest
from django.utils.crypto import get_random_string
from django.utils.translation import gettext

from accounts.models import Device, User
from games.notifications.calls import origin_of
from games.notifications.models import Kind, Notice, Push
from games.rules.errors import IllegalError, MalformedError
from games.rules.phrase import gettext_noop
from games.site import limits
from games.site.refusals import ConflictError, NotFoundError

BROWSER_IN_SESSION = "push_browser"
AUTH_BYTES = 16

_MAKERS = (
    "https://fcm.googleapis.com",
    "https://jmt17.google.com",
    "https://*.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
)

# What a User-Agent says, and what it means. Each also claims to be those after it.
_BROWSERS = {"Edg": "Edge", "OPR": "Opera", "Firefox": "Firefox", "Chrome": "Chrome"}
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


def allowed_origin(endpoint: str) -> str | None:
    """Gives the origin of an endpoint, if the site may call it."""
    origin = origin_of(endpoint) or ""
    named = origin in settings.PUSH_ORIGINS
    return origin if named or any(fnmatchcase(origin, each) for each in _MAKERS) else None


@transaction.atomic
def subscribe(user: User, endpoint: str, p256dh: str, auth: str, request: HttpRequest) -> Device:
    """A browser has one reader, so an endpoint that was another account's changes hands."""
    limits.spend("push", user)
    if not allowed_origin(endpoint):
        raise IllegalError(gettext_noop("this site does not send to that push service"))
    _check_keys(p256dh, auth)
    values = {"user": user, "p256dh": p256dh, "auth": auth, "name": _name_of(request)}
    values["token"] = getattr(request, "api_token", None)
    if request.user == user:
        require_remembered(request)
        of_browser(request).exclude(endpoint=endpoint).delete()  # a browser has only one
        values["browser"] = request.session.setdefault(BROWSER_IN_SESSION, get_random_string(32))
    Device.objects.filter(endpoint=endpoint).exclude(user=user).delete()
    device, is_new = Device.objects.update_or_create(endpoint=endpoint, defaults=values)
    if is_new:  # the reminders of turns that are open were written before it came
        reminders = user.notices.filter(kind=Kind.REMINDER)
        Push.objects.bulk_create(Push(device=device, notice=each) for each in reminders)
    newest = user.devices.order_by("-pk").values_list("pk", flat=True)[: limits.DEVICES]
    user.devices.exclude(pk__in=list(newest)).delete()
    return device


def require_remembered(request: HttpRequest) -> None:
    """The site cannot tell when a browser closes, so its next user would get the pushes."""
    if request.session.get_expire_at_browser_close():
        raise ConflictError(
            gettext_noop("for notifications on this device, sign in again with “Remember me”")
        )


def of_browser(request: HttpRequest) -> QuerySet[Device]:
    """Gives the devices that were added in this request's session."""
    browser = request.session.get(BROWSER_IN_SESSION)
    return Device.objects.filter(browser=browser) if browser else Device.objects.none()


def remove(user: User, device_id: int) -> None:
    if not user.devices.filter(pk=device_id).delete()[0]:
        raise NotFoundError(gettext_noop("there is no such device"))


def send_test(user: User) -> None:
    limits.spend("push", user)
    if not Push.objects.bulk_create(Push(device=device) for device in user.devices.all()):
        raise ConflictError(gettext_noop("turn notifications on for a device first"))


def send(notices: Sequence[Notice]) -> None:
    """Queues notices, one a reader, for each of their devices."""
    by_reader = {notice.user_id: notice for notice in notices}
    devices = Device.objects.filter(user__in=by_reader).values_list("pk", "user")
    Push.objects.bulk_create(Push(device_id=pk, notice=by_reader[user]) for pk, user in devices)


def next_push_of(notice: Notice) -> datetime | None:
    """Says when it is next due at a device that push reaches.

    Returns None once it has gone to them all.
    """
    pushes = Push.objects.filter(notice=notice, device__failed_at=None)
    due: datetime | None = pushes.aggregate(due=Min("due_at"))["due"]
    return due


def label_of(device: Device) -> str:
    return device.name or gettext("A device")


def _check_keys(p256dh: str, auth: str) -> None:
    def decoded(text: str) -> bytes:
        return b64decode(text + "=" * (-len(text) % 4), "-_", validate=True)

    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point := decoded(p256dh))
        usable = point[0] == 4 and len(decoded(auth)) == AUTH_BYTES  # 4: not compressed
    except ValueError:
        usable = False
    if not usable:
        raise MalformedError(gettext_noop("those are not the keys of a push subscription"))


def _name_of(request: HttpRequest) -> str:
    agent = request.headers.get("User-Agent", "")
    system = next((each for each in _SYSTEMS if each in agent), None)
    browser = next((name for mark, name in _BROWSERS.items() if mark in agent), "Safari")
    return f"{browser} · {system}" if system else ""
