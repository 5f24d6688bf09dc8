"""Tells a player's sockets at once that their right to be open may have ended.

Django's signals are the only way to hear of it from allauth and the admin, and from every way of
leaving a club. The heartbeat finds whatever they miss.
"""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from accounts.models import ApiToken, User
from games.clubs.models import Member
from games.site import broadcast


def topic_of(user_id: object) -> str:
    return f"account:{user_id}"


@receiver(post_save, sender=User)
def _account_changed(instance: User, **details: Any) -> None:
    _recheck_sockets_of(instance.pk)


@receiver(post_delete, sender=ApiToken)
def _token_revoked(instance: ApiToken, **details: Any) -> None:
    _recheck_sockets_of(instance.user_id)


@receiver([post_save, post_delete], sender=Member)
def _membership_changed(instance: Member, **details: Any) -> None:
    _recheck_sockets_of(instance.user_id)


@receiver(post_delete, sender=Session)
def _session_ended(instance: Session, **details: Any) -> None:
    if user_id := instance.get_decoded().get(SESSION_KEY):
        _recheck_sockets_of(user_id)


def _recheck_sockets_of(user_id: object) -> None:
    broadcast.publish_on_commit([(topic_of(user_id), {})])
