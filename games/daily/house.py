"""The house entrants, who give the first person of the day someone to beat."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from random import Random

from django.db import transaction

from games import bots
from games.daily import entering, replies, scoring
from games.daily.models import HOUSE_LEVELS, OPPONENTS, SEATS, Attempt, Board, Day, Entrant, today
from games.lobby.creation import Player
from games.rules.events import Event, Move
from games.rules.game import Position
from games.rules.progress import Progress

Ask = Callable[[Callable[[], Move]], Move]  # has the thinking done, perhaps in another process


def play_next(ask: Ask) -> bool:
    """Plays one board for one bot, on the latest day that lacks any, or returns False."""
    due = Day.objects.filter(house_due=True)
    people = Entrant.objects.filter(user__isnull=False)
    # Once its time is up, a day that nobody entered has no one to give a rival.
    unentered = due.filter(date__lt=today()).exclude(pk__in=people.values("day"))
    if unentered.exists():
        unentered.update(house_due=False)
    day = due.order_by("date").last()
    if day is None:
        return False
    for board in day.boards.all():
        for level in HOUSE_LEVELS:
            if not _has_played(board, level):
                enter(board, level, ask)
                return True
    Day.objects.filter(pk=day.pk).update(house_due=False)
    return True


def enter(board: Board, level: str, ask: Ask, at: datetime | None = None) -> None:
    played = play_through(board, level, ask)
    with transaction.atomic():
        scoring.lock()
        if not _has_played(board, level):  # else another worker was quicker
            entering.begin(board, Player(bot=level), played=played, at=at)


def play_through(
    board: Board, entrant: str | Callable[[Position, int], Move], ask: Ask
) -> list[Event]:
    """Gives the deal and the moves of a whole try, by a level of bot or by any other player.

    It is played with no lock held, and meets the same replies as a person's.
    """
    match, own = entering.match_for(board), entering.seats_at(board)[0]
    game, log = match.rules, list[Event]()
    progress = Progress(game.start(SEATS, match.house_rules))

    def think(seat: int, level: str, random: Random) -> Move:
        view, seen = progress.position.view(seat), [game.seen_by(each, seat) for each in log]
        return ask(partial(bots.choose, game.name, level, view, seen, random, version=game.version))

    def next_event(position: Position) -> Event:
        if position.deal_is_due:
            return position.deal_from(entering.shuffle_of(board), progress.deals + 1)
        seat = min(position.to_act)
        player = entrant if seat == own else OPPONENTS
        if isinstance(player, str):
            thinking = partial(think, seat, player)
            move = replies.reply(board, position, log, seat, player, thinking)
        else:
            move = player(position, seat)
        return {**move, "seat": seat}

    while not progress.position.over:
        progress, events = progress.after(next_event(progress.position))
        log += events
    return [event for event in log if progress.position.is_driving(event["type"])]


def _has_played(board: Board, level: str) -> bool:
    house = board.day.entrants.filter(user=None, bot=level)
    return Attempt.objects.filter(entrant__in=house, board=board).exists()
