"""A review of one seat's match, cut into questions that can be answered one at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name
from random import Random
from typing import Any, NamedTuple

from games.bots import REVIEWERS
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
    advise: Callable[[Json, Sequence[Event], Random], Json]  # gives a `move`, and `why`
    # (the position, its log with every card open, a move) -> how it might have gone from there
    play_on: Callable[[Any, Sequence[Event], Event], list[Event]]


def reviewer_of(game: str) -> Reviewer:
    reviewer: Reviewer = resolve_name(REVIEWERS[game])
    return reviewer


class Question(NamedTuple):
    """The judge gets only what the seat knew then, so that hindsight cannot colour the answer."""

    judge: Judge
    view: Json
    history: Sequence[Event]
    event: Event
    play_on: Callable[[Event], list[Event]] | None = None  # with the real cards

    def answer(self) -> Json:
        seq = self.event["seq"]
        finding = self.judge(self.view, self.history, self.event, Random(seq))
        if self.play_on and finding["mistake"]:
            finding["line"] = self.play_on(finding["best_move"] | {"seat": self.view["seat"]})
        return {"seq": seq, "kind": "deal" if self.event["type"] == "deal" else "move", **finding}


@dataclass(frozen=True, kw_only=True)
class Case:
    """A seat's match, ready to be reviewed in another process."""

    game: str
    options: Json
    seats: int
    log: Sequence[Event]
    seat: int
    version: int | None = None  # of the rules
    copied: int = 0  # events at the start of a practice match, which are not its player's own

    def answers(self, start: int, most: int) -> tuple[list[Json], int]:
        """Gives some findings, and how many there are in all."""
        questions = list(self.questions())
        return [each.answer() for each in questions[start : start + most]], len(questions)

    def questions(self) -> Iterator[Question]:
        """Yields one for each deal, and for each real decision that was not left to the clock."""
        game, reviewer = game_named(self.game, self.version), reviewer_of(self.game)
        progress, seat = Progress(game.start(self.seats, self.options)), self.seat
        deal: list[Event] = []
        seen: list[Event] = []
        for event in (each for each in self.log if game.position.is_driving(each["type"])):
            if event["type"] == "deal":
                deal, seen = [], []
            before, known = progress.position, len(seen)
            progress, events = progress.after(event)
            deal += events
            seen += (game.seen_by(each, seat) for each in events)
            if seat in progress.position.leavers:
                return
            if event["seq"] <= self.copied:
                continue
            if event["type"] == "deal":
                yield Question(reviewer.judge_deal, progress.position.view(seat), seen[:], seen[0])
            elif self._was_chosen(event) and reviewer.has_choice(view := before.view(seat)):
                play_on = partial(reviewer.play_on, before, deal[:known])
                yield Question(reviewer.judge_move, view, seen[:known], seen[known], play_on)

    def _was_chosen(self, event: Event) -> bool:
        own_move = event["type"] != "leave" and event["seat"] == self.seat
        return own_move and not event.get("timeout")
