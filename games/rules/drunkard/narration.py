from collections.abc import Iterator, Sequence

from games.rules.drunkard.position import Drunkard
from games.rules.events import Event
from games.rules.narration import joined, narrate_common
from games.rules.phrase import Phrase, gettext_noop


def narrate(event: Event, names: Sequence[str]) -> Phrase:
    match event:
        case {"type": "flip", "seat": seat, "card": card, "down": 0}:
            return Phrase(gettext_noop("%(name)s flips %(card)s"), name=names[seat], card=card)
        case {"type": "flip", "seat": seat, "card": card, "down": down}:
            sentence = gettext_noop("%(name)s lays %(down)s face down and flips %(card)s")
            return Phrase(sentence, name=names[seat], card=card, down=down)
        case {"type": "dispute", "tied": seats}:
            tied = ", ".join(names[seat] for seat in seats)
            return Phrase(gettext_noop("A tie (%(names)s): everyone joins the dispute"), names=tied)
        case {"type": "dispute", "seats": seats}:
            tied = ", ".join(names[seat] for seat in seats)
            return Phrase(gettext_noop("A dispute: %(names)s"), names=tied)
        case {"type": "drop", "seat": seat}:
            return Phrase(gettext_noop("%(name)s has too few cards to go on"), name=names[seat])
        case {"type": "battle", "winner": None, "shed": True}:
            return Phrase(gettext_noop("Nobody takes the cards, and they leave the game"))
        case {"type": "battle", "winner": winner, "taken": taken, "shed": True}:
            sentence = gettext_noop("%(name)s has to take %(cards)s")
            return Phrase(sentence, name=names[winner], cards=" ".join(taken))
        case {"type": "battle", "winner": None}:
            return Phrase(gettext_noop("Nobody wins the battle, and its cards leave the game"))
        case {"type": "battle", "winner": winner, "taken": taken}:
            sentence = gettext_noop("%(name)s takes %(cards)s")
            return Phrase(sentence, name=names[winner], cards=" ".join(taken))
    return narrate_common(event, names)


def explain(position: Drunkard, names: Sequence[str]) -> Iterator[Phrase]:
    out = [seat for seat, battle in enumerate(position.out_after) if battle]
    still_in = [seat for seat in range(position.seats) if seat not in (*out, *position.leavers)]
    if not position.ended_by_leave:
        yield _why_it_stopped(position, [names[s] for s in out], [names[s] for s in still_in])
    if position.sheds:
        template = gettext_noop(
            "The aim was to get rid of the cards: the first out is best, then the fewest cards."
        )
        yield Phrase(template)
    elif len(still_in) > 1:
        yield Phrase(gettext_noop("Of those still in, whoever has more cards is placed higher."))
    places = position.places or ()
    if len(set(places)) < len(places):
        yield Phrase(gettext_noop("Players who are level share a place."))


def _why_it_stopped(position: Drunkard, out: Sequence[str], still_in: Sequence[str]) -> Phrase:
    if not still_in:
        return Phrase(gettext_noop("The last battle left no player in the game."))
    if len(still_in) == 1:
        template = gettext_noop("After battle %(number)s only %(name)s was still in.")
        return Phrase(template, number=position.battles, name=still_in[0])
    if out and position.options["until"] == "first_out":
        template = gettext_noop("The match ends as soon as anyone is out of cards: %(names)s.")
        return Phrase(template, names=joined(out))
    template = gettext_noop("The match stopped at its limit, after battle %(number)s.")
    return Phrase(template, number=position.battles)
