"""Works on reviews in a thread and a process of their own, so that no bot or deadline waits."""

import logging
from functools import partial

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games import bots
from games.bots.review import Case
from games.coach.models import Review
from games.coach.progress import summary_of
from games.matches import log
from games.matches.models import Match, Seat, Status
from games.puzzles import own
from games.site.child_process import ChildProcess, NoAnswerError
from games.site.worker import Job

FINDINGS_PER_STEP = 12
LONG_LOG = 3000  # events; each step replays them, so a long match takes fewer, longer steps
MOST_FAILURES = 3
BACKLOG = 200  # reviews that nobody has asked for; beyond it, the oldest wait to be asked for

logger = logging.getLogger(__name__)

# It gets only the processor time that nothing else wants, hence the patience.
for_reviews = ChildProcess(niceness=15, seconds=120)


def review_everyone(match: Match) -> None:
    if not (settings.AUTO_REVIEWS and match.status == Status.FINISHED):
        return
    if match.game in bots.REVIEWERS:
        people = match.seats.filter(user__is_bot=False, user__deleted_at=None)
        reviews = [Review(seat=seat, automatic=True) for seat in people]
        Review.objects.bulk_create(reviews, ignore_conflicts=True)
        waiting = Review.objects.filter(status=Review.Status.WORKING, automatic=True)
        if too_many := list(waiting.order_by("-pk").values_list("pk", flat=True)[BACKLOG:]):
            waiting.filter(pk__in=too_many).delete()


def advance_a_review() -> bool:
    """Those that were asked for take turns, so a long one holds up no other.

    Of the rest the newest goes first, since its player may still be looking at the result.
    A restart loses one step at most.
    """
    working = Review.objects.filter(status=Review.Status.WORKING)
    in_full = working.select_related("seat__match")
    review = in_full.filter(automatic=False).order_by("worked_at").first() or in_full.last()
    if review is None:
        return False
    # Matches nothing once another worker has taken this same step.
    unchanged = working.filter(pk=review.pk, done=review.done, made_by=review.made_by)
    if not review.automatic:
        unchanged.update(worked_at=timezone.now())
    # One that an earlier coach left unfinished starts again, so that it has one judge.
    findings = review.findings if review.made_by == bots.VERSION else []
    most = FINDINGS_PER_STEP * min(1 + review.seat.match.seq // LONG_LOG, 4)
    try:
        case = _case_of(review.seat)
        found, total = for_reviews.ask(partial(case.answers, len(findings), most))
    except NoAnswerError as error:
        logger.warning("%s failed: %s", review, error)
        failures = review.failures + 1
        status = Review.Status.FAILED if failures >= MOST_FAILURES else review.status
        unchanged.update(failures=failures, status=status)
        return False
    findings = findings + found
    step = {"findings": findings, "done": len(findings), "total": total, "made_by": bots.VERSION}
    if len(findings) < total:
        unchanged.update(failures=0, **step)
        return True
    with transaction.atomic():
        stored = unchanged.update(status=Review.Status.DONE, summary=summary_of(findings), **step)
        if stored and review.asked_by_player:
            own.keep_missed_wins(review.seat, case.log, findings)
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
        version=match.rules_version,
        copied=log.copied(match),
    )


def jobs() -> list[Job]:
    return [Job("reviews", [advance_a_review], every=1, gives_way=True, close=for_reviews.stop)]


AFTER_MATCH = [review_everyone]
