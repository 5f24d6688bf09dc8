"""Deleting an account. Its row stays, nameless, so that others' matches and ratings stay whole."""

import re

from django.contrib.admin.models import LogEntry
from django.db import models, transaction
from django.utils import timezone

from accounts.models import User
from accounts.names import name_key
from games.membership.withdrawal import withdraw
from games.models.chat import ChatLine, Report
from games.models.upload import Upload

OMISSION = "…"  # no longer than any name, so that a text still fits its column


def delete_account(user: User) -> None:
    """Cut short, it leaves an account that has resigned its matches, and can ask again."""
    name = user.username
    withdraw(user)
    with transaction.atomic():
        _anonymise(user)
        _erase_belongings(user)
        _erase_mentions(user, name)
    withdraw(user)  # from any table that it joined meanwhile


def _anonymise(user: User) -> None:
    """Back to a new account's values, so that a field added later is cleared too."""
    # The space keeps this name apart from any that can be registered.
    blank = User(pk=user.pk, username=f"Deleted {user.pk}", is_active=False)
    blank.deleted_at = timezone.now()
    blank.set_unusable_password()
    blank.save(force_update=True)
    user.refresh_from_db()


def _erase_belongings(user: User) -> None:
    """All that would go with the row. What others depend on, seats and ratings, is PROTECTed."""
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel) and relation.on_delete is models.CASCADE:
            relation.field.model._base_manager.filter(**{relation.field.name: user}).delete()


def _erase_mentions(user: User, name: str) -> None:
    # Not within a longer name, which may hold dots and hyphens: "ana" is not in "ana.b".
    mention = re.compile(rf"(?<!\w)(?<!\w[.-]){re.escape(name)}(?![.-]?\w)", re.IGNORECASE)
    # Only at the player's own tables, since a name may also be an everyday word.
    tables = user.seats.values("match")
    _strike(mention, ChatLine.objects.filter(match__in=tables), "text")
    _strike(mention, Report.objects.filter(match__in=tables), "quote", "reason")
    _strike(mention, LogEntry.objects.all(), "object_repr", "change_message")
    for upload in Upload.objects.only("players").iterator():
        players = [user.username if name_key(p) == name_key(name) else p for p in upload.players]
        if players != upload.players:
            Upload.objects.filter(pk=upload.pk).update(players=players)


def _strike(mention: re.Pattern[str], rows: models.QuerySet[models.Model], *fields: str) -> None:
    # Matched here, because SQLite knows the case of ASCII letters only.
    for key, *texts in list(rows.values_list("pk", *fields)):
        struck = [mention.sub(OMISSION, text) for text in texts]
        if struck != texts:
            rows.filter(pk=key).update(**dict(zip(fields, struck, strict=True)))
