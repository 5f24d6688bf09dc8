from collections.abc import Sequence

from games.rules.events import Event
from games.rules.phrase import Phrase, gettext_noop
from games.rules.story import listing, narrate_common

_SENTENCES = {
    "play": gettext_noop("%(name)s plays %(cards)s"),
    "pass": gettext_noop("%(name)s passes"),
    "tribute": gettext_noop("%(name)s pays %(cards)s to %(to)s"),
    "give": gettext_noop("%(name)s gives %(cards)s to %(to)s"),
    "trick": gettext_noop("%(name)s takes the trick"),
    "out": gettext_noop("%(name)s finishes in place %(place)s"),
}


def narrate(event: Event, names: Sequence[str]) -> Phrase:
    if event["type"] == "score":
        return Phrase(
            gettext_noop("Scores after hand %(number)s: %(scores)s"),
            number=event["hand_number"],
            scores=listing(names, event["scores"]),
        )
    if event["type"] not in _SENTENCES:
        return narrate_common(event, names)
    return Phrase(
        _SENTENCES[event["type"]],
        name=names[event["seat"]],
        to=names[event["to"]] if "to" in event else None,
        cards=" ".join(event.get("cards", ())),
        place=event.get("place"),
    )
