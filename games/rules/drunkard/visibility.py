from games.rules.events import Event


def seen_by(event: Event, seat: int | None) -> Event:
    """Nobody sees a pile. No other event names a card before it has been shown."""
    if event["type"] != "deal":
        return event
    seen = {key: value for key, value in event.items() if key != "cards"}
    return seen | {"counts": [len(pile) for pile in event["cards"]]}
