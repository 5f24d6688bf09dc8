"""Who may see a match, and which of its cards. Pages, routes, sockets and lists all ask here.

- Anyone who has a match's id may watch it. The id of a private match is its invitation.
- A club's match is for its own players and the club's members. To others it does not exist.
- A finished rated match is on record: anyone may see it, but not its private chat, nor its club or
  private tournament. The staff may see an older one too.
- On a site by invitation, `players.strangers` first keeps out whoever is no member.
- Until it has finished, a seat sees its own cards and a spectator none. A cancelled match never
  opens its cards, nor its secret.
- On a shared device, a page gets a covered view, and asks for one hand at a time.
- A sealed match shares its deal with others that are still to be played. Only its own players, and
  those who have finished that deal, may see it at all, and its secret stays closed.
"""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import User
from games.clubs.models import Member
from games.matches import admission, clocks, store
from games.matches.leaving import may_cancel
from games.matches.models import Match, Seat, Status, iso
from games.matches.pausing import may_pause
from games.matches.table import Table
from games.rules.errors import RefusalError
from games.rules.events import Event, Json
from games.rules.phrase import gettext_noop
from games.site.refusals import ForbiddenError
from games.tournaments.models import Tournament


def find(match_id: str, viewer_id: int | None) -> Table:
    """Finds a table that this viewer may know of, though perhaps not look at."""
    return _known_to(store.read(match_id), viewer_id)


def _known_to(table: Table, viewer_id: int | None) -> Table:
    match = table.match
    if not match.club_id or match.on_record or table.seat_of(viewer_id) is not None:
        return table
    if Member.objects.includes(match.club_id, viewer_id):
        return table
    staff = User.objects.filter(pk__in=[viewer_id], is_staff=True)
    if match.rated and match.status == Status.FINISHED and staff.exists():
        return table
    raise store.no_such_match()


def shows_setting(table: Table, viewer_id: int | None) -> bool:
    """Says whether the viewer may know that a match is a club's, and which tournament it is of."""
    match = table.match
    if not _is_known_from_profiles(match) or table.seat_of(viewer_id) is not None:
        return True
    if match.club_id:
        return Member.objects.includes(match.club_id, viewer_id)
    return Tournament.objects.of(viewer_id).filter(pk__in=[match.tournament_id]).exists()


def _is_known_from_profiles(match: Match) -> bool:
    return match.private and match.on_record


def read(match_id: str, viewer_id: int | None) -> Table:
    """Reads a table for this viewer to look at, or refuses."""
    return open_to(store.read(match_id), viewer_id)


def open_to(table: Table, viewer_id: int | None) -> Table:
    if not may_see(_known_to(table, viewer_id).match, viewer_id):
        raise ForbiddenError(
            gettext_noop("these cards are still being played: finish the same deal, or wait")
        )
    return table


def may_see(match: Match, viewer_id: int | None) -> bool:
    if not is_sealed(match):
        return True
    finished_it = Q(match__secret=match.secret, match__status=Status.FINISHED)
    return Seat.objects.filter(Q(match=match) | finished_it, user__in=[viewer_id]).exists()


def shut_out(viewers: set[tuple[str, int | None]]) -> set[tuple[str, int | None]]:
    """Picks from pairs of match and viewer those in which the match may no longer be seen."""
    seats = Seat.objects.filter(match__in={match_id for match_id, _ in viewers}).exclude(user=None)
    spectators = viewers - set(seats.values_list("match", "user"))
    tables, refused = store.read_all({match_id for match_id, _ in spectators}), set()
    for match_id, viewer_id in spectators:
        try:
            open_to(tables[match_id], viewer_id)
        except (KeyError, RefusalError):
            refused.add((match_id, viewer_id))
    return refused


def is_sealed(match: Match) -> bool:
    return match.sealed_until is not None and match.sealed_until > timezone.now()


def shows_all_cards(match: Match) -> bool:
    """Says whether those who may see the match see every card."""
    return match.status == Status.FINISHED


def shows_secret(match: Match) -> bool:
    """Says whether the secret is shown.

    It gives every deal, so it goes with the record and the proof.
    """
    return shows_all_cards(match) and not is_sealed(match)


def listed(viewer_id: int | None = None, path: str = "", now: datetime | None = None) -> Q:
    """Selects the matches that a list may name: public ones, and any at which the viewer sat.

    `path` leads from the listed model to its match, such as "match__".
    """
    sealed = Q(**{f"{path}sealed_until__gt": now or timezone.now()})
    public = Q(**{f"{path}private": False}) & ~sealed
    if viewer_id is None:
        return public
    return public | Q(Exists(Seat.objects.filter(match=OuterRef(f"{path}pk"), user=viewer_id)))


def on_profiles(viewer_id: int | None) -> Q:
    """Selects, among seats at finished matches, those that a profile may show."""
    return listed(viewer_id, "match__") | Q(match__rated=True, match__stays_private=False)


def events_for(table: Table, events: Iterable[Event], number: int | None) -> list[Event]:
    seen_by = table.match.rules.seen_by
    return [seen_by(event, number) for event in events]


def view_for(table: Table, number: int | None, *, covered: bool = False) -> Json:
    """Gives the view of the seat with this number, or of a spectator."""
    return public_part(table) | own_part(table, number, covered=covered)


def shares_a_device(table: Table, user_id: int | None) -> bool:
    """Says whether others look at this account's pages too, which then show no hand unasked."""
    return len(table.held_by(user_id)) > 1


def public_part(table: Table) -> Json:
    """Gives what is the same for every viewer."""
    match, view = table.match, table.position.public_view()
    return view | {
        "to_act": view["to_act"] if table.in_play else [],
        "id": match.pk,
        "game": match.game,
        "status": match.status,
        "seq": table.progress.seq,
        "seats": match.size,
        "turn_seconds": match.turn_seconds,
        "bank_seconds": match.bank_seconds,
        "night_pause": match.night_pause,
        "private": match.private,
        "rated": match.rated,
        "void": match.void,
        "practice": match.practice,
        "tracker": match.tracker,
        "shared_deal": match.shared_deal,
        "commitment": None if match.practice else match.commitment,
        "players": [_player(table, seat) for seat in table.seats],
        "host": table.host,
        "against_bots": table.against_bots,
        "may_cancel": may_cancel(table),
        "may_pause": may_pause(table),
        "paused_until": iso(match.paused_until),
        "awaited": [seat.name for seat in table.absent if len(table.seats) == match.size],
    }


def own_part(table: Table, number: int | None, *, covered: bool = False) -> Json:
    """A `covered` view is a player's, with no more of the cards than a spectator sees."""
    view = table.position.own_view(None if covered else number)
    seat = None if number is None else table.seats[number]
    deadline = (seat and seat.deadline) or table.earliest_deadline
    kept = seat and not covered and seat.orders
    may_move = table.in_play and seat and not seat.left and not table.match.paused_until
    return view | {
        "seat": number,
        "held": table.held_by(seat.holder_id) if seat else [],
        "legal": view["legal"] if may_move else [],
        "deadline": iso(deadline),
        "orders": table.match.rules.orders.in_force(table.position, kept) if kept else {},
        "ordered_moves": seat.ordered_moves if seat and not covered else [],
        "rematch": _rematch_for(table, seat),
        "may_chat": table.may_chat(number),
        # The id of a private tournament is its invitation.
        "tournament": None
        if seat is None and _is_known_from_profiles(table.match)
        else table.match.tournament_id,
    }


def _rematch_for(table: Table, seat: Seat | None) -> str | None:
    """Gives the rematch's id only to someone who can take it up, since the id is the invitation."""
    match = table.match
    if not (match.ended_at and match.series and seat and seat.user):
        return None
    if (current := match.series.current).ended_at:
        return None
    [again] = store.tables_of([current])
    if admission.refusal_at(again, seat.user):
        return None
    declined = current.invitations.filter(guest=seat.user, declined=True)
    return current.pk if seat.user in again.users or not declined.exists() else None


def _replaceable_from(table: Table, seat: Seat) -> datetime | None:
    """Says from when an idle player may be replaced.

    An outage of the site puts that off further.
    """
    may_idle = table.match.turn_seconds is None and not table.match.paused_until
    if may_idle and seat.has_person and seat.waiting_since:
        return seat.waiting_since + clocks.IDLE_LIMIT
    return None


def _player(table: Table, seat: Seat) -> Json:
    user, holder = seat.user, seat.holder
    return {
        "name": seat.name,
        "bot": seat.bot or None,
        "left": seat.left,
        "left_because": seat.left_because or None,
        "program": bool(user and user.is_bot),
        "guest": bool(user and user.is_guest),
        "played_by": user.username if user and seat.named_after_id else None,
        "keeper": _keeper_of(table, seat),
        "wants_cancel": seat.wants_cancel,
        "wants_pause": seat.wants_pause,
        "waiting_since": iso(seat.waiting_since),
        "deadline": iso(seat.deadline),
        "overnight": bool(table.match.night_pause and seat.clock and seat.clock.spans_a_night),
        "replaceable_from": iso(_replaceable_from(table, seat)),
        "away_until": iso(holder.away_until) if holder and holder.is_away(table.now) else None,
    }


def _keeper_of(table: Table, seat: Seat) -> str | None:
    if not seat.keeper:
        return None
    number = table.seat_of(seat.keeper_id)
    return seat.keeper.username if number is None else table.seats[number].name
