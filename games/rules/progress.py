"""A position together with its place in the log: all that a match caches."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Generic, Self

from pydantic import TypeAdapter

from games.rules.events import Event
from games.rules.game import P, Position


@dataclass(frozen=True)
class Progress(Generic[P]):
    position: P
    seq: int = 0  # of the last event
    deals: int = 0
    turns: dict[int, int] = field(default_factory=dict)  # seat to act -> seq when its turn opened

    def after(self, event: Mapping[str, Any]) -> tuple[Self, list[Event]]:
        """Applies a driving event, and numbers it and its consequences."""
        position, events = self.position.apply(event)
        for seq, each in enumerate(events, start=self.seq + 1):
            each["seq"] = seq
        # A move ends its turn even when the same seat acts next; a leave ends nobody's.
        mover = None if event["type"] == "leave" else event.get("seat")
        turns = {
            seat: seq if seat == mover else self.turns.get(seat, seq) for seat in position.to_act
        }
        deals = self.deals + (event["type"] == "deal")
        return type(self)(position, seq, deals, turns), events

    def cancelled(self) -> tuple[Self, list[Event]]:
        """Stops the match where it stands. The players decide that, not the rules."""
        return replace(self, seq=self.seq + 1, turns={}), [{"type": "cancel", "seq": self.seq + 1}]

    def after_all(self, events: Iterable[Mapping[str, Any]]) -> Self:
        progress = self
        for event in events:
            if self.position.is_driving(event["type"]):
                progress, _ = progress.after(event)
            elif event["type"] == "cancel":
                progress, _ = progress.cancelled()
        return progress

    def to_json(self) -> str:
        return codec(type(self.position)).dump_json(self).decode()

    @staticmethod
    def from_json(kind: type[Position], text: str) -> "Progress[Position]":
        return codec(kind).validate_json(text)


@cache
def codec(kind: type[Position]) -> TypeAdapter[Progress[Any]]:
    return TypeAdapter(Progress[kind])  # type: ignore[valid-type]
