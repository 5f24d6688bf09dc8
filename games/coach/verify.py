"""Checking each review's summary against its findings."""

from collections.abc import Iterator

from games.coach.models import Review
from games.coach.progress import summary_of
from games.matches.verify import Verdict

FAULT = "its summary is not what its findings give"


def check(repair: bool) -> Iterator[tuple[str, Verdict]]:
    summed_up = Review.objects.filter(summary__isnull=False)
    for pk in list(summed_up.values_list("pk", flat=True)):
        for stored, findings in summed_up.filter(pk=pk).values_list("summary", "findings"):
            if stored != (true := summary_of(findings)):
                if repair:
                    summed_up.filter(pk=pk).update(summary=true)
                yield f"review {pk}", Verdict(repairs=[FAULT]) if repair else Verdict([FAULT])


CHECKS = [check]
