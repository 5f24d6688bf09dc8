"""Checking each tournament's standings against its matches."""

from collections.abc import Iterator

from games.matches.verify import Verdict
from games.tournaments import standings
from games.tournaments.models import Tournament


def check(repair: bool) -> Iterator[tuple[str, Verdict]]:
    for tournament in Tournament.objects.exclude(started_at=None):
        faults, repairs = standings.differences(tournament), []
        if repair and faults:
            standings.rebuild(tournament)
            faults, repairs = standings.differences(tournament), faults
        yield f"tournament {tournament.pk}", Verdict(faults=faults, repairs=repairs)


CHECKS = [check]
