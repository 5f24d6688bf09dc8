"""Connecting a series to a group's chat, and delivering its posts.

A hook's address is a secret, so nothing here logs it or any error that may quote it.
"""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models.functions import Greatest
from django.utils import timezone, translation

from accounts.models import User
from games.notifications import calls, notices
from games.notifications.letters import link_to
from games.notifications.models import Drop, Kind
from games.rules.errors import IllegalError
from games.rules.phrase import gettext_noop
from games.series import chats, posts
from games.series.models import LONGEST_ADDRESS, Hook, Series
from games.series.regulars import require_player
from games.series.rematches import changing
from games.site import limits
from games.site.refusals import ForbiddenError
from games.site.worker import earliest

CALLS_AT_ONCE = 16

logger = logging.getLogger(__name__)


def require_account(user: User) -> None:
    if user.is_guest:
        raise ForbiddenError(gettext_noop("sign up to connect a group's chat"))


def connect(series: Series, user: User, address: str, *, often: bool = False) -> None:
    """Replaces any hook of the series. The worker then sends a test, in the caller's language."""
    require_account(user)
    require_player(series, user)
    if len(address) > LONGEST_ADDRESS or not (service := chats.service_at(address)):
        raise IllegalError(
            gettext_noop(
                "that is not the address of a Telegram group, or a Discord or Slack webhook"
            )
        )
    limits.spend("hook", user)
    with changing(series):
        Hook.objects.filter(series=series).delete()
        Hook.objects.create(
            series=series,
            url=address,
            service=service.name,
            connected_by=user,
            language=translation.get_language(),
            often=often,
            due_at=timezone.now(),
        )
    # Not with the hook's lock held: a notice needs its match's row, and a move takes that first.
    current = series.current
    others = User.objects.filter(seats__match=current).exclude(pk=user.pk)
    notices.tell(others, Kind.HOOK, current, sender=user, by_mail=False)


def disconnect(series: Series, user: User) -> None:
    require_player(series, user)
    Hook.objects.filter(series=series).delete()


def due() -> datetime | None:
    hooks = Hook.objects.exclude(due_at=None)
    return earliest(hooks.annotate(free_at=Greatest("due_at", "busy_until")), "free_at")


def deliver() -> bool:
    """Sends some hooks their next posts, side by side. Returns False when none is due."""
    now, under_way = timezone.now(), []
    claimed = _claim(now)
    with ThreadPoolExecutor(CALLS_AT_ONCE) as threads:
        for hook in claimed:
            with translation.override(hook.language):
                post = posts.next_post(hook, now)
            if not isinstance(post, posts.Post):
                _release(hook, due_at=post)
            elif service := chats.service_at(hook.url):
                link = link_to(post.match.get_absolute_url())
                request = chats.request_for(service, hook.url, post.text, link)
                under_way.append((hook, post, threads.submit(calls.post, request)))
            else:  # the setting has changed
                hook.delete()
    for hook, post, answer in under_way:
        _note_answer(hook, post, answer)
    return bool(claimed)


def _claim(now: datetime) -> list[Hook]:
    free = Hook.objects.filter(due_at__lte=now, busy_until__lte=now).order_by("due_at")
    if not free.exists():  # asked first, because on SQLite a transaction makes moves wait
        return []
    with transaction.atomic():
        claimed = list(free.select_for_update(skip_locked=True)[:CALLS_AT_ONCE])
        for hook in claimed:
            hook.due_at = hook.busy_until = now + calls.CLAIM
        Hook.objects.bulk_update(claimed, ["due_at", "busy_until"])
    return claimed


def _note_answer(hook: Hook, post: posts.Post, call: Future[calls.Answer]) -> None:
    now, error = timezone.now(), call.exception()
    answer = None if error else call.result()
    reason = str(answer.status) if answer else type(error).__name__
    if answer and not (answer.is_taken or answer.may_pass):
        return _stop(hook, reason)
    hook.attempts = 0 if answer and answer.is_taken else hook.attempts + 1
    if 0 < hook.attempts < calls.TRIES:
        logger.warning("A post to %s failed, at try %s: %s", hook.service, hook.attempts, reason)
        asked = answer.retry_after if answer else timedelta()
        return _release(hook, due_at=now, wait=calls.wait_after(hook.attempts, asked))
    if hook.attempts and hook.status == "testing":
        return _stop(hook, reason)
    if hook.attempts:
        _drop(hook, reason)
    posts.note_told(hook, post, now)
    hook.attempts = 0
    return _release(hook, due_at=now)


def _release(hook: Hook, due_at: datetime | None, wait: timedelta = timedelta()) -> None:
    row = Hook.objects.filter(pk=hook.pk)
    with transaction.atomic():
        row.filter(due_at=hook.due_at).update(due_at=due_at)  # unless a move has woken it since
        state = {name: getattr(hook, name) for name in ("told", "posted_at", "attempts")}
        row.update(busy_until=timezone.now() + wait, **state)


def _stop(hook: Hook, reason: str) -> None:
    """A service that has refused an address bans those who go on calling it."""
    if Hook.objects.filter(pk=hook.pk).update(refusal=reason, due_at=None, attempts=0):
        _drop(hook, reason)
        notices.tell([hook.connected_by], Kind.HOOK, hook.series.current)


def _drop(hook: Hook, reason: str) -> None:
    logger.warning("Giving up on a post to %s: %s", hook.service, reason)
    Drop.objects.record(Drop.Channel.HOOK, hook.connected_by_id, f"{hook.service}: {reason}")
