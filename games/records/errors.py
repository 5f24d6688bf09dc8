from collections.abc import Iterator
from contextlib import contextmanager

from games.rules.errors import RefusalError, RuleError
from games.rules.phrase import gettext_noop


class RecordError(RefusalError):
    """A record that cannot be replayed. The message names the place, if it has one."""

    code = "malformed"
    event: int | None = None  # counts the record's own list from 1

    def on_line(self, line: int | None) -> "RecordError":
        if line is None:
            return self
        error = RecordError(gettext_noop("line %(line)s: %(cause)s"), line=line, cause=self.phrase)
        error.event = self.event
        return error


@contextmanager
def blaming(event: int | None) -> Iterator[None]:
    """Turns a refusal into an error of this event, or with None of the record as a whole."""
    try:
        yield
    except (RuleError, RecordError) as refusal:
        if event is None:
            raise RecordError("%(cause)s", cause=refusal.phrase) from None
        template = gettext_noop("event %(event)s: %(cause)s")
        error = RecordError(template, event=event, cause=refusal.phrase)
        error.event = event
        raise error from None
