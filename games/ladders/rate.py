"""Rating a match as it ends."""

from collections.abc import Sequence

from django.db.models import Max

from games.ladders import listing
from games.ladders.book import Book, Finisher
from games.ladders.locks import lock_ladders
from games.models.match import Match, Seat
from games.models.rating import ALL_TIME, Ladder, RatingChange, Result, Standing
from games.rating.season import Season


def rate(match: Match, seats: Sequence[Seat]) -> None:
    """Called once, in the transaction that ends a rated match."""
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
    book = Book(all_time, stored)
    finishers = [
        Finisher(seat.user_id, seat.place) for seat in seats if seat.user_id and seat.place
    ]
    RatingChange.objects.bulk_create(book.enter(match.pk, finishers, match.ended_at, result.season))
    for standing in book.standings.values():
        standing.shelf = listing.shelf_for(standing, users[standing.user_id], match.ended_at)
    listing.save(book.standings.values(), stood)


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
