"""A player asks for a review, and looks it up."""

from accounts.models import User
from games import limits
from games.bots import REVIEWERS
from games.matches.table import Table
from games.models.match import Seat, Status
from games.models.review import Review
from games.refusals import ConflictError, ForbiddenError
from games.rules.phrase import gettext_noop


def review_of(table: Table, user: User) -> Review | None:
    return Review.objects.filter(seat=_reviewable_seat(table, user)).first()


def ask_for_review(table: Table, user: User) -> Review:
    """Asking again costs nothing, unless the review failed; then it goes on where it stopped."""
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
