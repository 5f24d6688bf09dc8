"""What each player wants by push and by mail, and the hours in which they want no push."""

from datetime import datetime

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.matches.clocks import Night
from games.notifications import kinds
from games.notifications.kinds import Topic
from games.notifications.timing import zone_of
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop


class Channel(TextChoices):
    BOTH = "both", _("Push and mail")
    PUSH = "push", _("Push only")
    MAIL = "mail", _("Mail only")
    NEITHER = "neither", _("Neither")


def chosen(reader: User) -> dict[str, str]:
    return {topic: reader.channels.get(topic, Channel.BOTH.value) for topic in Topic.values}


def choose(
    reader: User, channels: dict[str, str], quiet_from: int | None, quiet_until: int | None
) -> None:
    """A topic that is left out keeps its channel."""
    check_quiet_hours(quiet_from, quiet_until)
    reader.channels = chosen(reader) | channels
    reader.quiet_from, reader.quiet_until = quiet_from, quiet_until
    reader.save(update_fields=["channels", "quiet_from", "quiet_until"])


def check_quiet_hours(start: int | None, end: int | None) -> None:
    if (start is None) != (end is None) or start == end is not None:
        raise MalformedError(gettext_noop("quiet hours need a start and a different end"))


def wants_push(reader: User, kind: str) -> bool:
    return _channel(reader, kind) in (Channel.BOTH, Channel.PUSH)


def wants_mail(reader: User, kind: str) -> bool:
    return _channel(reader, kind) != Channel.NEITHER and not relies_on_push(reader, kind)


def relies_on_push(reader: User, kind: str) -> bool:
    """Mail stands in when push reaches no device, so that a lost phone costs no match."""
    return _channel(reader, kind) == Channel.PUSH and reader.devices.filter(failed_at=None).exists()


def quiet_until(reader: User, now: datetime) -> datetime | None:
    if reader.quiet_from is None or reader.quiet_until is None:
        return None
    hours = (reader.quiet_until - reader.quiet_from) % 24
    return Night(zone_of(reader), reader.quiet_from, hours).end_of(now)


def _channel(reader: User, kind: str) -> str:
    return chosen(reader)[kinds.of(kind).topic]
