"""Reading a record, and playing it through the rules."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import IO

from games.records import parsing, spelling
from games.records.claims import Claims
from games.records.errors import RecordError, blaming, blaming_field
from games.records.proof import Proof
from games.rules import RULES_VERSION, game_named
from games.rules.errors import quoted
from games.rules.events import Event, Json
from games.rules.game import Game, Position
from games.rules.phrase import Phrase, gettext_noop
from games.rules.progress import Progress

FORMAT = 1
LEAVE_REASONS = ("resigned", "forfeit", "idle")

_REQUIRED = ("format", "game", "players", "events")
_FIELDS = (*_REQUIRED, "rules", "options", "result", "shuffle")
_NOTES = ("id", "practice")
_PROOF = ("commitment", "secret", "seeds", "joined")


@dataclass(frozen=True, kw_only=True)
class Record:
    game: Game
    players: list[str]
    start: Position  # before the first deal
    events: list[object]  # as they were written
    result: Json | None
    proof: Proof | None
    match_id: str | None = None  # the match that it claims to be, on whichever site
    stray_keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class Replay:
    record: Record
    progress: Progress[Position]  # after the last event
    log: list[Event]  # as the rules give it, with the consequences that the record left out
    warnings: list[Phrase] = field(default_factory=list)  # of what was not checked


def replay_text(source: str, line: int | None = None) -> Replay:
    """`line` is where the text stands in a file of several records."""
    value = parsing.parse(source, line)
    try:
        replay = play_through(read(value))
    except RecordError as error:
        raise error.on_line(line or _line_of(error, source)) from None
    if line is None:
        return replay
    template = gettext_noop("line %(line)s: %(cause)s")
    return replace(replay, warnings=[Phrase(template, line=line, cause=w) for w in replay.warnings])


def _line_of(error: RecordError, source: str) -> int | None:
    field = "events" if error.event else error.field
    is_spread_out = "\n" in source.strip()
    return parsing.line_of(source, field, error.event) if field and is_spread_out else None


def replay_file(file: IO[bytes]) -> Replay:
    return replay_text(parsing.whole(file))


def replay_lines(file: IO[bytes]) -> Iterator[Replay | RecordError]:
    """Replays each record of a JSON Lines file in turn. A bad one does not stop the rest."""
    number = None
    for number, source in parsing.lines(file):
        if source.strip() in ("{", "["):  # every further line would be one more error
            template = gettext_noop("a .jsonl file has each record on one line; name others .json")
            yield RecordError(template).on_line(number)
            return
        try:
            yield replay_text(source, number)
        except RecordError as error:
            yield error
    if number is None:
        yield RecordError(gettext_noop("there is no record here: the text is empty"))


def read(value: object) -> Record:
    """Reads a record. Whether its events are legal is for `play_through` to find."""
    given = _top_level(value)
    with blaming_field("game"):
        name = game_named(spelling.scalar(given["game"])).name
    with blaming_field("rules"):
        version = spelling.scalar(given.get("rules"))
        game = game_named(name, RULES_VERSION if version is None else version)
    with blaming_field("players"):
        players = _players(given["players"])
        game.read_options(len(players), None)  # refuses too few or too many
    with blaming_field("options"):
        start = game.start(len(players), _options(given))
    with blaming_field("events"):
        events = _events(given["events"])
    with blaming_field("result"):
        result = _object(given, "result")
    with blaming_field("shuffle"):
        shuffle = _object(given, "shuffle")
        proof = None if shuffle is None else Proof.read(shuffle, len(players))
    match_id = _match_id(given.get("id"))
    return Record(
        game=game,
        players=players,
        start=start,
        events=events,
        result=result,
        proof=proof,
        match_id=match_id,
        stray_keys=(
            *(key for key in given if key not in (*_FIELDS, *_NOTES)),
            *(["id"] if given.get("id") is not None and not match_id else []),
            *(f"shuffle.{key}" for key in shuffle or {} if key not in _PROOF),
        ),
    )


def play_through(record: Record) -> Replay:
    progress, log = Progress(record.start), []
    cards = spelling.CardSpelling(record.start.pack)
    claims = Claims(record.start, record.players, record.stray_keys)
    for number, written in enumerate(record.events, start=1):
        with blaming(number, record.players):
            given = _event(written)
            if not record.start.is_driving(given["type"]):
                claims.check_consequence(given, number)
                continue
        event = _driving_event(given, cards, record.start)
        with blaming(number, record.players, mover=event["seat"]):
            if record.proof and event["type"] == "deal" and progress.position.deal_is_due:
                record.proof.check_deal(progress.deals + 1, progress.position, event)
            progress, events = progress.after(event)
            events[0].update(marks_of(event))
            claims.check_driving(given, number, events)
        log += events
    if record.proof:
        with blaming_field("shuffle"):
            record.proof.check_seats()
    if record.result:
        with blaming_field("result"):
            claims.check_result(record.result, result_of(progress.position))
    return Replay(record, progress, log, list(claims.warnings()))


def marks_of(event: Event) -> Json:
    """Gives what the site noted about an event, which the rules cannot work out again."""
    marks: Json = {"timeout": True} if event.get("timeout") is True else {}
    if event["type"] == "leave" and event.get("reason") in LEAVE_REASONS:
        marks["reason"] = event["reason"]
    return marks


def result_of(position: Position) -> Json:
    return {"places": list(position.places or ()), **position.tally}


def _top_level(value: object) -> Json:
    if not isinstance(value, dict):
        raise RecordError(gettext_noop("a record is one JSON object, from { to }"))
    given = spelling.fields(value)
    stated = spelling.scalar(given.get("format"))
    if stated is not None and (type(stated) is not int or stated != FORMAT):
        template = gettext_noop("%(field)s is %(given)s, but only version %(known)s is known")
        with blaming_field("format"):
            raise RecordError(template, field=quoted("format"), given=quoted(stated), known=FORMAT)
    if absent := [name for name in _FIELDS if name not in given]:
        for name in list(given)[: 4 * len(_FIELDS)]:
            if name not in _FIELDS:
                with blaming_field(name):
                    spelling.refuse_misspelling(name, absent)
    for name in _REQUIRED:
        if given.get(name) is None:
            raise RecordError(gettext_noop("the record has no %(field)s"), field=quoted(name))
    return given


def _object(given: Json, name: str) -> Json | None:
    value = given.get(name)
    if value is not None and not isinstance(value, dict):
        raise RecordError(gettext_noop("%(field)s must be an object"), field=quoted(name))
    return None if value is None else spelling.fields(value)


def _options(given: Json) -> Json:
    options = _object(given, "options") or {}
    return {name: spelling.scalar(value) for name, value in options.items()}


def _players(given: object) -> list[str]:
    if not isinstance(given, list) or not all(isinstance(name, str) for name in given):
        raise RecordError(gettext_noop("the players must be a list of names, one a seat"))
    names = [unicodedata.normalize("NFC", " ".join(name.split())) for name in given]
    for seat, name in enumerate(names):
        if not 1 <= len(name) <= parsing.LONGEST_NAME or not _is_printable(name):
            raise RecordError(
                gettext_noop("the name of seat %(seat)s must be 1 to %(most)s printable letters"),
                seat=seat,
                most=parsing.LONGEST_NAME,
            )
    return names


def _is_printable(name: str) -> bool:
    """A control code could command the reader's terminal; half a surrogate pair is no text."""
    return not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name)


def _events(given: object) -> list[object]:
    if not isinstance(given, list):
        raise RecordError(gettext_noop("the events must be a list"))
    if len(given) > parsing.MOST_EVENTS:
        template = gettext_noop("a record may hold at most %(most)s events")
        raise RecordError(template, most=parsing.MOST_EVENTS)
    return given


def _match_id(given: object) -> str | None:
    text = given.strip() if isinstance(given, str) else ""
    return text if text.isalnum() and len(text) <= parsing.LONGEST_NAME else None


def _event(written: object) -> Json:
    event = spelling.fields(written) if isinstance(written, dict) else {}
    if not isinstance(event.get("type"), str) or not (kind := spelling.word(event["type"])):
        raise RecordError(gettext_noop("an event must be an object with a 'type'"))
    return event | {"type": kind}


def _driving_event(given: Json, cards: spelling.CardSpelling, start: Position) -> Event:
    """Spells an event as the rules expect."""
    read_target = cards.read if start.targets.get(given["type"]) == "card" else spelling.scalar
    return {
        "type": given["type"],
        "seat": spelling.scalar(given.get("seat")),
        "cards": cards.read(given.get("cards")),
        "stock": cards.read(given.get("stock")),
        "target": read_target(given.get("target")),
        "timeout": spelling.scalar(given.get("timeout")),
        "reason": spelling.scalar(given.get("reason")),
    }
