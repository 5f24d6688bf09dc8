"""A result in the reader's words. The table, the replay, lists and mail all take it from here."""

from collections.abc import Sequence

from django.utils.translation import gettext, gettext_lazy

from games.ladders import trust
from games.ladders.models import RatingChange
from games.matches.models import Ending, Match, Seat, Status
from games.rules import result
from games.rules.events import Json
from games.rules.game import Game, Position

_CANCELLED = {
    Ending.Reason.AGREED: gettext_lazy("The players agreed to cancel it, so it has no result."),
    Ending.Reason.STAFF: gettext_lazy("The staff cancelled it, so it has no result."),
    Ending.Reason.ORGANISER: gettext_lazy("The organiser ended it, so it has no result."),
    Ending.Reason.EXPIRED: gettext_lazy("It waited too long for players."),
    Ending.Reason.DESERTED: gettext_lazy("Everyone left before the start."),
    Ending.Reason.REPLACED: gettext_lazy("The host opened it anew, with other rules."),
}
_LEFT = {
    "resigned": gettext_lazy("Resigned"),
    "forfeit": gettext_lazy("Out of time"),
    "idle": gettext_lazy("Replaced"),
}


def of_match(match: Match, seats: Sequence[Seat], position: Position, reader: int | None) -> Json:
    """Words the result of an ended match, for the seat numbered `reader` or for a spectator."""
    if match.status == Status.FINISHED and not match.void:
        names, reasons = [seat.local_name for seat in seats], [seat.left_because for seat in seats]
        words = of_position(match.rules, position, names, reasons, reader)
        if _outlived_its_day(match):
            closed = gettext("The day closed before this board was finished, so it counts as last.")
            words["reasons"] = [closed]
            for seat, said in zip(seats, words["seats"], strict=True):
                said["left"] = left_label(seat)
        if match.rated:
            words["reasons"] += _how_it_counted(match, seats, reader)
        if match.shared_deal and hasattr(match, "attempt"):
            agreed = gettext("The match ended after hand %(number)s, as agreed.") % {"number": 1}
            others = (each for each in words["reasons"] if each != agreed)
            words["reasons"] = [match.attempt.board.title, *others]
        return words
    return {
        "headline": headline(match, seats, reader),
        "reasons": _why_no_result(match),
        "void": match.void,
        "seats": [{"place": None, "left": left_label(seat)} for seat in seats],
    }


def _how_it_counted(match: Match, seats: Sequence[Seat], reader: int | None) -> list[str]:
    told = []
    if any(seat.bot for seat in seats):
        told.append(gettext("Only the people's order among themselves is rated."))
    changes = RatingChange.objects.filter(result=match.pk)
    withheld = dict(changes.values_list("seat", "withheld"))
    if RatingChange.Withheld.UNOPPOSED in withheld.values():
        told.append(gettext("The others left at the start, so it counts only against them."))
    elif reader is not None and withheld.get(reader):
        words = gettext(
            "Nobody here counts as an established opponent for you, so this match is not in your "
            "season. Such matches can raise your rating by %(most)s in all."
        )
        told.append(words % {"most": trust.LIMITED_GAIN})
    return told


def of_position(
    game: Game,
    position: Position,
    names: Sequence[str],
    left_because: Sequence[str],
    reader: int | None = None,
) -> Json:
    """Words the result of a final position.

    `left_because` has, by seat, the `reason` of its leave.
    """
    places = position.places or ()
    leaves = (
        result.explain_leave(game, position, seat, names[seat], left_because[seat])
        for seat in position.leavers
    )
    reasons = [*leaves, *result.explain(game, position, names).reasons]
    return {
        "headline": _who_wins(places, names, reader),
        "reasons": [reason.render(gettext) for reason in reasons],
        "void": False,
        "seats": [
            {
                "place": place,
                "left": _left(left_because[seat]) if seat in position.leavers else None,
            }
            for seat, place in enumerate(places)
        ],
    }


def headline(match: Match, seats: Sequence[Seat], reader: int | None = None) -> str:
    """Says who won with no position, so a list can afford it. `reader` is an index into `seats`."""
    if match.void:
        return gettext("The result is void")
    if match.status == Status.FINISHED:
        return _who_wins([seat.place for seat in seats], [s.local_name for s in seats], reader)
    return (
        gettext("The match was cancelled") if match.started_at else gettext("This table is closed")
    )


def left_label(seat: Seat) -> str | None:
    if seat.left_because == "forfeit" and _outlived_its_day(seat.match):
        return gettext("Left unfinished")
    return _left(seat.left_because) if seat.left else None


def _outlived_its_day(match: Match) -> bool:
    closes = match.sealed_until
    return bool(closes and match.ended_at and match.created_at < closes <= match.ended_at)


def _left(reason: str) -> str:
    return str(_LEFT.get(reason) or gettext("Left early"))


def _who_wins(places: Sequence[int | None], names: Sequence[str], reader: int | None) -> str:
    winners = result.winners_by(places)
    if reader in winners:
        return gettext("You win") if len(winners) == 1 else gettext("You share the win")
    return result.headline([names[seat] for seat in winners]).render(gettext)


def _why_no_result(match: Match) -> list[str]:
    if match.void:
        return [gettext("The staff voided this match, so it counts for nobody.")]
    reason = Ending.objects.filter(match=match).values_list("reason", flat=True).first()
    return [str(text) for known, text in _CANCELLED.items() if known == reason]
