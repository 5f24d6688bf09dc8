from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NoReturn

from django.db import models

from games.models.match import Match
from games.rules.events import Event


class AppendOnlyError(Exception):
    def __init__(self) -> None:
        super().__init__("the log is append-only")


class LogQuerySet(models.QuerySet["LoggedEvent"]):
    def update(self, **kwargs: Any) -> NoReturn:
        raise AppendOnlyError

    def delete(self) -> NoReturn:
        raise AppendOnlyError


class LoggedEvent(models.Model):
    """One line of a match's log. It names seats, never people, and holds cards in the open."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    at = models.DateTimeField()
    data = models.JSONField()  # "type", and the fields of that type
    turn = models.PositiveIntegerField(null=True, blank=True)  # for a move, when its turn opened

    objects = LogQuerySet.as_manager()

    class Meta:
        # The last guard against two writers: only one of them can append a given seq.
        constraints = [models.UniqueConstraint(fields=["match", "seq"], name="one_event_a_seq")]

    def __str__(self) -> str:
        return f"{self.match_id} #{self.seq}"

    def save(self, **kwargs: Any) -> None:
        if not self._state.adding:
            raise AppendOnlyError
        super().save(**kwargs)

    def delete(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise AppendOnlyError


def stamped(seq: int, at: datetime, data: Event) -> Event:
    """An event as it leaves the log."""
    return {"seq": seq, "at": iso(at), **data}


@lru_cache(maxsize=256)  # a push gives the same few moments many times over
def iso(moment: datetime | None) -> str | None:
    utc = moment and moment.astimezone(UTC)
    return utc.isoformat(timespec="milliseconds").replace("+00:00", "Z") if utc else None
