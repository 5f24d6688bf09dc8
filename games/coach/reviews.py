"""Who may have a hint or a review, and what a review says."""

from accounts.models import User
from games.bots import REVIEWERS
from games.coach.models import Review
from games.matches.models import Seat, Status
from games.matches.table import Table
from games.rules.events import Json
from games.rules.phrase import gettext_noop
from games.site import limits
from games.site.refusals import ConflictError, ForbiddenError

COSTLIEST = 5  # more mistakes than these are more than anyone learns from at once


def review_of(table: Table, user: User) -> Review | None:
    return Review.objects.filter(seat=_reviewable_seat(table, user)).first()


def ask_for_review(table: Table, user: User) -> Review:
    """Asks for a review.

    Asking again costs nothing, and one that failed goes on where it stopped.
    """
    review = review_of(table, user)
    if review and review.status != Review.Status.FAILED:
        return review
    limits.spend("review", user)
    seat = _reviewable_seat(table, user)
    failed = Review.objects.filter(seat=seat, status=Review.Status.FAILED)
    failed.update(status=Review.Status.WORKING, failures=0)
    return Review.objects.get_or_create(seat=seat)[0]


def _reviewable_seat(table: Table, user: User) -> Seat:
    number = table.seat_of(user.pk)  # even after leaving: the moves until then were theirs
    if number is None:
        raise ForbiddenError(gettext_noop("only a player of this match can have it reviewed"))
    if table.match.game not in REVIEWERS:
        raise ConflictError(gettext_noop("this game has no decisions to help with"))
    if table.match.status != Status.FINISHED:
        raise ConflictError(gettext_noop("only a finished match can be reviewed"))
    return table.seats[number]


def report_of(review: Review | None) -> Json:
    if review is None:
        return {"status": "unasked"}
    progress = {"status": review.status, "done": review.done, "total": review.total}
    if review.status != Review.Status.DONE:
        return progress
    decisions = [each for each in review.findings if each["kind"] == "move"]
    mistakes = sorted((each for each in decisions if each["mistake"]), key=_loss, reverse=True)
    return progress | {
        "decisions": decisions,
        "costliest": [each["seq"] for each in mistakes[:COSTLIEST]],
        "deals": [each for each in review.findings if each["kind"] == "deal"],
    }


def _loss(decision: Json) -> float:
    return float(decision["best_points"] - decision["points"])


def seat_to_advise(table: Table, user: User) -> int:
    """Gives the seat of `user`, if a hint is fair to everyone and of use now."""
    number = table.require_seat(user)
    if table.match.game not in REVIEWERS:
        raise ConflictError(gettext_noop("this game has no decisions to help with"))
    if table.match.shared_deal:
        raise ForbiddenError(gettext_noop("there are no hints on a deal that others play too"))
    if not table.against_bots:
        raise ForbiddenError(gettext_noop("hints are only for unrated matches against bots alone"))
    table.require_in_play()
    if number not in table.progress.turns:
        raise ConflictError(gettext_noop("it is not your turn"))
    return number
