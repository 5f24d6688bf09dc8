"""Sends all mail. No lock is held while the mail server is spoken to, so it delays nobody.

A worker claims a letter's notices for a while and marks them as sent once the server has
taken the letter. If it dies between, the claim lapses and the letter goes again, with the same id.
"""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from allauth.account.models import EmailAddress
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import letters as account_letters
from accounts.models import Letter, User
from games.lobby import invitations
from games.matches import store
from games.matches.models import Seat
from games.notifications import bounces, channels, devices, letters
from games.notifications.models import Drop, Kind, Notice
from games.notifications.timing import Item

CLAIM = timedelta(minutes=10)  # longer than a whole exchange with the slowest mail server
FIRST_RETRY = timedelta(seconds=15)  # and twice as long each time
SLOWEST_RETRY = timedelta(minutes=16)
TROUBLE_LASTS = 2 * SLOWEST_RETRY  # unless another failure renews it
WITHOUT_AN_ADDRESS = timedelta(minutes=30)  # between looks, each of which is a write
AFTER_A_PUSH = timedelta(seconds=15)  # by when it has arrived or failed
TRIES = 275  # about three days, after which the link in a letter has expired
TRIES_FOR_A_REFUSED_ADDRESS = 100  # about a day, for one that is refused "for now"

logger = logging.getLogger(__name__)


def queues() -> tuple[QuerySet[Letter], QuerySet[Notice]]:
    """Gives all that waits to be mailed. Each row has its `due_at` and its `attempts`."""
    return Letter.objects.all(), Notice.objects.to_mail()


def deliver_next() -> bool:
    """Deals with one letter. Returns False when none is due, or when sending failed."""
    now = timezone.now()
    # These go first, since someone is waiting for each.
    if letter := Letter.objects.filter(due_at__lte=now).order_by("due_at", "pk").first():
        return _deliver_account_letter(letter, now)
    claimed = _claim(now)
    if not claimed:
        return False
    try:
        _deliver(claimed, now)
    except Exception as error:
        _retry_later(claimed, error)
        return False
    return True


def _deliver_account_letter(letter: Letter, now: datetime) -> bool:
    row = Letter.objects.filter(pk=letter.pk)
    if not row.filter(due_at=letter.due_at).update(due_at=now + CLAIM):
        return True  # another worker has claimed it
    try:
        _send(account_letters.compose(letter))
    except Exception as error:
        if later := _next_try(error, letter.attempts + 1, letter.user_id):
            row.update(attempts=letter.attempts + 1, due_at=later)
            return False
    row.delete()
    return True


def _send(message: EmailMessage) -> None:
    message.send()
    account_letters.note_success()


def _claim(now: datetime) -> list[Notice]:
    unsent = Notice.objects.to_mail().select_related("user", "match", "sender").order_by("due_at")
    if not unsent.filter(due_at__lte=now).exists():  # on SQLite a transaction makes moves wait
        return []
    with transaction.atomic():
        free = unsent.select_for_update(skip_locked=True, of=["self"])
        if (first := free.filter(due_at__lte=now).first()) is None:
            return []
        claimed = list(free.filter(_sent_with(first, now), user=first.user))
        _rows(claimed).update(claimed=True, due_at=now + CLAIM)
    return claimed


def _sent_with(first: Notice, now: datetime) -> Q:
    """Selects the notices of the same reader that share a letter with `first`."""
    due = Q(due_at__lte=now)
    if first.user.mail == User.Mail.DIGEST:
        return due
    same_table = due & Q(match=first.match)
    if first.kind != Kind.INVITED:
        return same_table
    # Also those still in their grace, or invitations a second apart would each have a letter.
    return same_table | (Q(kind=Kind.INVITED) & (due | Q(claimed=False)))


def _deliver(claimed: Sequence[Notice], now: datetime) -> None:
    reader, ready = claimed[0].user, []
    address = _address_of(reader)
    for item in items_of(reader, claimed, now):
        row = _rows([item.notice])
        if not item.is_news(now) or not (address or item.notice.kind == Kind.REMINDER):
            _done(row)
        elif later := item.not_before(now):
            row.update(claimed=False, ripe_at=later, due_at=later)
        elif later := _outcome_of_push_at(reader, item.notice, now):
            row.update(claimed=False, due_at=later)
        elif not channels.wants_mail(reader, item.notice.kind):
            _done(row)
        elif not address:  # they may switch mail on, or verify an address, before the turn is over
            row.update(claimed=False, due_at=now + WITHOUT_AN_ADDRESS)
        elif (later := item.goes_at(reader)) > now:
            row.update(claimed=False, due_at=later)
        else:
            ready.append(item)
    if address and ready:
        _send(letters.compose(reader, address, ready))
        _done(_rows([item.notice for item in ready]))


def _outcome_of_push_at(reader: User, notice: Notice, now: datetime) -> datetime | None:
    """Says until when a letter waits that is to go only if its push fails."""
    if not channels.relies_on_push(reader, notice.kind):
        return None
    due = devices.next_push_of(notice)
    return due and max(due, now) + AFTER_A_PUSH


def _address_of(reader: User) -> str | None:
    if not reader.is_active or reader.mail == User.Mail.NONE:
        return None
    verified = EmailAddress.objects.filter(user=reader, verified=True).order_by("-primary")
    address: str | None = verified.values_list("email", flat=True).first()
    return address


def items_of(reader: User, notices: Sequence[Notice], now: datetime) -> list[Item]:
    matches = {notice.match_id for notice in notices}
    held = Seat.objects.held_by(reader).filter(match__in=matches)
    # The last counts: one whose clock runs, or else the reader's own.
    in_order = sorted(held, key=lambda seat: (seat.deadline is not None, seat.keeper_id is None))
    seats = {seat.match_id: seat for seat in in_order}
    invited = any(notice.kind == Kind.INVITED for notice in notices)
    asked = {each.match_id: each for each in invitations.awaiting(reader)} if invited else {}
    ended = (each.match for each in notices if each.match and each.match.ended_at)
    positions = {table.match.pk: table.position for table in store.tables_of(ended)}
    return [
        Item(each, seats.get(key), asked.get(key), positions.get(key))
        for each in notices
        for key in [each.match_id or ""]
    ]


def _retry_later(claimed: Sequence[Notice], error: Exception) -> None:
    unsent = _rows(claimed).filter(claimed=True)
    attempts = 1 + max(notice.attempts for notice in claimed)
    if later := _next_try(error, attempts, claimed[0].user_id):
        unsent.update(claimed=False, attempts=attempts, due_at=later)
    else:
        _done(unsent)


def _next_try(error: Exception, attempts: int, user_id: int | None) -> datetime | None:
    """Records a failure, and says when to try again. None means that the letter is dropped."""
    bounce = bounces.of(error)
    tries = TRIES_FOR_A_REFUSED_ADDRESS if bounce.recipients_fault else TRIES
    if bounce.for_good or attempts >= tries:
        logger.warning("Giving up on a letter to account %s: %s", user_id, bounce.reason)
        Drop.objects.record(Drop.Channel.MAIL, user_id, bounce.reason)
        return None
    if bounce.unclear:
        account_letters.note_refusal(bounce.reason, user_id, TROUBLE_LASTS, is_new=attempts == 1)
    elif not bounce.recipients_fault:
        account_letters.note_trouble(bounce.reason, TROUBLE_LASTS)
    pause: timedelta = min(FIRST_RETRY * 2 ** min(attempts - 1, 10), SLOWEST_RETRY)
    logger.warning(
        "A letter to account %s failed, and goes again in %s: %s",
        user_id,
        pause,
        bounce.reason,
        exc_info=not isinstance(error, OSError),  # trouble with the server needs no traceback
    )
    return timezone.now() + pause


def _done(rows: QuerySet[Notice]) -> None:
    rows.update(claimed=False, due_at=None, attempts=0)


def _rows(notices: Sequence[Notice]) -> QuerySet[Notice]:
    return Notice.objects.filter(pk__in=[notice.pk for notice in notices])
