"""What a record states beyond its moves, compared with what those moves give."""

from collections.abc import Iterable, Iterator, Sequence

from games.records import spelling
from games.records.errors import RecordError, named_seat
from games.rules.errors import quoted
from games.rules.events import Event, Json
from games.rules.game import Position
from games.rules.phrase import Phrase, gettext_noop

MOST_NAMED = 10  # in one warning
_NAMING_A_SEAT = ("seat", "winner", "by", "from", "to", "target")


class Claims:
    """Follows one replay. It refuses the first difference, and notes what it cannot check."""

    def __init__(self, start: Position, names: Sequence[str], stray_keys: Iterable[str]) -> None:
        self._start, self._names = start, names
        self._pack, self._cards = frozenset(start.pack), spelling.CardSpelling(start.pack)
        self._unstated: list[Event] = []  # what followed from the last move
        # As ordered sets.
        self._stray_keys = dict.fromkeys(stray_keys)
        self._unknown_types: dict[str, None] = {}
        self._result_is_ahead = False

    def check_driving(self, given: Json, number: int, events: Sequence[Event]) -> None:
        """`events` are what the rules made of it: itself in full, then its consequences."""
        actual, *self._unstated = events
        # The rules have read these, and may have put them in order.
        read = {"cards", "target"} & actual.keys()
        # A mark that is not set is left out of the log.
        unset = {"timeout"} if spelling.scalar(given.get("timeout")) is False else set()
        self._compare({key: given[key] for key in given if key not in read | unset}, actual, number)

    def check_consequence(self, given: Json, number: int) -> None:
        kind = given["type"]
        if alike := [event for event in self._unstated if event["type"] == kind]:
            same = (event for event in alike if not self._difference(given, event, number))
            actual = next(same, alike[0])
            self._compare(given, actual, number)
            self._unstated.remove(actual)
        elif kind in (*self._start.consequences, "end"):
            template = gettext_noop("the record has %(kind)s here, but the moves give none")
            if self._unknown_types:  # one of them may be the move, misspelled
                template = gettext_noop(
                    "the record has %(kind)s here, but the moves give none (skipped: %(names)s)"
                )
            raise RecordError(template, kind=quoted(kind), names=_listed(list(self._unknown_types)))
        else:
            spelling.refuse_misspelling(kind, [*self._start.moves, "deal", "leave"])
            self._unknown_types[kind] = None

    def check_result(self, given: Json, actual: Json) -> None:
        """Compares the result. A record that was cut short may keep the whole match's."""
        self._stray_keys |= dict.fromkeys(f"result.{key}" for key in given if key not in actual)
        stated = {key: self._read(given[key]) for key in actual if given.get(key) is not None}
        self._result_is_ahead = bool(stated) and not actual["places"]
        for key, value in stated.items():
            if self._result_is_ahead:
                if self._could_come(key, value, actual[key]):
                    continue
                template = gettext_noop(
                    "the result's %(field)s is %(given)s, which this match cannot come to"
                )
            elif _same(value, actual[key]):
                continue
            else:
                template = gettext_noop(
                    "the result's %(field)s is %(given)s, but the events give %(actual)s"
                )
            raise RecordError(
                template, field=quoted(key), given=quoted(given[key]), actual=actual[key]
            )

    def warnings(self) -> Iterator[Phrase]:
        if self._unknown_types:
            template = gettext_noop("events of an unknown type were skipped: %(names)s")
            yield Phrase(template, names=_listed(list(self._unknown_types)))
        if self._stray_keys:
            template = gettext_noop("keys that mean nothing here were skipped: %(names)s")
            yield Phrase(template, names=_listed(list(self._stray_keys)))
        if self._result_is_ahead:
            yield Phrase(
                gettext_noop("the 'result' was skipped: the events stop before the match is over")
            )

    def _compare(self, given: Json, actual: Event, number: int) -> None:
        strays = (key for key in given if key not in actual and key != "at")
        self._stray_keys |= dict.fromkeys(f"{actual['type']}.{key}" for key in strays)
        if key := self._difference(given, actual, number):
            stated, true = _narrowed(self._read(given[key]), actual[key])
            raise RecordError(
                gettext_noop("%(field)s of %(kind)s is %(given)s, but the moves give %(actual)s"),
                field=quoted(key),
                kind=quoted(actual["type"]),
                given=self._shown(key, stated),
                actual=self._shown(key, true),
            )

    def _difference(self, given: Json, actual: Event, number: int) -> str | None:
        """Gives the first field that differs. `seq` may count the log, or the record's own list."""
        for key in sorted(given.keys() & actual.keys(), key=lambda key: (key == "seq", key)):
            value, true = self._read(given[key]), actual[key]
            if key == "cards" and isinstance(value, list):  # they change hands in no order
                value, true = sorted(value, key=str), sorted(true, key=str)
            if not (_same(value, true) or (key == "seq" and _same(value, number))):
                return key
        return None

    def _could_come(self, key: str, value: object, so_far: object) -> bool:
        if key != "places":
            return _shape(value) == _shape(so_far)
        seats = self._start.seats
        if not isinstance(value, list) or _shape(value) != [int] * seats:
            return False
        return bool(min(value) == 1 and max(value) <= seats)

    def _read(self, given: object) -> object:
        if isinstance(given, list):
            return [self._read(each) for each in given]
        if isinstance(given, dict):
            return {key: self._read(value) for key, value in spelling.fields(given).items()}
        card = self._cards.read(given)
        return card if isinstance(card, str) and card in self._pack else spelling.scalar(given)

    def _shown(self, key: str, value: object) -> str:
        seat = named_seat(value, self._names) if key in _NAMING_A_SEAT else None
        return seat or quoted(value)


def _same(given: object, actual: object) -> bool:
    return bool(_shape(given) == _shape(actual) and given == actual)  # to Python, True is 1


def _shape(value: object) -> object:
    return [_shape(each) for each in value] if isinstance(value, list) else type(value)


def _narrowed(given: object, actual: object) -> tuple[object, object]:
    """Cuts long lists to where they part, or a message would quote only what they share."""
    if isinstance(given, list) and isinstance(actual, list) and quoted(given) == quoted(actual):
        pairs = enumerate(zip(given, actual, strict=False))
        at = next((at for at, pair in pairs if not _same(*pair)), min(len(given), len(actual)))
        return ["…", *given[at:]], ["…", *actual[at:]]
    return given, actual


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(quoted, names[:MOST_NAMED])) + ("…" if names[MOST_NAMED:] else "")
