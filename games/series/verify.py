"""Checking that each series plays one match at a time, and that companions have their keepers."""

from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q

from games.matches.models import Match, Seat
from games.matches.verify import Verdict


def check(repair: bool) -> Iterator[tuple[str, Verdict]]:
    later = Match.objects.filter(
        series=OuterRef("series"), series_order__gt=OuterRef("series_order")
    )
    for match in Match.objects.filter(Exists(later), ended_at=None):
        yield f"match {match.pk}", Verdict(["it has not ended, but its series has gone on"])
    keeper = Seat.objects.filter(match=OuterRef("match"), user=OuterRef("keeper"))
    for seat in Seat.objects.filter(~Exists(keeper), keeper__isnull=False):
        yield f"match {seat.match_id}", Verdict([f"the keeper of seat {seat.number} has no seat"])
    borrowed = Q(keeper__isnull=False) | Q(named_after__isnull=False)
    for seat in Seat.objects.filter(borrowed, match__rated=True):
        yield (
            f"match {seat.match_id}",
            Verdict([f"seat {seat.number} is rated, but is shared or lent"]),
        )


CHECKS = [check]
