"""The caller's devices, and what is sent to them."""

from typing import Annotated, Any

from django.utils import timezone
from ninja import Query, Router, Status
from pydantic import BaseModel, ConfigDict, Field, Strict

from accounts.models import LONGEST_ENDPOINT
from games.matches.models import iso
from games.notifications import channels, devices
from games.notifications.channels import Channel
from games.notifications.kinds import Topic
from games.notifications.mail import items_of
from games.notifications.models import PushKey
from games.players.api.vacation import Hour
from games.rules.events import Json
from games.site.api import DONE, REFUSALS, Body, PlayerRequest

router = Router(tags=["push"])

MOST_SHOWN = 200


class Keys(BaseModel):
    p256dh: str = Field(max_length=88)
    auth: str = Field(max_length=24)


class Subscription(BaseModel):
    """As `PushSubscription.toJSON()` gives it. Browsers add fields, which are ignored."""

    model_config = ConfigDict(strict=True)

    endpoint: str = Field(max_length=LONGEST_ENDPOINT)
    keys: Keys


class PushDevice(BaseModel):
    id: int
    name: str
    created_at: str
    current: bool = Field(description="Added in the caller's session, and ending with it")
    endpoint: str | None = Field(description="Of the current device only")
    failed_at: str | None = Field(description="Of its last push, if that failed")


class PushDevices(BaseModel):
    public_key: str = Field(description="The `applicationServerKey` to subscribe with")
    devices: list[PushDevice]


class Shown(BaseModel):
    notice: list[Annotated[int, Field(ge=0, lt=2**63)]] = Field([], max_length=MOST_SHOWN)


class News(BaseModel):
    notices: list[int]
    unread: list[int] = Field(description="Among those. A turn is news until it is played")


class Notifications(Body):
    channels: dict[Annotated[Topic, Strict(False)], Annotated[Channel, Strict(False)]] = {}
    quiet_from: Hour | None = None
    quiet_until: Hour | None = None


DEVICES: dict[Any, Any] = {200: PushDevices, **REFUSALS}
NOTIFICATIONS: dict[Any, Any] = {200: Notifications, **REFUSALS}


@router.get("/me/push", response=DEVICES)
def list_devices(request: PlayerRequest) -> Json:
    here = set(devices.of_browser(request))
    listed = [
        {
            "id": device.pk,
            "name": devices.label_of(device),
            "created_at": iso(device.created_at),
            "current": device in here,
            "endpoint": device.endpoint if device in here else None,
            "failed_at": iso(device.failed_at),
        }
        for device in request.auth.devices.order_by("pk")
    ]
    return {"public_key": PushKey.of_site().public, "devices": listed}


@router.post("/me/push", response=DEVICES)
def subscribe(request: PlayerRequest, body: Subscription) -> Json:
    """Adds a device, or renews it. 422 unless the endpoint is at an allowed origin.

    409 in a session that ends when its browser closes.
    """
    devices.subscribe(request.auth, body.endpoint, body.keys.p256dh, body.keys.auth, request)
    return list_devices(request)


@router.get("/me/push/news", response={200: News, **REFUSALS})
def list_news(request: PlayerRequest, shown: Query[Shown]) -> Json:
    """Says which of these pushed notices are still news. A device closes the others."""
    user, now = request.auth, timezone.now()
    shown_notices = list(user.notices.filter(pk__in=shown.notice).select_related("match"))
    news = [item.notice for item in items_of(user, shown_notices, now) if item.is_news(now)]
    return {
        "notices": [notice.pk for notice in news],
        "unread": [notice.pk for notice in news if not notice.read],
    }


@router.post("/me/push/test", response=DONE)
def send_test(request: PlayerRequest) -> Status[None]:
    """Sends a test to each of the caller's devices, quiet hours or not."""
    devices.send_test(request.auth)
    return Status(204, None)


@router.delete("/me/push/{int:device_id}", response=DONE)
def remove_device(request: PlayerRequest, device_id: int) -> Status[None]:
    devices.remove(request.auth, device_id)
    return Status(204, None)


@router.get("/me/notifications", response=NOTIFICATIONS)
def get_notifications(request: PlayerRequest) -> Json:
    user = request.auth
    quiet = {"quiet_from": user.quiet_from, "quiet_until": user.quiet_until}
    return {"channels": channels.chosen(user), **quiet}


@router.put("/me/notifications", response=NOTIFICATIONS)
def choose_notifications(request: PlayerRequest, body: Notifications) -> Json:
    """A topic that is left out keeps its channel. With no quiet hours given, there are none."""
    channels.choose(request.auth, **body.model_dump(mode="json"))
    return get_notifications(request)
