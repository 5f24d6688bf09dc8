from collections.abc import Sequence

from games.rules.events import Event
from games.rules.phrase import Phrase, gettext_noop
from games.rules.story import narrate_common


def narrate(event: Event, names: Sequence[str]) -> Phrase:
    match event:
        case {"type": "flip", "seat": seat, "card": card, "down": 0}:
            return Phrase(gettext_noop("%(name)s flips %(card)s"), name=names[seat], card=card)
        case {"type": "flip", "seat": seat, "card": card, "down": down}:
            sentence = gettext_noop("%(name)s lays %(down)s face down and flips %(card)s")
            return Phrase(sentence, name=names[seat], card=card, down=down)
        case {"type": "dispute", "seats": seats}:
            tied = ", ".join(names[seat] for seat in seats)
            return Phrase(gettext_noop("A dispute: %(names)s"), names=tied)
        case {"type": "drop", "seat": seat}:
            return Phrase(gettext_noop("%(name)s has too few cards to go on"), name=names[seat])
        case {"type": "battle", "winner": None}:
            return Phrase(gettext_noop("Nobody wins the battle, and its cards leave the game"))
        case {"type": "battle", "winner": winner, "taken": taken}:
            sentence = gettext_noop("%(name)s takes %(cards)s")
            return Phrase(sentence, name=names[winner], cards=" ".join(taken))
    return narrate_common(event, names)
