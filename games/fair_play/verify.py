"""Checking what was read from rated matches against their logs."""

from collections.abc import Iterator

from games.fair_play.findings import conduct_of
from games.fair_play.models import Conduct
from games.matches.verify import Verdict

FAULT = "its players' conduct is not what the log gives"


def check(repair: bool) -> Iterator[tuple[str, Verdict]]:
    for match_id in list(Conduct.objects.values_list("pk", flat=True)):
        stored = Conduct.objects.select_related("match").get(pk=match_id)
        if stored.seats != (true := conduct_of(stored.match)):
            if repair:
                Conduct.objects.filter(pk=match_id).update(seats=true, weighed=False)
            yield f"match {match_id}", Verdict(repairs=[FAULT]) if repair else Verdict([FAULT])


CHECKS = [check]
