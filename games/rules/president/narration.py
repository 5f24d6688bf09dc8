from collections.abc import Iterator, Sequence

from games.rules.events import Event
from games.rules.narration import joined, listing, narrate_common
from games.rules.phrase import Phrase, gettext_noop
from games.rules.president.position import President

_SENTENCES = {
    "play": gettext_noop("%(name)s plays %(cards)s"),
    "pass": gettext_noop("%(name)s passes"),
    "tribute": gettext_noop("%(name)s pays %(cards)s to %(to)s"),
    "give": gettext_noop("%(name)s gives %(cards)s to %(to)s"),
    "trick": gettext_noop("%(name)s takes the trick"),
    "out": gettext_noop("%(name)s finishes in place %(place)s"),
    "skip": gettext_noop("%(name)s is skipped: %(by)s played an equal rank"),
    "revolution": gettext_noop("Revolution: the order of the ranks is reversed"),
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
        _sentence(event),
        by=names[event["by"]] if "by" in event else None,
        card=event.get("top_card"),
        name=names[event["seat"]],
        to=names[event["to"]] if "to" in event else None,
        cards=" ".join(event.get("cards", ())),
        place=event.get("place"),
    )


def _sentence(event: Event) -> str:
    match event:
        case {"final": True}:
            return gettext_noop("%(name)s passes, and is out of this trick")
        case {"cut": _}:
            return gettext_noop("%(name)s cuts with the highest rank, and takes the trick")
        case {"top_card": _}:
            return gettext_noop("%(name)s takes the trick with the top card, %(card)s")
        case {"reversed": False}:
            return gettext_noop("Revolution: the order of the ranks is restored")
    return _SENTENCES[event["type"]]


def explain(position: President, names: Sequence[str]) -> Iterator[Phrase]:
    if position.ended_by_leave:
        if position.turn is not None:
            yield Phrase(gettext_noop("An unfinished hand scores nothing."))
        return
    stayers = [seat for seat in position.posts if seat not in position.leavers]
    leader = names[max(stayers, key=position.scores.__getitem__)]
    goal, hands, last = position.options["goal"], position.options["hands"], position.hand_number
    if not position.is_won:
        yield Phrase(gettext_noop("No match goes on after hand %(number)s."), number=last)
    elif goal:
        template = gettext_noop(
            "The goal was %(goal)s, and %(name)s reached it with the best score."
        )
        yield Phrase(template, goal=goal, name=leader)
    elif last > hands:
        template = gettext_noop(
            "First place was tied after hand %(hands)s, so play went on to hand %(number)s."
        )
        yield Phrase(template, hands=hands, number=last)
    else:
        yield Phrase(gettext_noop("The match ended after hand %(number)s, as agreed."), number=last)
    for points in sorted({position.scores[seat] for seat in stayers}, reverse=True):
        if len(tied := [names[seat] for seat in stayers if position.scores[seat] == points]) > 1:
            template = gettext_noop(
                "%(names)s have equal scores, and are placed as they finished the last hand."
            )
            yield Phrase(template, names=joined(tied))
