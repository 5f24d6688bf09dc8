"""Delivers notices. No lock is held while the mail server is spoken to, so it delays nobody.

A worker claims a letter's notices for a while and deletes them once the server has taken the
letter. If it dies in between, the claim lapses and the letter goes again, with the same id.
"""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from smtplib import SMTPRecipientsRefused

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User
from games.models.invitation import Invitation
from games.models.notice import Notice
from games.notifications import letters
from games.notifications.timing import Item

CLAIM = timedelta(minutes=10)  # longer than a whole exchange with the slowest mail server
FIRST_RETRY = timedelta(seconds=15)  # and twice as long each time
SLOWEST_RETRY = timedelta(minutes=16)
TRIES_FOR_A_REFUSED_ADDRESS = 100  # about a day, since a server that is set up wrong refuses too

logger = logging.getLogger(__name__)


def deliver_next() -> bool:
    """Deals with the notices of one letter. False when none is due, or when sending failed."""
    now = timezone.now()
    claimed = _claim(now)
    if not claimed:
        return False
    try:
        _deliver(claimed, now)
    except Exception as error:
        _retry_later(claimed, error)
        return False
    return True


def _claim(now: datetime) -> list[Notice]:
    due = Notice.objects.filter(due_at__lte=now).select_related("user", "match").order_by("due_at")
    if not due.exists():  # asked first, because on SQLite a transaction makes moves wait
        return []
    with transaction.atomic():
        free = due.select_for_update(skip_locked=True, of=["self"])
        if (first := free.first()) is None:
            return []
        free = free.filter(user=first.user)
        in_digest = first.user.mail == User.Mail.DIGEST
        claimed = list(free if in_digest else free.filter(match=first.match))
        _rows(claimed).update(claimed=True, due_at=now + CLAIM)
    return claimed


def _deliver(claimed: Sequence[Notice], now: datetime) -> None:
    reader, ready = claimed[0].user, []
    address = _address_of(reader)
    for item in _items(reader, claimed, now):
        row = _rows([item.notice])
        if not address or not item.is_news(now):
            row.delete()
        elif later := item.not_before(now):
            row.update(claimed=False, ripe_at=later, due_at=later)
        elif (later := item.goes_at(reader)) > now:
            row.update(claimed=False, due_at=later)
        else:
            ready.append(item)
    if address and ready:
        letters.compose(reader, address, ready).send()
        _rows([item.notice for item in ready]).delete()


def _address_of(reader: User) -> str | None:
    if not reader.is_active or reader.mail == User.Mail.NONE:
        return None
    verified = EmailAddress.objects.filter(user=reader, verified=True).order_by("-primary")
    address: str | None = verified.values_list("email", flat=True).first()
    return address


def _items(reader: User, notices: Sequence[Notice], now: datetime) -> list[Item]:
    matches = {notice.match_id for notice in notices}
    seats = {seat.match_id: seat for seat in reader.seats.filter(match__in=matches)}
    invitations = {each.match_id: each for each in Invitation.objects.awaiting(reader, now)}
    return [
        Item(each, seats.get(each.match_id), invitations.get(each.match_id)) for each in notices
    ]


def _retry_later(claimed: Sequence[Notice], error: Exception) -> None:
    unsent = _rows(claimed).filter(claimed=True)
    attempts = 1 + max(notice.attempts for notice in claimed)
    if isinstance(error, SMTPRecipientsRefused) and attempts >= TRIES_FOR_A_REFUSED_ADDRESS:
        logger.warning("Giving up on a letter to account %s", claimed[0].user_id)
        unsent.delete()
        return
    pause = min(FIRST_RETRY * 2 ** min(attempts - 1, 10), SLOWEST_RETRY)
    logger.warning(
        "A letter to account %s failed, and goes again in %s: %r",
        claimed[0].user_id,
        pause,
        error,
        exc_info=not isinstance(error, OSError),  # trouble with the server needs no traceback
    )
    unsent.update(claimed=False, attempts=attempts, due_at=timezone.now() + pause)


def _rows(notices: Sequence[Notice]) -> QuerySet[Notice]:
    return Notice.objects.filter(pk__in=[notice.pk for notice in notices])
