"""A result in words: who won, and why the match ended with these places."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.rules.game import Game, Position
from games.rules.narration import joined
from games.rules.phrase import Phrase, gettext_noop

_LEAVING = {
    "resigned": gettext_noop("%(name)s resigned %(when)s."),
    "forfeit": gettext_noop("%(name)s ran out of time %(when)s."),
    "idle": gettext_noop("%(name)s was replaced for being idle %(when)s."),
}


@dataclass(frozen=True)
class Result:
    winners: list[int]  # seats; none in a draw
    headline: Phrase
    reasons: list[Phrase]  # whole sentences


def explain(game: Game, position: Position, names: Sequence[str]) -> Result:
    """Explains the result of `position`, which must be over."""
    if position.places is None:
        raise ValueError("the match is not over")
    winners = winners_by(position.places)
    reasons = [*_ended_by_leave(position, names), *game.explain(position, names)]
    if len(position.leavers) == 1:
        reasons.append(Phrase(gettext_noop("Whoever leaves is placed last.")))
    elif position.leavers:
        template = gettext_noop("Those who leave are placed last, the first to leave lowest.")
        reasons.append(Phrase(template))
    return Result(winners, headline([names[seat] for seat in winners]), reasons)


def winners_by(places: Sequence[int | None]) -> list[int]:
    """Lists the seats that won. A draw has none."""
    first = [seat for seat, place in enumerate(places) if place == 1]
    return [] if len(first) == len(places) else first


def post_at(index: int, seats: int) -> str:
    """Names the post of whoever is at this index in a hand's finishing order."""
    deputies = {1: "second", seats - 2: "last_but_one"} if seats >= 4 else {}
    return {**deputies, 0: "first", seats - 1: "last"}.get(index, "middle")


def explain_leave(
    game: Game, position: Position, seat: int, name: str, reason: str | None
) -> Phrase:
    """Says why and when `seat` left.

    `position` is any after that, and `reason` the leave event's.
    """
    when = Phrase(game.during, number=position.left_during[position.leavers.index(seat)])
    template = _LEAVING.get(reason or "", gettext_noop("%(name)s left %(when)s."))
    return Phrase(template, name=name, when=when)


def headline(winners: Sequence[str]) -> Phrase:
    if not winners:
        return Phrase(gettext_noop("The match is a draw"))
    if len(winners) == 1:
        return Phrase(gettext_noop("%(name)s wins the match"), name=winners[0])
    return Phrase(gettext_noop("%(names)s share the win"), names=joined(winners))


def _ended_by_leave(position: Position, names: Sequence[str]) -> list[Phrase]:
    if not position.ended_by_leave:
        return []
    if len(position.leavers) < position.seats - 1:
        template = gettext_noop("The match ended when %(name)s left: only one player was still in.")
    elif position.seats == 2:
        template = gettext_noop("The match ended early because %(name)s left.")
    else:
        template = gettext_noop("The match ended early because all the other players left.")
    return [Phrase(template, name=names[position.leavers[-1]])]
