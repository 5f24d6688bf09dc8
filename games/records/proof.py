"""Checking the deals of a record, as `docs/programmers/shuffle.md` describes."""

import re
from dataclasses import dataclass
from typing import Self

from games.records import spelling
from games.records.errors import RecordError
from games.rules import shuffle
from games.rules.errors import quoted
from games.rules.events import Event, Json
from games.rules.game import Position
from games.rules.phrase import gettext_noop


@dataclass(frozen=True)
class Proof:
    secret: bytes
    seeds: list[bytes]
    joined: list[int]  # each joiner's seat, in joining order

    @classmethod
    def read(cls, given: Json, seats: int) -> Self:
        """Refuses a secret that is not the one committed to."""
        secret = _bytes(given.get("secret"), "secret")
        if _bytes(given.get("commitment"), "commitment").hex() != shuffle.commitment(secret):
            raise RecordError(
                gettext_noop("the proof fails: its secret does not give its commitment")
            )
        seeds, joined = given.get("seeds"), given.get("joined")
        if not isinstance(seeds, list) or not isinstance(joined, list):
            raise RecordError(gettext_noop("the proof needs the lists 'seeds' and 'joined'"))
        joined = [spelling.scalar(seat) for seat in joined]
        if any(type(seat) is not int for seat in joined) or sorted(joined) != list(range(seats)):
            raise RecordError(gettext_noop("the proof's 'joined' must name every seat once"))
        return cls(secret, [_bytes(seed, "seeds") for seed in seeds], joined)

    def to_json(self) -> Json:
        return {
            "commitment": shuffle.commitment(self.secret),
            "secret": self.secret.hex(),
            "seeds": [seed.hex() for seed in self.seeds],
            "joined": self.joined,
        }

    def check_deal(self, number: int, position: Position, deal: Event) -> None:
        fair = position.deal_from(self._shuffle, number)
        if any(deal.get(key) != fair[key] for key in fair):
            template = gettext_noop("the proof fails: deal %(deal)s is not what the shuffle gives")
            raise RecordError(template, deal=number)

    def check_seats(self) -> None:
        if self._shuffle.seated(self.joined) != sorted(self.joined):
            raise RecordError(
                gettext_noop("the proof fails: the seats are not those that the shuffle gives")
            )

    @property
    def _shuffle(self) -> shuffle.Shuffle:
        return shuffle.Shuffle.of(self.secret, self.seeds)


def _bytes(given: object, field: str) -> bytes:
    digits = "".join(given.split()) if isinstance(given, str) else ""
    if not re.fullmatch(shuffle.AS_HEX, digits):
        template = gettext_noop("the proof's %(field)s must be 32 bytes, written as 64 hex digits")
        raise RecordError(template, field=quoted(field))
    return bytes.fromhex(digits)
