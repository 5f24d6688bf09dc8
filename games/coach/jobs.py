"""Works on reviews in a thread and a process of their own, so that no bot or deadline waits."""

import logging
from functools import partial

from django.utils import timezone

from games.bots import REVIEWERS
from games.bots.review import Case
from games.coach.models import Review
from games.matches import log
from games.matches.models import Seat
from games.site.child_process import ChildProcess, NoAnswerError
from games.site.worker import Job

FINDINGS_PER_STEP = 4
LONG_LOG = 3000  # events; each step replays them, so a long match takes fewer, longer steps
MOST_FAILURES = 3

logger = logging.getLogger(__name__)

# It gets only the processor time that nothing else wants, hence the patience.
for_reviews = ChildProcess(niceness=15, seconds=120)


def advance_a_review() -> bool:
    """Reviews take turns, so a long one holds up no other. A restart loses one step at most."""
    working = Review.objects.filter(status=Review.Status.WORKING)
    review = working.select_related("seat__match").order_by("worked_at").first()
    if review is None:
        return False
    # Matches nothing once another worker has taken this same step.
    unchanged = working.filter(pk=review.pk, done=review.done)
    unchanged.update(worked_at=timezone.now())
    most = FINDINGS_PER_STEP * min(1 + review.seat.match.seq // LONG_LOG, 4)
    try:
        step = partial(_case_of(review.seat).answers, review.done, most)
        found, total = for_reviews.ask(step)
    except NoAnswerError as error:
        logger.warning("%s failed: %s", review, error)
        failures = review.failures + 1
        status = Review.Status.FAILED if failures >= MOST_FAILURES else review.status
        unchanged.update(failures=failures, status=status)
        return False
    findings = review.findings + found
    status = Review.Status.DONE if len(findings) >= total else review.status
    unchanged.update(findings=findings, done=len(findings), total=total, status=status, failures=0)
    return True


def _case_of(seat: Seat) -> Case:
    match = seat.match
    assert seat.number is not None, "a finished match has drawn its seats"
    return Case(
        game=match.game,
        options=match.house_rules,
        seats=match.size,
        log=log.events_of(match),
        seat=seat.number,
        reviewer=REVIEWERS[match.game],
        version=match.rules_version,
        copied=log.copied(match),
    )


def jobs() -> list[Job]:
    return [Job("reviews", [advance_a_review], every=1, close=for_reviews.stop)]
