"""How well a day's percentage tells skill, on six shared boards and on six deals for each player.

The players are the plain one, erring at rates spread evenly from 0 to 50%. The figure is the
correlation of care with the day's percentage, as a mean over days with its standard error.
"""

import argparse
from functools import cache
from random import Random
from statistics import correlation, fmean, stdev

from games import bots
from games.bots.careless import move_with_care
from games.daily import duplicate
from games.rules import GAMES
from games.rules.events import Event, Move
from games.rules.shuffle import Shuffle

GAME, SEATS, BOARDS = GAMES["president"], 4, 6


@cache
def replies_on(secret: bytes) -> dict[str, Move]:
    return {}


def place_on(secret: bytes, care: float, opponents: str, random: Random) -> int:
    shuffle, position = Shuffle.of(secret, []), GAME.start(SEATS, {"hands": 1})
    own, line, replies = shuffle.seated(range(SEATS)).index(0), "", replies_on(secret)
    log: list[Event]
    position, log = position.apply({"type": "deal", "cards": shuffle.deal(1, position.pack, SEATS)})
    while own not in position.view(own)["finished"] and not position.places:
        [seat] = position.to_act
        if seat == own:
            move = move_with_care(GAME, position, seat, care, random)
            line += str(move)
        elif (key := f"{len(log)}{line}") in replies:
            move = replies[key]
        else:
            seen = [GAME.seen_by(each, seat) for each in log]
            move = replies[key] = bots.choose(
                GAME.name, opponents, position.view(seat), seen, random
            )
        position, events = position.apply({**move, "seat": seat})
        log += events
    return position.places[own] if position.places else len(position.view(own)["finished"])


def a_day(cares: list[float], opponents: str, random: Random, *, shared: bool) -> float:
    percents: list[list[float]] = [[] for _ in cares]
    for _ in range(BOARDS):
        common = random.randbytes(32)
        places = [
            place_on(common if shared else random.randbytes(32), care, opponents, random)
            for care in cares
        ]
        tally = [places.count(place) for place in range(1, SEATS + 1)]
        for own, place in zip(percents, places, strict=True):
            own.append(duplicate.board_percent(tally, place))
        replies_on.cache_clear()
    return correlation(cares, [duplicate.day_percent(each, BOARDS) for each in percents])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--opponents", choices=bots.LEVELS, default="hard")
    parser.add_argument("--players", type=int, default=20)
    parser.add_argument("--days", type=int, default=10)
    given = parser.parse_args()
    cares = [1 - number / (given.players - 1) / 2 for number in range(given.players)]
    for name, shared in (("shared boards", True), ("different deals", False)):
        random = Random(1)
        days = [a_day(cares, given.opponents, random, shared=shared) for _ in range(given.days)]
        print(f"{name:16}{fmean(days):.2f} ± {stdev(days) / len(days) ** 0.5:.2f}", flush=True)


if __name__ == "__main__":
    main()
