"""Who may have a hint or a review, and what a review says."""

from accounts.models import User
from games.bots import REVIEWERS
from games.coach.models import Review
from games.coach.progress import loss_in
from games.coach.sentences import explained
from games.matches.models import Seat, Status
from games.matches.table import Table
from games.rules.events import USUAL_MOVES, Json, bare
from games.rules.phrase import gettext_noop
from games.site import limits
from games.site.refusals import ConflictError, ForbiddenError

COSTLIEST = 5  # more mistakes than these are more than anyone learns from at once


def review_of(table: Table, user: User, number: int | None = None) -> Review | None:
    seat = _reviewable_seat(table, user, number)
    reviews = Review.objects.filter(seat=seat)
    return (reviews.filter(asked_by_player=True) if seat.user == user else reviews).first()


def ask_for_review(table: Table, user: User, number: int | None = None) -> Review:
    """Asks for a review of one's own seat or, for the staff, of the seat with this number.

    Asking again costs nothing. An automatic one moves up the queue, and one that failed goes on.
    """
    review = review_of(table, user, number)
    if review and review.status != Review.Status.FAILED:
        is_waiting = review.automatic and review.status == Review.Status.WORKING
        if is_waiting and limits.allows("review", user):
            Review.objects.filter(pk=review.pk).update(automatic=False)
        return review
    limits.spend("review", user)
    seat = _reviewable_seat(table, user, number)
    reviews, is_own = Review.objects.filter(seat=seat), seat.user == user
    if is_own:
        reviews.filter(asked_by_player=False).delete()  # an answer at once would give it away
    reviews.filter(status=Review.Status.FAILED).update(
        status=Review.Status.WORKING, failures=0, automatic=False
    )
    return Review.objects.get_or_create(seat=seat, defaults={"asked_by_player": is_own})[0]


def _reviewable_seat(table: Table, user: User, asked: int | None) -> Seat:
    number = table.seat_of(user.pk)  # even after leaving: the moves until then were theirs
    if user.is_staff and table.match.rated and asked in range(len(table.seats)):
        number = asked
    if number is None or asked not in (None, number):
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
    decisions = [_in_words(each) for each in review.findings if each["kind"] == "move"]
    mistakes = sorted((each for each in decisions if each["mistake"]), key=loss_in, reverse=True)
    return progress | {
        "decisions": decisions,
        "costliest": [each["seq"] for each in mistakes[:COSTLIEST]],
        "deals": [each for each in review.findings if each["kind"] == "deal"],
    }


def _in_words(decision: Json) -> Json:
    if not (decision["mistake"] or "why" in decision):
        return decision
    # The first coach kept no facts, and no line.
    why = decision.get("why", {"case": "other", "better": decision["best_move"].get("cards", [])})
    events = decision.get("line", [])
    moves = [bare(event) for event in events if event["type"] in USUAL_MOVES]
    return decision | explained(why) | {"line": moves, "line_events": events}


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
