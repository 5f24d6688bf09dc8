"""Words for the events that every game has."""

from collections.abc import Iterable, Sequence

from games.rules.events import Event
from games.rules.phrase import Phrase, gettext_noop


def listing(names: Sequence[str], values: Iterable[object]) -> str:
    return ", ".join(f"{name} {value}" for name, value in zip(names, values, strict=True))


def joined(names: Sequence[str]) -> Phrase | str:
    *others, last = names
    if not others:
        return last
    return Phrase(gettext_noop("%(others)s and %(last)s"), others=", ".join(others), last=last)


def narrate_common(event: Event, names: Sequence[str]) -> Phrase:
    match event["type"]:
        case "deal":
            hands = (f"[{' '.join(cards)}]" for cards in event["cards"])
            return Phrase(gettext_noop("Dealt: %(hands)s"), hands=listing(names, hands))
        case "leave":
            return Phrase(gettext_noop("%(name)s leaves"), name=names[event["seat"]])
        case "cancel":
            return Phrase(gettext_noop("The match is cancelled"))
        case "end":
            ranked = sorted(zip(event["places"], names, strict=True))
            places = ", ".join(f"{place}. {name}" for place, name in ranked)
            return Phrase(gettext_noop("The match is over: %(places)s"), places=places)
    raise ValueError(f"no words for an event of type {event['type']!r}")
