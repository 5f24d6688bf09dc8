"""Delivers pushes. Each call to a service has a thread to itself, so a slow one delays nothing.

A worker claims a push for a while and deletes it once the service has taken it. If it dies
between, the push goes again, and takes the place of its twin on the device.
"""

import logging
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime, timedelta
from http import HTTPStatus

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone

from accounts.models import Device
from games.notifications import channels, devices, web_push
from games.notifications.calls import CLAIM, TRIES, Answer, post, wait_after
from games.notifications.mail import items_of
from games.notifications.models import Drop, Kind, Push
from games.notifications.timing import Item
from games.site.worker import earliest

CALLS_AT_ONCE = 64
CALLS_TO_ONE_SERVICE = 16
WHILE_WATCHED = timedelta(seconds=10)  # between looks
WHILE_QUIET = timedelta(minutes=10)  # likewise, since the reader may change the hours

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Call:
    device: Device
    pushes: Sequence[Push]
    answer: Future[Answer]


class Sender:
    def __init__(self) -> None:
        self.calls: list[Call] = []  # under way
        self._threads = ThreadPoolExecutor(CALLS_AT_ONCE, thread_name_prefix="push")

    def deliver_next(self) -> bool:
        """Starts to send one device the news of one table. Returns False when none is due."""
        now = timezone.now()
        if len(self.calls) >= CALLS_AT_ONCE or not (claimed := _claim(now, self.calls)):
            return False
        device = claimed[0].device
        if not (origin := devices.allowed_origin(device.endpoint)):  # the setting has changed
            device.delete()
            return True
        ready, items = _sift(claimed, now)
        if ready:
            request = web_push.request_for(device, origin, web_push.compose(device.user, items))
            self.calls.append(Call(device, ready, self._threads.submit(post, request)))
        return True

    def note_answers(self) -> None:
        for call in [each for each in self.calls if each.answer.done()]:
            self.calls.remove(call)
            _note_answer(call)

    def due(self) -> datetime | None:
        if self.calls:
            return timezone.now()
        sendable_at = Greatest("due_at", Coalesce("device__paused_until", "due_at"))
        waiting = Push.objects.filter(device__user__is_active=True)
        return earliest(waiting.annotate(sendable_at=sendable_at), "sendable_at")

    def close(self) -> None:
        self._threads.shutdown(wait=False)


def _note_answer(call: Call) -> None:
    """A device is marked before its push goes, since the mail job then judges by that mark."""
    if error := call.answer.exception():
        _retry_later(call, type(error).__name__)  # its text may quote the endpoint
        return
    answer = call.answer.result()
    if answer.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        call.device.delete()
    elif answer.may_pass:
        _retry_later(call, answer.status, answer.retry_after)
    elif not answer.is_taken:
        _give_up(call, answer.status)
    else:
        if call.device.failed_at:
            _device_of(call).update(failed_at=None)
        _rows(call.pushes).delete()


def _claim(now: datetime, calls: Sequence[Call]) -> list[Push]:
    due = Push.objects.filter(due_at__lte=now, device__user__is_active=True)
    due = due.exclude(device__paused_until__gt=now)
    # One call at a time to a device keeps its news in order.
    due = due.exclude(device__in=[call.device.pk for call in calls])
    for service, busy in Counter(call.device.service for call in calls).items():
        if busy >= CALLS_TO_ONE_SERVICE:
            due = due.exclude(device__endpoint__contains=f"//{service}/")
    if not due.exists():  # asked first, because on SQLite a transaction makes moves wait
        return []
    due = due.select_related("device__user", "notice__match", "notice__sender").order_by("due_at")
    with transaction.atomic():
        free = due.select_for_update(skip_locked=True, of=["self"])
        if (first := free.first()) is None:
            return []
        claimed = [first]
        if first.notice and first.notice.match_id:
            claimed = list(free.filter(device=first.device, notice__match=first.notice.match_id))
        _rows(claimed).update(due_at=now + CLAIM)
    return claimed


def _sift(claimed: Sequence[Push], now: datetime) -> tuple[list[Push], list[Item]]:
    """Picks the pushes to send now. The rest are dropped, or put off."""
    reader, notices = claimed[0].device.user, [push.notice for push in claimed if push.notice]
    if claimed[0].notice_id is None:  # a test, which nothing holds back
        return list(claimed), []
    if not notices:  # taken back while its push was being written
        _rows(claimed).delete()
        return [], []
    ready, items = [], []
    for push, item in zip(claimed, items_of(reader, notices, now), strict=True):
        row, notice = _rows([push]), item.notice
        # A guest's notices go with their seat to the account that they sign in to.
        if notice.user_id != reader.pk or not item.is_news(now):
            row.delete()
        elif later := item.not_before(now):
            watched = notice.kind == Kind.TURN and not reader.is_away(now)
            row.update(due_at=now + WHILE_WATCHED if watched else later)
        elif not channels.wants_push(reader, notice.kind):
            row.delete()
        elif later := channels.quiet_until(reader, now):
            row.update(due_at=min(later, now + WHILE_QUIET))
        else:
            ready.append(push)
            items.append(item)
    return ready, items


def _retry_later(call: Call, reason: object, pause: timedelta = timedelta()) -> None:
    """`pause` is what the service asked for, and holds for the device's other pushes too."""
    now, attempts = timezone.now(), 1 + max(push.attempts for push in call.pushes)
    _device_of(call).update(failed_at=now, paused_until=now + pause)
    if attempts >= TRIES:
        _give_up(call, reason)
        return
    logger.warning("A push to %s failed, at try %s: %s", call.device.service, attempts, reason)
    later = now + wait_after(attempts, pause)
    _rows(call.pushes).update(attempts=attempts, due_at=later)


def _give_up(call: Call, reason: object) -> None:
    """The device stays, since the fault may be the site's. Its next push may get through."""
    logger.warning("Giving up on a push to %s: %s", call.device.service, reason)
    _device_of(call).update(failed_at=timezone.now())
    _rows(call.pushes).delete()
    Drop.objects.record(Drop.Channel.PUSH, call.device.user_id, f"{call.device.service}: {reason}")


def _device_of(call: Call) -> QuerySet[Device]:
    return Device.objects.filter(pk=call.device.pk)


def _rows(pushes: Sequence[Push]) -> QuerySet[Push]:
    return Push.objects.filter(pk__in=[push.pk for push in pushes])
