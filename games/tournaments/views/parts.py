"""What the pages of a tournament show, each part in a fixed number of queries."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Count

from accounts.models import User
from games.matches.models import Status
from games.site.refusals import sentence_of
from games.tournaments import entering, standings
from games.tournaments.formats import Table
from games.tournaments.models import Entry, Pairing, State, Tournament

WIDEST_BRACKET = 16  # tables; the earlier rounds of a large field are only listed


@dataclass(frozen=True)
class Line:
    user: User
    points: float | None  # none while the table plays
    goes_on: bool


@dataclass(frozen=True)
class Card:
    """A table or a bye, with the best placed first."""

    pairing: Pairing
    lines: list[Line]
    alone: bool  # in its round

    @property
    def outcome(self) -> str:
        if not self.pairing.match:
            return "walkover" if self.alone else "bye"
        return self.pairing.outcome if self.pairing.over else "playing"


def cards(tournament: Tournament, rounds: Sequence[int]) -> list[Card]:
    found = tournament.tables.filter(round__in=rounds).select_related("match")
    pairings = list(found.defer("match__state"))
    users = User.objects.in_bulk({each for pairing in pairings for each in pairing.players})
    seated = {(pairing.round, each) for pairing in pairings for each in pairing.players}

    def lines(number: int, table: Table) -> Iterable[Line]:
        places = table.places or [0] * len(table.players)
        scored = zip(places, table.players, table.points, strict=True)
        for _, player, points in sorted(scored, key=lambda each: each[0]):
            yield Line(
                users[player], points if table.over else None, (number + 1, player) in seated
            )

    tables = Counter(pairing.round for pairing in pairings)
    return [
        Card(each, list(lines(each.round, each.table)), tables[each.round] == 1)
        for each in pairings
    ]


def bracket(tournament: Tournament) -> list[tuple[int, list[Card]]]:
    """Gives the tables by round, each beside the one that its best player went on to."""
    sizes = tournament.tables.order_by().values_list("round").annotate(Count("pk"))
    rounds = sorted(number for number, tables in sizes if tables <= WIDEST_BRACKET)
    shown, columns, place = cards(tournament, rounds), [], dict[int, int]()
    for number in reversed(rounds):
        column = sorted(
            (card for card in shown if card.pairing.round == number),
            key=lambda card: min(place.get(each, len(place)) for each in card.pairing.players),
        )
        place = {player: at for at, card in enumerate(column) for player in card.pairing.players}
        columns.append((number, column))
    return columns[::-1]


def with_exits(tournament: Tournament, entrants: Iterable[Entry]) -> list[tuple[Entry, int | None]]:
    """Pairs each entrant with the round in which they went out, if they did."""
    out = standings.eliminated(tournament)
    return [(each, out.get(each.user_id)) for each in entrants]


def not_checked_in(tournament: Tournament) -> int:
    """Says how many a start at this moment would leave out."""
    waited_for = tournament.entrants.filter(state=State.IN, checked_in=False)
    return waited_for.count() if tournament.checking_in else 0


def own_part(tournament: Tournament, user: User) -> dict[str, Any]:
    """Says where the reader stands, and what they can do about it."""
    entrant = tournament.entrants.filter(user=user).first()
    if entrant is None or entrant.state == State.REMOVED:
        refusal = entering.refusal_for(tournament, user)
        return {"entrant": entrant, "refusal": refusal and sentence_of(refusal)}
    playing = tournament.status == Status.PLAYING
    in_the_running = playing and entering.may_return(tournament, entrant)
    gone = entrant.state == State.AWAY or entering.tables_left(tournament, user)
    seats = user.seats.filter(
        match__tournament=tournament, match__status=Status.PLAYING, left=False
    )
    is_waiting = entrant.state == State.IN and not tournament.system.eliminates
    counted = seats.filter(match__pairing__over=False).order_by("match__created_at")
    own_tables = list(counted.values_list("match", "match__pairing__round"))
    return {
        "entrant": entrant,
        "is_out": playing and not (in_the_running or own_tables or is_waiting),
        "may_return": in_the_running and bool(gone),
        "own_tables": own_tables,
    }
