from collections.abc import Sequence

from games.rules.events import Event


def is_comeback(log: Sequence[Event]) -> bool:
    """Says whether a lone winner was once left with a third of their deal, or less."""
    places = log[-1]["places"]
    if places.count(1) != 1:
        return False
    seat = places.index(1)
    dealt = held = len(log[0]["cards"][seat])
    for battle in (event for event in log if event["type"] == "battle"):
        held += len(battle["taken"]) * (battle["winner"] == seat) - len(battle["laid"][seat])
        if 3 * held <= dealt:
            return True
    return False
