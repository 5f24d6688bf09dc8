"""What each seat chose in a match, as far as it could have helped another."""

from collections.abc import Iterable

from games.rules.events import Event, Json
from games.rules.game import Game, Position


def conduct_in(game: Game, start: Position, log: Iterable[Event]) -> list[Json]:
    """Gives, by seat, its `chances` to beat another's cards, and the seq at which it `left`.

    A chance is [seq, the other seat, the situation, whether it passed].
    """
    seats: list[Json] = [{"chances": [], "left": None} for _ in range(start.seats)]
    position = start
    for event in (each for each in log if start.is_driving(each["type"])):
        seat = event.get("seat")
        chosen = seat is not None and seat not in position.leavers and not event.get("timeout")
        if event["type"] == "leave":
            seats[event["seat"]]["left"] = event["seq"]
        elif chosen and (chance := game.ranked.chance(position, event["seat"])):
            passed = event["type"] == "pass"
            seats[event["seat"]]["chances"].append([event["seq"], *chance, passed])
        position, _ = position.apply(event)
    return seats
