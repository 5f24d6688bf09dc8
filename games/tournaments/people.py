"""What a person has in tournaments."""

from django.db.models import F, Q

from accounts.belongings import Belonging, Merge, keep, not_for_guests
from accounts.models import Block, User
from games.site import plain_sql
from games.tournaments.access import changing
from games.tournaments.models import Announcement, Entry, Pairing, State, Tournament


def _merge_entries(belonging: Belonging, merge: Merge) -> None:
    for tournament in Tournament.objects.filter(entrants__user=merge.guest).order_by("pk"):
        with changing(tournament):
            if theirs := tournament.entrants.filter(user=merge.guest).first():
                _merge_entry(tournament, theirs, merge)


def _merge_entry(tournament: Tournament, theirs: Entry, merge: Merge) -> None:
    """Two entries become one, unless both are in the field: then each keeps its own results."""
    own = tournament.entrants.filter(user=merge.account).first()
    if own is None:
        _give(tournament, theirs, merge.account)
        # The account could not have entered by itself.
        if tournament.organiser_id in Block.objects.kept_apart_from(merge.account):
            _remove(tournament, merge)
        return
    removed = State.REMOVED in (own.state, theirs.state)
    if theirs.seed is None:
        own.checked_in |= theirs.checked_in
        own.save()
        theirs.delete()
    elif own.seed is None:
        own.delete()
        _give(tournament, theirs, merge.account)
    if removed:
        _remove(tournament, merge)


def _give(tournament: Tournament, entry: Entry, account: User) -> None:
    def replaced(ids: list[int]) -> list[int]:
        return [account.pk if each == entry.user_id else each for each in ids]

    possible = tournament.pairings.filter(
        Q(match=None) | Q(match__in=entry.user.seats.values("match"))
    )
    own = [pairing for pairing in possible if entry.user_id in pairing.players]
    for pairing in own:
        pairing.players, pairing.returned = map(replaced, (pairing.players, pairing.returned))
    plain_sql.update(Pairing, ("players", "returned"), own)
    entry.user = account
    entry.save()


def _remove(tournament: Tournament, merge: Merge) -> None:
    """Takes the person out under both names. The results of a tournament that is over stand."""
    if tournament.ended_at is None:
        entries = tournament.entrants.filter(user__in=[merge.guest, merge.account])
        entries.update(state=State.REMOVED)
        tournament.ask_for_visit()


def _merge_mentions(belonging: Belonging, merge: Merge) -> None:
    rows = belonging.of(merge.guest).exclude(tournament__entrants__user=merge.guest)
    rows.update(about=merge.account)


BELONGINGS = [
    Belonging(
        Tournament,
        "organiser",
        merge=not_for_guests,
        export={
            "tournaments_organised": lambda rows: rows.values("id", "name", "status", "created_at")
        },
        deletion=keep,
    ),
    Belonging(
        Tournament,
        "named_by",
        merge=not_for_guests,
        export={"tournaments_named": lambda rows: rows.values("id", "name")},
        deletion=keep,
    ),
    Belonging(
        Entry,
        "user",
        merge=_merge_entries,
        export={
            "tournaments_entered": lambda rows: rows.values(
                "tournament", "state", "rank", "points", "joined_at", name=F("tournament__name")
            )
        },
        deletion=keep,
    ),
    Belonging(
        Announcement,
        "about",
        merge=_merge_mentions,
        export={"organisers_acts": lambda rows: rows.values("tournament", "act", "created_at")},
        deletion=keep,
    ),
]
