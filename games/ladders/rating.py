"""How a result changes the standings. Rating a match and rebuilding both come through here."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from django.db.models import Max

from games.ladders import listing, season
from games.ladders.models import ALL_TIME, Ladder, RatingChange, Result, Standing, lock_ladders
from games.ladders.season import Season
from games.ladders.skill import Skill, scale_for
from games.matches.models import Match, Seat

FORM_LENGTH = 5


def rate(match: Match, seats: Sequence[Seat]) -> None:
    """Rates a match. It is called once, in the transaction that ends it."""
    assert match.ended_at
    # Ratings are read only now, so that a match which ended a moment ago has already counted.
    lock_ladders()
    result = number_result(match)
    all_time = all_time_ladder(match.game)
    users = {seat.user.pk: seat.user for seat in seats if seat.user}
    stored = list(
        Standing.objects.filter(
            ladder__in=[all_time, result.season], user__in=users
        ).select_related("ladder")
    )
    stood = listing.rungs_of(stored)
    standings = Standings(all_time, stored)
    finishers = [
        Finisher(seat.user_id, seat.place) for seat in seats if seat.user_id and seat.place
    ]
    RatingChange.objects.bulk_create(
        standings.enter(match.pk, finishers, match.ended_at, result.season)
    )
    for standing in standings.rows.values():
        standing.section = listing.section_for(standing, users[standing.user_id], match.ended_at)
    listing.save(standings.rows.values(), stood)


def number_result(match: Match) -> Result:
    """Gives a finished match the next number of its game, and a season. Hold the ladders' lock."""
    assert match.ended_at
    season = Season.at(match.ended_at)
    # A match may end in a season's last instant and get the lock only after the closing.
    while (ladder := _ladder(match.game, season.key)).closed_at:
        season = season.next
    last = Result.objects.filter(game=match.game).aggregate(last=Max("number", default=0))["last"]
    return Result.objects.create(match_id=match.pk, game=match.game, number=last + 1, season=ladder)


def all_time_ladder(game: str) -> Ladder:
    return _ladder(game, ALL_TIME)


def _ladder(game: str, season: str) -> Ladder:
    return Ladder.objects.get_or_create(game=game, season=season)[0]


class Finisher(NamedTuple):
    user_id: int
    place: int


class Standings:
    """One game's standings in memory, by (ladder id, user id). It saves nothing."""

    def __init__(self, all_time: Ladder, standings: Iterable[Standing] = ()) -> None:
        self.all_time = all_time
        self.scale = scale_for(pure_chance=all_time.rules.pure_chance)
        self.rows = {(each.ladder_id, each.user_id): each for each in standings}

    def enter(
        self, match_id: str, finishers: Sequence[Finisher], at: datetime, quarter: Ladder
    ) -> list[RatingChange]:
        """Counts a match, whose `finishers` come by seat, and returns its lines of history."""
        places = [finisher.place for finisher in finishers]
        before = [self._standing(self.all_time, user_id, at).skill for user_id, _ in finishers]
        after = self.scale.after(before, places)
        ladders = [self.all_time] if quarter.closed_at else [self.all_time, quarter]
        for ladder in ladders:
            for (user_id, place), skill in zip(finishers, after, strict=True):
                _count(self._standing(ladder, user_id, at), skill, place, places, at)
        return [
            RatingChange(
                result_id=match_id,
                user_id=user_id,
                seat=seat,
                place=place,
                before=before[seat].shown,
                after=after[seat].shown,
                at=at,
            )
            for seat, (user_id, place) in enumerate(finishers)
        ]

    def _standing(self, ladder: Ladder, user_id: int, at: datetime) -> Standing:
        if (ladder.pk, user_id) not in self.rows:
            new = self.scale.newcomer
            self.rows[ladder.pk, user_id] = Standing(
                ladder=ladder, user_id=user_id, mu=new.mu, sigma=new.sigma, last_played=at
            )
        return self.rows[ladder.pk, user_id]


def _count(standing: Standing, skill: Skill, place: int, places: list[int], at: datetime) -> None:
    points = season.points_for(place, places)
    won = points == season.FIRST_PLACE_POINTS
    standing.mu, standing.sigma = skill.mu, skill.sigma
    standing.matches += 1
    standing.wins += won
    standing.draws += place == 1 and not won
    standing.points += points
    standing.streak = standing.streak + 1 if won else 0
    standing.best_streak = max(standing.best_streak, standing.streak)
    standing.form = [*standing.form, [place, points]][-FORM_LENGTH:]
    standing.last_played = max(standing.last_played, at)
    standing.score = (
        season.season_score(standing.points, standing.matches)
        if standing.ladder.season
        else skill.shown
    )
