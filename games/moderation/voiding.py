"""Voiding a rated result, or all of one account's. The logs stay."""

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import User
from games.ladders.models import ALL_TIME, RatingChange, Result, Standing, lock_ladders
from games.ladders.rating import last_number
from games.ladders.rebuild import ask_for_rebuild, awaiting_rebuild
from games.ladders.skill import START
from games.matches.commands import perform
from games.matches.models import Ending, Match, Seat
from games.matches.table import Table
from games.moderation.models import Refund
from games.moderation.sanctions import require_judge
from games.notifications import notices
from games.notifications.models import Kind
from games.rules.phrase import gettext_noop
from games.site.refusals import ConflictError

REFUNDS_PER_STEP = 20


def void_match(match: Match) -> None:
    with transaction.atomic():
        # Before the ladders' lock, which whoever passes this ending on may be waiting for.
        Ending.objects.update_or_create(match=match, defaults={"pending": True, "failures": 0})
        mark_void(match)
        notices.tell(User.objects.filter(seats__match=match), Kind.VOIDED, match)
    perform(match.pk, Table.touch)


@transaction.atomic
def mark_void(match: Match) -> None:
    """Marks the result as void. The worker then rebuilds the game's ratings."""
    lock_ladders()
    standing = Result.objects.filter(match=match, voided_at=None)
    if not standing.update(voided_at=timezone.now()):
        raise ConflictError(gettext_noop("only a finished, rated match can be voided, and once"))
    ask_for_rebuild(match.game)


def void_all(user: User, by: User) -> bool:
    """Voids an account's finished rated matches, but for any that `by` played in.

    Returns False if there were none.
    """
    require_judge(user, by)
    judge_sat = Exists(Seat.objects.filter(match=OuterRef("match"), user=by))
    counting = user.seats.filter(match__result__isnull=False, match__result__voided_at=None)
    if not (match_ids := list(counting.exclude(judge_sat).values_list("match", flat=True))):
        if counting.exists():
            raise ConflictError(
                gettext_noop("you played in these matches: ask another of the staff")
            )
        return False
    with transaction.atomic():
        # Before the ladders' lock, as in `void_match`.
        Ending.objects.filter(match__in=match_ids).update(pending=True, failures=0)
        lock_ladders()
        results = Result.objects.filter(match__in=match_ids, voided_at=None)
        for game in set(results.values_list("game", flat=True)):
            _promise_refunds(user, game, results.filter(game=game))
            ask_for_rebuild(game)
        results.update(voided_at=timezone.now())
        notices.staff_acted(user, "all_voided")
    Match.objects.filter(pk__in=match_ids).update(revision=F("revision") + 1)  # for open pages
    return True


def _promise_refunds(cheat: User, game: str, results: QuerySet[Result]) -> None:
    opponents = RatingChange.objects.filter(result__in=results).exclude(user=cheat)
    standings = Standing.objects.filter(ladder__game=game, ladder__season=ALL_TIME)
    ratings = dict(standings.filter(user__in=opponents.values("user")).values_list("user", "score"))
    # A farm's accounts are voided one after another, and one rebuild may count them all.
    pending = {each.user_id: each for each in Refund.objects.filter(game=game)}
    number = last_number(game)
    for each, met in opponents.values_list("user").annotate(Count("pk")):
        new = Refund(user_id=each, game=game, rating=ratings.get(each, START), number=number)
        pending.setdefault(each, new).matches += met
    Refund.objects.filter(game=game).delete()
    Refund.objects.bulk_create(pending.values())


def tell_of_refunds() -> bool:
    """Tells a few players what they got back, once the ratings have been counted again."""
    if not Refund.objects.exists():
        return False
    with transaction.atomic():
        lock_ladders()
        counted = Refund.objects.exclude(game__in=awaiting_rebuild()).select_related("user")
        for refund in (some := list(counted.order_by("pk")[:REFUNDS_PER_STEP])):
            history = refund.user.rating_changes.filter(
                result__game=refund.game, result__number__lte=refund.number
            )
            last = history.order_by("result__number").last()
            points = (last.after if last else START) - refund.rating
            details = {"game": refund.game, "matches": refund.matches, "points": points}
            notices.tell([refund.user], Kind.REFUND, details=details)
            refund.delete()
    return bool(some)
