"""A review of one seat's match, cut into questions that can be answered one at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from games.rules import game_named
from games.rules.events import Event, Json
from games.rules.progress import Progress

# (the view, the history as the seat saw it, the event to judge, chance) -> a finding
Judge = Callable[[Json, Sequence[Event], Event, Random], Json]


@dataclass(frozen=True, kw_only=True)
class Reviewer:
    has_choice: Callable[[Json], bool]  # whether a view offers moves that really differ
    judge_move: Judge  # from the view before the move
    judge_deal: Judge  # from the view after the deal


class Question(NamedTuple):
    """It holds only what the seat knew then, so that hindsight cannot colour the answer."""

    judge: Judge
    view: Json
    history: Sequence[Event]
    event: Event

    def answer(self) -> Json:
        seq = self.event["seq"]
        finding = self.judge(self.view, self.history, self.event, Random(seq))
        return {"seq": seq, "kind": "deal" if self.event["type"] == "deal" else "move", **finding}


@dataclass(frozen=True, kw_only=True)
class Case:
    """A seat's match, ready to be reviewed in another process."""

    game: str
    options: Json
    seats: int
    log: Sequence[Event]
    seat: int
    reviewer: Reviewer
    version: int | None = None  # of the rules
    copied: int = 0  # events at the start of a practice match, which its player did not choose

    def answers(self, start: int, most: int) -> tuple[list[Json], int]:
        """Gives some findings, and how many there are in all."""
        questions = list(self.questions())
        return [each.answer() for each in questions[start : start + most]], len(questions)

    def questions(self) -> Iterator[Question]:
        """Yields one for each deal, and for each real decision that was not left to the clock."""
        game, seat, reviewer = game_named(self.game, self.version), self.seat, self.reviewer
        progress = Progress(game.start(self.seats, self.options))
        seen: list[Event] = []
        for event in (each for each in self.log if game.position.is_driving(each["type"])):
            before, known = progress.position, len(seen)
            progress, events = progress.after(event)
            seen += (game.seen_by(each, seat) for each in events)
            if seat in progress.position.leavers:
                return
            if event["type"] == "deal":
                view = progress.position.view(seat)
                yield Question(reviewer.judge_deal, view, seen[:], seen[known])
            elif self._was_chosen(event) and reviewer.has_choice(view := before.view(seat)):
                yield Question(reviewer.judge_move, view, seen[:known], seen[known])

    def _was_chosen(self, event: Event) -> bool:
        own_move = event["type"] != "leave" and event["seat"] == self.seat
        return own_move and not event.get("timeout") and event["seq"] > self.copied
