import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from games.rules.errors import RefusalError, RuleError
from games.rules.phrase import Phrase, gettext_noop


class RecordError(RefusalError):
    """A record that cannot be replayed. The message names the place, if it has one."""

    code = "malformed"
    event: int | None = None  # counts the record's own list from 1
    field: str | None = None  # the top-level field at fault, where no event is

    def on_line(self, line: int | None) -> "RecordError":
        if line is None:
            return self
        error = RecordError(gettext_noop("line %(line)s: %(cause)s"), line=line, cause=self.phrase)
        error.event = self.event
        return error


@contextmanager
def blaming_field(field: str) -> Iterator[None]:
    """Turns a refusal into an error of this top-level field."""
    try:
        yield
    except (RuleError, RecordError) as refusal:
        error = RecordError("%(cause)s", cause=refusal.phrase)
        error.field = field
        raise error from None


@contextmanager
def blaming(event: int, names: Sequence[str] = (), mover: object = None) -> Iterator[None]:
    """Turns a refusal into an error of this event."""
    try:
        yield
    except (RuleError, RecordError) as refusal:
        template = gettext_noop("event %(event)s: %(cause)s")
        error = RecordError(template, event=event, cause=_with_names(refusal.phrase, names, mover))
        error.event = event
        raise error from None


def named_seat(seat: object, names: Sequence[str]) -> str | None:
    """Names a seat, as in "0 (Ana)". Returns None for what is no seat."""
    return f"{seat} ({names[seat]})" if type(seat) is int and 0 <= seat < len(names) else None


def _with_names(cause: Phrase, names: Sequence[str], mover: object) -> Phrase:
    """The rules know only seats, and a reader knows the players."""
    if keys := {"seat", "to_act"} & cause.values.keys():
        named = {
            key: re.sub(r"\d+", lambda seat: named_seat(int(seat[0]), names) or seat[0], str(value))
            for key, value in cause.values.items()
            if key in keys
        }
        return Phrase(cause.template, **(cause.values | named))
    if seat := named_seat(mover, names):
        return Phrase(gettext_noop("seat %(seat)s: %(cause)s"), seat=seat, cause=cause)
    return cause
