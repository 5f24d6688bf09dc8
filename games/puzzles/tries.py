"""Trying a puzzle. Only a player's first try at a public one is rated."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.db.models import F
from django.db.models.functions import Abs
from django.utils import timezone

from accounts.models import User
from games.bots.president.puzzles import defend
from games.ladders.skill import Skill
from games.matches.bot_moves import for_hints
from games.matches.exercise import Exercise
from games.puzzles import stock
from games.puzzles.models import NEWCOMER, SCALE, Puzzle, Try
from games.rules.events import Event, Json
from games.rules.phrase import gettext_noop
from games.site.child_process import NoAnswerError
from games.site.refusals import ConflictError, NotFoundError, UnavailableError

logger = logging.getLogger(__name__)


def find(puzzle_id: str, user: User | None) -> Puzzle:
    known = stock.public() | Puzzle.objects.due_for(user) if user else stock.public()
    if puzzle := known.filter(pk=puzzle_id).first():
        return puzzle
    raise NotFoundError(gettext_noop("there is no such puzzle"))


def next_for(user: User | None, theme: str = "") -> Puzzle | None:
    """Gives a missed win of one's own, or else the new puzzle nearest to one's rating."""
    puzzles, skill = stock.public(), skill_of(user) if user else NEWCOMER
    if user:
        settled = Try.objects.filter(user=user).exclude(settled_at=None).values("puzzle")
        own = Puzzle.objects.due_for(user).exclude(pk__in=settled).order_by("due_at", "pk")
        if not theme and (missed := own.first()):
            return missed
        puzzles = puzzles.exclude(pk__in=settled)
    puzzles = puzzles.filter(theme=theme) if theme else puzzles
    return puzzles.order_by(Abs(F("mu") - skill.mu), "pk").first()


def skill_if_rated(user: User) -> Skill | None:
    rated = Try.objects.filter(user=user).exclude(mu=None).order_by("settled_at", "pk")
    latest = rated.last()
    return Skill(latest.mu, latest.sigma) if latest and latest.mu and latest.sigma else None


def skill_of(user: User) -> Skill:
    return skill_if_rated(user) or NEWCOMER


def table_of(puzzle: Puzzle, moves: list[Event]) -> Exercise:
    opening = [*puzzle.events, *moves]
    return Exercise(puzzle.rules, puzzle.seats, puzzle.options, seat=puzzle.seat, opening=opening)


def outcome(puzzle: Puzzle, table: Exercise, moves: list[Event]) -> str:
    """A try ends with the first move that takes anyone out."""
    if not moves or table.position.cards[moves[-1]["seat"]]:
        return "playing"
    return "solved" if moves[-1]["seat"] == puzzle.seat else "failed"


def state_of(puzzle: Puzzle, user: User | None) -> Json:
    """Gives what the solver may see: no rival's card, and no theme before the end."""
    attempt = user and Try.objects.filter(user=user, puzzle=puzzle).first()
    moves = attempt.moves if attempt else []
    table = table_of(puzzle, moves)
    shown, status = table.shown(), outcome(puzzle, table, moves)
    view, skill = shown["view"], user and skill_if_rated(user)
    return {
        "id": puzzle.pk,
        "rating": None if puzzle.missed_by_id else puzzle.skill.shown,
        "status": status,
        "solved_first": attempt.solved_first if attempt else None,
        "theme": puzzle.theme if attempt and attempt.settled_at else None,
        "player_rating": skill.shown if skill else None,
        "view": view if status == "playing" else view | {"legal": [], "to_act": []},
        "events": shown["events"],
        "unseen": table.unseen(),
    }


def play(puzzle: Puzzle, user: User, given: Json) -> None:
    """Makes the solver's move and the defence's answers. The move names its `seq`."""
    before = (
        Try.objects.filter(user=user, puzzle=puzzle).values_list("moves", flat=True).first() or []
    )
    table, stale = table_of(puzzle, before), gettext_noop("this puzzle has moved on: load it again")
    if outcome(puzzle, table, before) != "playing" or given["seq"] != len(table.log):
        raise ConflictError(stale)
    moves = [*before, table.position.read_move(given) | {"seat": puzzle.seat}]
    table.apply(moves[-1])
    is_out, has_lost = outcome(puzzle, table, moves) == "solved", False
    if not is_out:
        try:
            answers, has_lost = for_hints.ask(partial(defend, table.position, puzzle.seat))
        except NoAnswerError as error:
            logger.warning("No defence in puzzle %s: %s", puzzle.pk, error)
            raise UnavailableError(gettext_noop("no answer came in time: move again")) from error
        moves += answers
    with _locked(puzzle, user) as attempt:
        if attempt.moves != before:
            raise ConflictError(stale)
        attempt.moves = moves
        if is_out or has_lost:  # at once, or a lost try could be left unfinished and unrated
            _settle(attempt, solved=is_out)


def start_again(puzzle: Puzzle, user: User) -> None:
    """To give up a first try half-way is to fail it, since the defence has shown some cards."""
    with _locked(puzzle, user) as attempt:
        if attempt.moves:
            _settle(attempt, solved=False)
        attempt.moves = []


def give_up(puzzle: Puzzle, user: User) -> None:
    with _locked(puzzle, user) as attempt:
        _settle(attempt, solved=False)


@contextmanager
def _locked(puzzle: Puzzle, user: User) -> Iterator[Try]:
    with transaction.atomic():
        held = Puzzle.objects.select_for_update(no_key=True).get(pk=puzzle.pk)
        User.objects.select_for_update(no_key=True).get(pk=user.pk)  # for their rating
        attempt, _ = Try.objects.get_or_create(user=user, puzzle=held)
        attempt.user, attempt.puzzle = user, held
        yield attempt
        attempt.save()
    puzzle.mu = held.mu


def _settle(attempt: Try, *, solved: bool) -> None:
    puzzle, user = attempt.puzzle, attempt.user
    if attempt.settled_at:
        return
    attempt.solved_first, attempt.settled_at = solved, timezone.now()
    if puzzle.missed_by_id:
        return
    own, its = SCALE.after([skill_of(user), puzzle.skill], [1, 2] if solved else [2, 1])
    attempt.mu, attempt.sigma = own.mu, own.sigma
    if not (user.is_guest or user.is_bot):  # anyone can make a thousand guests
        puzzle.mu, puzzle.sigma = its.mu, its.sigma
        puzzle.save(update_fields=["mu", "sigma"])
