"""From JSON values to a record. Whether its events are legal is for `playing` to find."""

import unicodedata
from dataclasses import dataclass

from games.records import limits, spelling
from games.records.errors import RecordError, blaming
from games.records.proof import Proof
from games.rules import RULES_VERSION, game_named
from games.rules.errors import quoted
from games.rules.events import Json
from games.rules.game import Game, Position
from games.rules.phrase import gettext_noop

FORMAT = 1

_REQUIRED = ("format", "game", "players", "events")
_FIELDS = (*_REQUIRED, "rules", "options", "result", "shuffle")


@dataclass(frozen=True, kw_only=True)
class Record:
    game: Game
    players: list[str]
    start: Position  # before the first deal
    events: list[object]  # as they were written
    result: Json | None
    proof: Proof | None


def read(value: object) -> Record:
    with blaming(None):
        given = _top_level(value)
        version = spelling.scalar(given.get("rules"))
        name = spelling.scalar(given["game"])
        game = game_named(name, RULES_VERSION if version is None else version)
        players = _players(given["players"])
        result, shuffle = _object(given, "result"), _object(given, "shuffle")
        return Record(
            game=game,
            players=players,
            start=game.start(len(players), _options(given)),
            events=_events(given["events"]),
            result=result,
            proof=None if shuffle is None else Proof.read(shuffle, len(players)),
        )


def _top_level(value: object) -> Json:
    if not isinstance(value, dict):
        raise RecordError(gettext_noop("a record is one JSON object, from { to }"))
    given = spelling.fields(value)
    stated = spelling.scalar(given.get("format"))
    if stated is not None and (type(stated) is not int or stated != FORMAT):
        template = gettext_noop("%(field)s is %(given)s, but only version %(known)s is known")
        raise RecordError(template, field=quoted("format"), given=quoted(stated), known=FORMAT)
    if absent := [name for name in _FIELDS if name not in given]:
        for name in list(given)[: 4 * len(_FIELDS)]:
            if name not in _FIELDS:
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
        if not 1 <= len(name) <= limits.LONGEST_NAME or not _is_printable(name):
            raise RecordError(
                gettext_noop("the name of seat %(seat)s must be 1 to %(most)s printable letters"),
                seat=seat,
                most=limits.LONGEST_NAME,
            )
    return names


def _is_printable(name: str) -> bool:
    """A control code could command the reader's terminal; half a surrogate pair is no text."""
    return not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name)


def _events(given: object) -> list[object]:
    if not isinstance(given, list):
        raise RecordError(gettext_noop("the events must be a list"))
    if len(given) > limits.MOST_EVENTS:
        template = gettext_noop("a record may hold at most %(most)s events")
        raise RecordError(template, most=limits.MOST_EVENTS)
    return given
