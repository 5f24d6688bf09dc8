"""From matches to pairings, and from pairings to standings. `verify` walks the same way."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from django.db import transaction
from django.utils import timezone

from accounts.models import Block
from games.formats import Field
from games.models import plain_sql
from games.models.match import Match, Seat, Status
from games.models.tournament import Entry, Pairing, State, Tournament
from games.notifications import news
from games.tournaments.access import changing, lock

_DERIVED = ("rank", "points", "opposition", "wins")


def field_of(tournament: Tournament) -> Field:
    entrants = tournament.entrants.exclude(seed=None)
    rows = list(entrants.order_by("seed").values_list("user", "state", "user__is_active"))
    users = entrants.values("user")
    by_round = groupby(tournament.pairings.all(), key=lambda pairing: pairing.round)
    fixed = tournament.usual_length if tournament.system.takes_latecomers else None
    return Field(
        seeds=[user for user, _, _ in rows],
        seats=tournament.rules.usual_seats,
        rounds=[[pairing.table for pairing in pairings] for _, pairings in by_round],
        length=tournament.length or fixed,  # or a latecomer could lengthen it
        away={user for user, state, active in rows if state != State.IN or not active},
        apart=set(
            Block.objects.filter(by__in=users, blocked__in=users).values_list("by", "blocked")
        ),
    )


def eliminated(tournament: Tournament) -> dict[int, int]:
    """The round in which each went out, by the id of their account."""
    system = tournament.system
    return system.eliminated(field_of(tournament)) if system.eliminates else {}


def count(match: Match) -> None:
    """Hears of every ending, and of a void. The worker's next visit does the rest."""
    if (tournament := match.tournament) is None:
        return
    with changing(tournament):
        pairing, seats = Pairing.objects.get(match=match), list(match.seats.order_by("number"))
        if not pairing.over and tournament.status == Status.PLAYING:
            gone = {seat.user_id for seat in seats if seat.left} - set(pairing.returned)
            leavers = tournament.entrants.filter(user__in=gone, state=State.IN)
            told = [each.user for each in leavers.select_related("user")]
            leavers.update(state=State.AWAY)
            if not tournament.system.eliminates:
                news.tell(told, tournament, "left", by_mail=not tournament.live)
        pairing.over, pairing.places = True, _places(match, seats)
        pairing.save()
        tournament.due_at = timezone.now()


def rank(tournament: Tournament, field: Field) -> None:
    """Stores the standings. Hold the tournament's lock."""
    plain_sql.update(Entry, _DERIVED, list(_misranked(tournament, field)))


@transaction.atomic
def differences(tournament: Tournament) -> list[str]:
    """How its results and standings differ from what its matches give."""
    lock(tournament)
    found = [f"{each} does not have the result of its match" for each in _miscounted(tournament)]
    if not (tournament.due_at and tournament.due_at <= timezone.now()):  # the worker is not done
        wrong = _misranked(tournament, field_of(tournament))
        found += [f"the standing of {each.user} is wrong" for each in wrong]
    return found


def rebuild(tournament: Tournament) -> None:
    with changing(tournament):
        for pairing in _miscounted(tournament):
            pairing.save()
            tournament.due_at = timezone.now()
        rank(tournament, field_of(tournament))


def _places(match: Match, seats: Sequence[Seat]) -> list[int | None] | None:
    """A table that was ended early is a draw, and a void one counts for nobody."""
    if match.ended_at is None or match.void:
        return None
    return [1 if match.status == Status.CANCELLED else seat.place for seat in seats]


def _miscounted(tournament: Tournament) -> Iterator[Pairing]:
    """Each is yielded put right, and not saved."""
    counted = tournament.pairings.exclude(match=None).exclude(match__ending__pending=True)
    rows = counted.select_related("match__result").defer("match__state")
    for pairing in rows.prefetch_related("match__seats"):
        assert pairing.match
        seats = sorted(pairing.match.seats.all(), key=lambda seat: seat.number or 0)
        players, over = [seat.user_id for seat in seats], pairing.match.ended_at is not None
        true = (players, over, _places(pairing.match, seats))
        if (pairing.players, pairing.over, pairing.places) != true:
            pairing.players, pairing.over, pairing.places = true
            yield pairing


def _misranked(tournament: Tournament, field: Field) -> Iterator[Entry]:
    """Likewise."""
    entrants = {each.user_id: each for each in tournament.entrants.all()}
    for number, standing in enumerate(tournament.system.standings(field), 1):
        entrant = entrants[standing.entrant]
        true = (number, standing.points, standing.opposition, standing.wins)
        if (entrant.rank, entrant.points, entrant.opposition, entrant.wins) != true:
            entrant.rank, entrant.points, entrant.opposition, entrant.wins = true
            yield entrant
