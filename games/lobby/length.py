"""About how long a match will take."""

import json
from datetime import timedelta
from functools import lru_cache
from statistics import mean

from django.conf import settings

from games.lobby.tables import TablePlan
from games.matches import clocks
from games.rules import game_named, shuffle
from games.rules.game import Game
from games.rules.progress import Progress

LIVE_TURN = 3  # seconds: a guess at an ordinary turn, as is the next
SHARE_OF_THE_CLOCK = 0.1  # by correspondence
SAMPLES = 5
EVENTS_ENOUGH = 3000  # a page waits for this, so a long match is sampled fewer times


def of_match(plan: TablePlan) -> timedelta:
    game, slow = game_named(plan.game), clocks.is_correspondence(plan.turn_seconds)
    turn = SHARE_OF_THE_CLOCK * (plan.turn_seconds or 0) if slow else LIVE_TURN
    if plan.night_pause:
        turn *= 24 / (24 - clocks.NIGHT_HOURS)
    bots = len(plan.bots) / plan.seats
    turns = turns_a_match(game, plan.seats, json.dumps(plan.checked().house_rules), not slow)
    return timedelta(seconds=turns * (turn * (1 - bots) + settings.BOT_PACE * bots))


@lru_cache(maxsize=256)
def turns_a_match(game: Game, seats: int, options: str, live: bool) -> float:
    """Plays a few matches to count the turns, so that every house rule has its effect."""
    samples: list[int] = []
    events = 0
    while len(samples) < SAMPLES and events < EVENTS_ENOUGH:
        turns, played = _play(game, seats, json.loads(options), live, len(samples))
        samples.append(turns)
        events += played
    return mean(samples)


def _play(game: Game, seats: int, options: object, live: bool, sample: int) -> tuple[int, int]:
    """Plays one match, and counts its waits for someone and its events."""
    deals = shuffle.Shuffle.of(bytes([sample] * shuffle.SECRET_BYTES), [])
    orders = [{} if live else game.orders.by_correspondence() for _ in range(seats)]
    progress, turns = Progress(game.start(seats, options)), 0
    while not (position := progress.position).over:
        if position.deal_is_due:
            progress, _ = progress.after(position.deal_from(deals, progress.deals + 1))
            continue
        seat = position.to_act[0]
        move = position.forced_move(seat)
        if not move and orders[seat]:
            move = game.orders.move(position, seat, orders[seat])
        if not move:
            turns += len(position.to_act) == 1  # those who act together wait together
            move = game.plain_move(position.view(seat))
            if not live:
                orders[seat] = game.orders.after_visit(position, orders[seat])
        progress, _ = progress.after({**move, "seat": seat})
    return turns, progress.seq
