"""Django's sessions in the database. Every request reads one, so that query is prepared."""

from datetime import datetime

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts.prepared import prepared


class SessionStore(db.SessionStore):  # its name salts the signature of every stored session
    def _get_session_from_db(self) -> Session | None:
        for session in _current(self.session_key, timezone.now()):
            return session
        self._session_key = None
        return None


@prepared
def _current(key: str | None, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now)
