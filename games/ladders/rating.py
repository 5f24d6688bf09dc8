"""How a result changes the standings. Rating a match and rebuilding both come through here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from math import inf
from typing import NamedTuple

from django.db.models import Max

from games.ladders import listing, season, trust
from games.ladders.models import (
    ALL_TIME,
    MATCHES_FOR_A_RANK,
    Ladder,
    RatingChange,
    Result,
    Standing,
    Vouch,
    lock_ladders,
)
from games.ladders.season import Season
from games.ladders.skill import Skill, scale_for
from games.matches.models import Match, Seat
from games.rules.game import Position

FORM_LENGTH = 5


def rate(match: Match, seats: Sequence[Seat], position: Position) -> None:
    """Rates a match. It is called once, in the transaction that ends it."""
    assert match.ended_at
    # Ratings are read only now, so that a match which ended a moment ago has already counted.
    lock_ladders()
    result = number_result(match, position)
    all_time = all_time_ladder(match.game)
    users = {seat.user.pk: seat.user for seat in seats if seat.user}
    stored = list(
        Standing.objects.filter(
            ladder__in=[all_time, result.season], user__in=users
        ).select_related("ladder")
    )
    stood = listing.rungs_of(stored)
    vouches = Vouch.objects.filter(user__in=users, game=match.game)
    standings = Standings(all_time, vouches, stored, trust.founders_of(all_time))
    finishers = [Finisher(seat.user_id, seat.place or 0) for seat in seats]
    RatingChange.objects.bulk_create(
        standings.enter(result, finishers, match.ended_at, result.season)
    )
    for standing in standings.rows.values():
        standing.section = listing.section_for(standing, users[standing.user_id], match.ended_at)
    listing.save(standings.rows.values(), stood)


def number_result(match: Match, position: Position) -> Result:
    """Gives a finished match the next number of its game, and a season. Hold the ladders' lock."""
    assert match.ended_at
    season = Season.at(match.ended_at)
    # A match may end in a season's last instant and get the lock only after the closing.
    while (ladder := _ladder(match.game, season.key)).closed_at:
        season = season.next
    return Result.objects.create(
        match_id=match.pk,
        game=match.game,
        number=last_number(match.game) + 1,
        season=ladder,
        early_leavers=match.rules.ranked.early_leavers(position),
    )


def last_number(game: str) -> int:
    return int(Result.objects.filter(game=game).aggregate(last=Max("number", default=0))["last"])


def all_time_ladder(game: str) -> Ladder:
    return _ladder(game, ALL_TIME)


def _ladder(game: str, season: str) -> Ladder:
    return Ladder.objects.get_or_create(game=game, season=season)[0]


class Finisher(NamedTuple):
    user_id: int | None  # None for a bot
    place: int


@dataclass(frozen=True, kw_only=True)
class _Finish:
    """What one person did in a match, and in what company, as things stood before it."""

    skill: Skill  # that the places alone would leave them with
    place: int  # among the people
    points: int
    played: bool  # they stayed through the opening
    opposed: bool  # so did another person
    with_established: bool
    rivals: set[int]  # who count
    limited: bool


class Standings:
    """One game's standings in memory, by (ladder id, user id). It saves nothing."""

    def __init__(
        self,
        all_time: Ladder,
        vouches: Iterable[Vouch] = (),
        standings: Iterable[Standing] = (),
        established: int = 0,
    ) -> None:
        self.all_time, self.established = all_time, established
        self.scale = scale_for(pure_chance=all_time.rules.pure_chance)
        self.rows = {(each.ladder_id, each.user_id): each for each in standings}
        self._seasons = {each.ladder_id for each in self.rows.values()} - {all_time.pk}
        self._vouches = sorted(vouches, key=lambda vouch: -vouch.after)  # that are still to come
        self._vouched: set[int] = set()

    def enter(
        self, result: Result, finishers: Sequence[Finisher], at: datetime, quarter: Ladder
    ) -> list[RatingChange]:
        """Counts a match, whose `finishers` come by seat, and returns its lines of history."""
        self.count_vouches(before=result.number)
        people = {
            seat: self._standing(self.all_time, user_id, at)
            for seat, (user_id, _) in enumerate(finishers)
            if user_id
        }
        changes = []
        for seat, finish in self._finishes(result, finishers, people).items():
            own, before = people[seat], people[seat].rating
            withheld = self._count(own, finish, at, quarter)
            changes.append(
                RatingChange(
                    result_id=result.pk,
                    user_id=own.user_id,
                    seat=seat,
                    place=finishers[seat].place,
                    before=before,
                    after=own.rating,
                    at=at,
                    withheld=withheld,
                )
            )
        return changes

    def count_vouches(self, before: float = inf) -> None:
        """Establishes those who were vouched for before the result with this number."""
        while self._vouches and self._vouches[-1].after < before:
            self._vouched.add(user_id := self._vouches.pop().user_id)
            if own := self.rows.get((self.all_time.pk, user_id)):
                self.established += not own.established
                own.established, own.sponsor = True, None
                for ladder_id in self._seasons:
                    if row := self.rows.get((ladder_id, user_id)):
                        row.established = row.played >= MATCHES_FOR_A_RANK

    def _finishes(
        self, result: Result, finishers: Sequence[Finisher], people: dict[int, Standing]
    ) -> dict[int, _Finish]:
        at_table = [finishers[seat].place for seat in people]
        places = [1 + sum(other < place for other in at_table) for place in at_table]
        scale = self.scale.with_bots(len(people), len(finishers))
        skills = scale.after([own.skill for own in people.values()], places)
        any_will_do = result.rule == 1 or self.established < trust.FOUNDERS
        stayed = {seat: own for seat, own in people.items() if seat not in result.early_leavers}
        if not stayed:  # the last of them left only bots behind
            last = min(people, key=lambda seat: finishers[seat].place)
            stayed = {last: people[last]}
        finishes = {}
        for (seat, own), place, skill in zip(people.items(), places, skills, strict=True):
            others = [other for other in stayed.values() if other is not own]
            rivals = set() if any_will_do else trust.rivals_who_count(own, others)
            finishes[seat] = _Finish(
                skill=skill,
                place=place,
                points=season.points_for(place, places) if seat in stayed else 0,
                played=seat in stayed,
                opposed=bool(others),
                with_established=any_will_do or any(other.established for other in others),
                rivals=rivals,
                limited=not (any_will_do or rivals),
            )
        return finishes

    def _count(self, own: Standing, finish: _Finish, at: datetime, quarter: Ladder) -> str:
        """Changes one player's rows, and says why any gain was withheld."""
        if finish.played and not finish.opposed:
            return RatingChange.Withheld.UNOPPOSED
        # The last of several to leave has a place above theirs, but must not gain by it.
        earned = finish.skill.mu if finish.played else min(finish.skill.mu, own.mu)
        mu = earned
        if finish.limited:
            mu = min(earned, own.mu + max(0, trust.LIMITED_GAIN - own.limited_gain))
            own.limited_gain += mu - own.mu
        else:  # what was lost in such matches must not be won back both here and there
            own.limited_gain = max(own.limited_gain, 0)
        own.mu, own.sigma = mu, finish.skill.sigma
        own.score = own.rating
        was_established = own.established and own.matches > 0
        _tally(own, finish, at)
        if finish.played:
            trust.note_played(own, with_established=finish.with_established, rivals=finish.rivals)
        self.established += own.established and not was_established
        self.rows[self.all_time.pk, own.user_id] = own
        if not (quarter.closed_at or finish.limited):
            self._count_in_season(self._standing(quarter, own.user_id, at), finish, at)
        self._copy_to_season(own, quarter.pk)
        if finish.limited:
            return RatingChange.Withheld.LIMIT if mu < earned else RatingChange.Withheld.SEASON
        return ""

    def _count_in_season(self, row: Standing, finish: _Finish, at: datetime) -> None:
        _tally(row, finish, at)
        row.played += finish.played
        row.score = season.season_score(row.points, row.matches)
        self.rows[row.ladder_id, row.user_id] = row
        self._seasons.add(row.ladder_id)

    def _copy_to_season(self, own: Standing, ladder_id: int) -> None:
        if row := self.rows.get((ladder_id, own.user_id)):
            row.mu, row.sigma = own.mu, own.sigma
            row.established = own.established and row.played >= MATCHES_FOR_A_RANK

    def _standing(self, ladder: Ladder, user_id: int, at: datetime) -> Standing:
        """Gives the player's row, or a new one that is kept only once a match counts in it."""
        if row := self.rows.get((ladder.pk, user_id)):
            return row
        new = self.scale.newcomer
        row = Standing(ladder=ladder, user_id=user_id, mu=new.mu, sigma=new.sigma, last_played=at)
        row.established = user_id in self._vouched
        return row


def _tally(standing: Standing, finish: _Finish, at: datetime) -> None:
    won = finish.points == season.FIRST_PLACE_POINTS
    standing.matches += 1
    standing.wins += won
    standing.draws += finish.played and finish.place == 1 and not won
    standing.points += finish.points
    standing.streak = standing.streak + 1 if won else 0
    standing.best_streak = max(standing.best_streak, standing.streak)
    standing.form = [*standing.form, [finish.place, finish.points]][-FORM_LENGTH:]
    standing.last_played = max(standing.last_played, at)
