"""A replay as the `replay` command reports it: to a program, and to a person."""

from collections.abc import Iterator

from games.records.replay import Replay
from games.records.writing import as_line
from games.rules.events import Json
from games.rules.phrase import Phrase, gettext_noop

NOT_PROVED = gettext_noop(
    "The proof covers the seats and the deals alone: not the moves, the names or the times, nor"
    " where the record came from."
)


def summary(replay: Replay) -> Json:
    """Gives the position after the last event."""
    position, proof = replay.progress.position, replay.record.proof
    return {
        "over": position.over,
        "to_act": list(position.to_act),
        "legal": {str(seat): position.legal(seat) for seat in position.to_act},
        "cards": [list(cards) for cards in position.cards],
        "places": position.places and list(position.places),
        **position.tally,
        "deals_proved": replay.progress.deals if proof else None,
    }


def story(replay: Replay) -> Iterator[Phrase]:
    """Gives the whole match in words, a line at a time."""
    record = replay.record
    yield Phrase("%(game)s: %(all)s", game=Phrase(record.game.title), all=", ".join(record.players))
    chosen = {name: value for name, value in record.start.options.items() if value is not None}
    options = ", ".join(name + " " + as_line(value).strip('"') for name, value in chosen.items())
    yield Phrase(gettext_noop("Options: %(options)s"), options=options)
    for event in replay.log:
        words = record.game.narrate(event, record.players)
        if event.get("timeout"):
            words = Phrase(gettext_noop("%(event)s (out of time)"), event=words)
        indent = "" if record.start.is_driving(event["type"]) else "  "
        yield Phrase("%(seq)6d  %(indent)s%(words)s", seq=event["seq"], indent=indent, words=words)
    yield from _unfinished(replay)
    if record.proof:
        template = gettext_noop("The proof holds for the seats and for every deal (%(deals)s).")
        yield Phrase(template, deals=replay.progress.deals)
        yield Phrase(NOT_PROVED)
    else:
        yield Phrase(gettext_noop("The record carries no shuffle proof."))
    if record.match_id:
        template = gettext_noop(
            "It claims to be match %(id)s. To compare the two, upload it to the site of that match."
        )
        yield Phrase(template, id=record.match_id)


def _unfinished(replay: Replay) -> Iterator[Phrase]:
    position, names = replay.progress.position, replay.record.players
    if position.deal_is_due:
        yield Phrase(gettext_noop("The record stops here, with a deal due."))
    elif not position.over:
        to_act = ", ".join(names[seat] for seat in position.to_act)
        yield Phrase(gettext_noop("The record stops here. To act: %(names)s"), names=to_act)
        for name, cards in zip(names, position.cards, strict=True):
            yield Phrase("  %(name)s: %(cards)s", name=name, cards=" ".join(cards) or "-")
