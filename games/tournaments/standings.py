"""From matches to pairings, and from pairings to standings. `verify` walks the same way."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, fields
from itertools import groupby

from django.db import transaction
from django.utils import timezone

from accounts.models import Block
from games.matches.commands import perform_all
from games.matches.models import Ending, Match, Seat, Status
from games.notifications import news
from games.notifications.models import News
from games.site import plain_sql
from games.tournaments.access import changing, lock
from games.tournaments.formats import Field, Outcome, Outlook, Standing, Table
from games.tournaments.models import RANKING_VERSION, Entry, Pairing, State, Tournament

_DERIVED = ("rank", "trophy", *(each.name for each in fields(Standing) if each.name != "entrant"))


def field_of(tournament: Tournament) -> Field:
    entrants = tournament.entrants.exclude(seed=None)
    rows = list(entrants.order_by("seed").values_list("user", "state", "left_in"))
    users = entrants.values("user")
    # As plain values, since a league of 500 comes to 125,000 of them.
    pairings = tournament.pairings.values_list("round", "players", "over", "places", "outcome")
    rounds = [
        [
            Table(tuple(players), over, places and tuple(places), Outcome(outcome))
            for _, players, over, places, outcome in of_round
        ]
        for _, of_round in groupby(pairings, key=lambda row: row[0])
    ]
    fixed = tournament.usual_length if tournament.system.takes_latecomers else None
    return Field(
        seeds=[user for user, _, _ in rows],
        seats=tournament.rules.usual_seats,
        rounds=rounds,
        length=tournament.length or fixed,  # or a latecomer could lengthen it
        away={user for user, state, _ in rows if state != State.IN},
        removed={user for user, state, _ in rows if state == State.REMOVED},
        left_in={user: number for user, _, number in rows if number is not None},
        apart=set(
            Block.objects.filter(by__in=users, blocked__in=users).values_list("by", "blocked")
        ),
    )


def outlook_of(tournament: Tournament, field: Field) -> Outlook:
    return tournament.system.outlook(field, 1 if tournament.live else tournament.system.overlap)


def eliminated(tournament: Tournament) -> dict[int, int]:
    """Gives the round in which each went out, by the id of their account."""
    system = tournament.system
    return system.eliminated(field_of(tournament)) if system.eliminates else {}


def count(match: Match) -> None:
    """Hears of every ending, and of a void. The worker's next visit does the rest."""
    if (tournament := match.tournament) is None:
        return
    with changing(tournament):
        pairing, seats = Pairing.objects.get(match=match), list(match.seats.order_by("number"))
        if not pairing.over and tournament.status == Status.PLAYING:
            _stop_pairing_leavers(tournament, pairing, seats)
        if pairing.outcome != Outcome.WALKOVER:
            pairing.over, (pairing.outcome, pairing.places) = True, _result(match, seats)
            pairing.save()
        tournament.ask_for_visit()


def award_walkovers(tournament: Tournament) -> None:
    """No round waits for a table at which a removal has left nobody to play against.

    A rated match plays on for the ladder alone, so that a removal is no way out of losing one.
    Hold the tournament's lock.
    """
    removed = set(tournament.entrants.filter(state=State.REMOVED).values_list("user", flat=True))
    playing = tournament.pairings.filter(
        over=False, match__status=Status.PLAYING, match__seats__user__in=removed
    )
    unrated = []
    for pairing in playing.distinct().select_related("match").defer("match__state"):
        assert pairing.match
        seats = list(pairing.match.seats.order_by("number"))
        stays = [not seat.left and seat.user_id not in removed for seat in seats]
        if sum(stays) < 2:
            _stop_pairing_leavers(tournament, pairing, seats)
            pairing.walk_over(stays)
            if not pairing.match.rated:
                unrated.append(pairing.match.pk)
    if unrated:
        perform_all([(pk, lambda table: table.cancel(Ending.Reason.ORGANISER)) for pk in unrated])


def rank(tournament: Tournament, outlook: Outlook) -> None:
    """Stores the standings. Hold the tournament's lock."""
    plain_sql.update(Entry, _DERIVED, list(_misranked(tournament, outlook)))


def differences(tournament: Tournament) -> list[str]:
    """Says how its results and standings differ from what its matches give.

    It takes the lock only to look again at what seems wrong, since play may go on meanwhile.
    """
    with suppress(KeyError):  # a guest's entry has just gone to their account
        if not _differences(tournament):
            return []
    with transaction.atomic():
        lock(tournament)
        return _differences(tournament)


def _differences(tournament: Tournament) -> list[str]:
    outdated = tournament.ranking_version != RANKING_VERSION
    # Of standings that an earlier release gave, only the played tables and the points still hold.
    miscounted = (e for e in _miscounted(tournament) if not outdated or e.outcome == Outcome.PLAYED)
    found = [f"{each} does not have the result of its match" for each in miscounted]
    if not (tournament.due_at and tournament.due_at <= timezone.now()):  # the worker is not done
        outlook = outlook_of(tournament, field_of(tournament))
        wrong = _misranked(tournament, outlook, ("points",) if outdated else _DERIVED)
        found += [f"the standing of {each.user} is wrong" for each in wrong]
    return found


def rebuild(tournament: Tournament) -> None:
    with changing(tournament):
        if _recount(tournament):
            tournament.ask_for_visit()
        rank(tournament, outlook_of(tournament, field_of(tournament)))


def recount_if_outdated(tournament: Tournament) -> None:
    """Copies the results again if an earlier release ranked it. Hold its lock, then rank it."""
    if tournament.ranking_version != RANKING_VERSION:
        _recount(tournament)


def _recount(tournament: Tournament) -> int:
    tournament.ranking_version = RANKING_VERSION
    copied = ["players", "over", "outcome", "places"]
    return Pairing.objects.bulk_update(list(_miscounted(tournament)), copied)


def _stop_pairing_leavers(tournament: Tournament, pairing: Pairing, seats: Sequence[Seat]) -> None:
    gone = {seat.user_id for seat in seats if seat.left} - set(pairing.returned)
    leavers = tournament.entrants.filter(user__in=gone, state=State.IN)
    told = [each.user for each in leavers.select_related("user")]
    if not told:
        return
    leavers.update(state=State.AWAY, left_in=tournament.rounds_paired)
    if not (tournament.system.eliminates or tournament.last_round):
        news.tell(told, tournament, News.LEFT, by_mail=not tournament.live)


def _result(match: Match, seats: Sequence[Seat]) -> tuple[Outcome, list[int | None] | None]:
    """At a table that was ended early, those who stayed are level, and those who left last."""
    if match.status == Status.CANCELLED:
        last = 1 + sum(not seat.left for seat in seats)
        return Outcome.ENDED, [last if seat.left else 1 for seat in seats]
    places = [seat.place for seat in seats] if match.ended_at else None
    return Outcome.VOID if match.void else Outcome.PLAYED, places


def _miscounted(tournament: Tournament) -> Iterator[Pairing]:
    """Yields each pairing that differs from its match, put right but not saved."""
    counted = tournament.pairings.exclude(match=None).exclude(match__ending__pending=True)
    rows = counted.exclude(outcome=Outcome.WALKOVER).select_related("match__result")
    for pairing in rows.defer("match__state").prefetch_related("match__seats"):
        assert pairing.match
        seats = sorted(pairing.match.seats.all(), key=lambda seat: seat.number or 0)
        players, over = [seat.user_id for seat in seats], pairing.match.ended_at is not None
        true = (players, over, *_result(pairing.match, seats))
        if (pairing.players, pairing.over, pairing.outcome, pairing.places) != true:
            pairing.players, pairing.over, pairing.outcome, pairing.places = true
            yield pairing


def _misranked(
    tournament: Tournament, outlook: Outlook, compared: Sequence[str] = _DERIVED
) -> Iterator[Entry]:
    """Yields each entry that differs from the standings, put right but not saved."""
    entrants = {each.user_id: each for each in tournament.entrants.all()}
    trophies = outlook.trophies if tournament.status == Status.FINISHED else set()
    for number, standing in enumerate(outlook.standings, 1):
        entrant = entrants[standing.entrant]
        true = asdict(standing) | {"rank": number, "trophy": standing.entrant in trophies}
        if any(getattr(entrant, name) != true[name] for name in compared):
            for name in _DERIVED:
                setattr(entrant, name, true[name])
            yield entrant
