from games.matches import log
from games.models.review import Review
from games.rules.events import Json

COSTLIEST = 5  # more mistakes than these are more than anyone learns from at once


def report_of(review: Review | None) -> Json:
    if review is None:
        return {"status": "unasked"}
    progress = {"status": review.status, "done": review.done, "total": review.total}
    if review.status != Review.Status.DONE:
        return progress
    copied = log.copied(review.seat.match)  # release 1.0 stored findings on those moves too
    moves = (each for each in review.findings if each["kind"] == "move")
    decisions = [each for each in moves if each["seq"] > copied]
    mistakes = sorted((each for each in decisions if each["mistake"]), key=_loss, reverse=True)
    return progress | {
        "decisions": decisions,
        "costliest": [each["seq"] for each in mistakes[:COSTLIEST]],
        "deals": [each for each in review.findings if each["kind"] == "deal"],
    }


def _loss(decision: Json) -> float:
    return float(decision["best_points"] - decision["points"])
