from games.rules.events import Event


def seen_by(event: Event, seat: int | None) -> Event:
    """Only deals and the exchange hold hidden cards."""
    if event["type"] == "deal":
        hands = event["cards"]
        return event | {
            "cards": [hand if owner == seat else [] for owner, hand in enumerate(hands)],
            "counts": [len(hand) for hand in hands],
        }
    if event["type"] in ("tribute", "give"):
        party = seat in (event["seat"], event["to"])
        seen = {key: value for key, value in event.items() if party or key != "cards"}
        return seen | {"count": len(event["cards"])}
    return event
