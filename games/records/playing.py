"""Playing a record through the rules."""

from dataclasses import dataclass

from games.records import spelling
from games.records.errors import RecordError, blaming
from games.records.reading import Record
from games.rules.errors import quoted
from games.rules.events import Event, Json
from games.rules.game import Position
from games.rules.phrase import gettext_noop
from games.rules.progress import Progress

LEAVE_REASONS = ("resigned", "forfeit", "idle")


@dataclass(frozen=True)
class Replay:
    record: Record
    progress: Progress[Position]  # after the last event
    log: list[Event]  # as the rules give it, whatever consequences the record claimed


def play_through(record: Record) -> Replay:
    progress, log = Progress(record.start), []
    cards = spelling.CardSpelling(record.start.pack)
    for number, given in enumerate(record.events, start=1):
        with blaming(number):
            if (event := _driving_event(given, record.start, cards)) is None:
                continue
            if record.proof and event["type"] == "deal" and progress.position.deal_is_due:
                record.proof.check_deal(progress.deals + 1, progress.position, event["cards"])
            progress, events = progress.after(event)
        events[0].update(marks_of(event))
        log += events
    if record.proof:
        record.proof.check_seats()
    # A record that was cut short to show a position may still carry the whole match's result.
    if record.result and progress.position.over:
        _check_result(record.result, progress.position)
    return Replay(record, progress, log)


def marks_of(event: Event) -> Json:
    """What the site noted about an event, which the rules cannot work out again."""
    marks: Json = {"timeout": True} if event.get("timeout") is True else {}
    if event["type"] == "leave" and event.get("reason") in LEAVE_REASONS:
        marks["reason"] = event["reason"]
    return marks


def result_of(position: Position) -> Json:
    return {"places": list(position.places or ()), **position.tally}


def _driving_event(given: object, start: Position, cards: spelling.CardSpelling) -> Event | None:
    """The event spelled as the rules expect, or None for one that only follows from others."""
    event = spelling.fields(given) if isinstance(given, dict) else {}
    if not isinstance(event.get("type"), str) or not (kind := spelling.word(event["type"])):
        raise RecordError(gettext_noop("an event must be an object with a 'type'"))
    if not start.is_driving(kind):
        spelling.refuse_misspelling(kind, [*start.moves, "deal", "leave"])
        return None
    return {
        "type": kind,
        "seat": spelling.scalar(event.get("seat")),
        "cards": cards.read(event.get("cards")),
        "timeout": spelling.scalar(event.get("timeout")),
        "reason": spelling.scalar(event.get("reason")),
    }


def _check_result(claimed: Json, position: Position) -> None:
    for name, actual in result_of(position).items():
        given = claimed.get(name)
        read = list(map(spelling.scalar, given)) if isinstance(given, list) else given
        if given is not None and spelling.scalar(read) != actual:
            template = gettext_noop(
                "the result's %(field)s is %(given)s, but the events give %(actual)s"
            )
            raise RecordError(template, field=quoted(name), given=quoted(given), actual=actual)
