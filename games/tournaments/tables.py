"""A tournament's tables: paired at once, and then seated or cancelled one at a time.

Others' moves wait for each step. Each function needs the tournament's lock.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from django.utils import timezone

from accounts.models import User
from games.ladders import eligibility
from games.ladders.models import lock_ladders
from games.lobby.creation import Player, create_match
from games.matches import leaving
from games.matches.commands import perform
from games.matches.models import Ending, Match, Status
from games.notifications import news
from games.notifications.models import News
from games.rules.errors import RefusalError
from games.rules.shuffle import Shuffle
from games.tournaments.formats import Seats
from games.tournaments.models import Act, Pairing, State, Tournament


def pair(tournament: Tournament, tables: Sequence[Seats]) -> None:
    number, tournament.next_round_at = tournament.rounds + 1, None
    Pairing.objects.bulk_create(
        Pairing(
            tournament=tournament,
            round=number,
            number=place,
            players=list(players),
            over=len(players) == 1,
        )
        for place, players in enumerate(tables, 1)
    )
    if len(tables) > 1:  # or else a bye is the final, and they hear that they have won
        byes = User.objects.filter(pk__in=[each[0] for each in tables if len(each) == 1])
        news.tell(byes, tournament, News.BYE, round=number)
    tournament.ask_for_visit()


def seat_next(tournament: Tournament) -> bool:
    """Returns False if no round is waiting. Pages and the API show one once it is all seated."""
    paired = tournament.pairings.filter(round__gt=tournament.rounds)
    if not paired.exists():
        return False
    waiting = list(paired.filter(match=None, over=False)[:2])
    if tournament.rated:
        lock_ladders()
    if waiting:
        _seat(tournament, waiting[0])
    if len(waiting) <= 1:
        tournament.rounds += 1
    return True


def drop_unseated(tournament: Tournament) -> None:
    """Its byes go too if no table was seated, since the round then never began."""
    paired = tournament.pairings.filter(round__gt=tournament.rounds)
    has_begun = paired.exclude(match=None).exists()
    (paired.filter(match=None, over=False) if has_begun else paired).delete()
    tournament.rounds = tournament.rounds_paired


def cancel_next(tournament: Tournament) -> bool:
    """Returns False if none is left. Rated tables play on, so this is no way out of losing one."""
    if tournament.status != Status.CANCELLED:
        return False
    unrated = tournament.matches.filter(status=Status.PLAYING, rated=False)
    if not (match_id := unrated.values_list("pk", flat=True).first()):
        return False
    by_organiser = tournament.announcements.filter(act=Act.CANCELLED).exists()
    reason = Ending.Reason.ORGANISER if by_organiser else Ending.Reason.STAFF
    perform(match_id, lambda table: table.cancel(reason))
    return True


def _seat(tournament: Tournament, pairing: Pairing) -> None:
    """Seats a table.

    It is not rated if someone has gone since the pairing. They resign at once, unless a removal
    has made it a walkover.
    """
    players = pairing.players
    entrants = tournament.entrants.filter(user__in=players).select_related("user")
    users = [each.user for each in sorted(entrants, key=lambda each: players.index(each.user_id))]
    gone = [each.user for each in entrants if each.state != State.IN]
    match = tournament.new_match(len(users))
    match.rated = match.rated and not gone and _may_be_rated(match, users)
    # They join in the order that the match's own draw turns into the seats that they are due.
    drawn = Shuffle.of(bytes.fromhex(match.secret), []).seated(range(len(users)))
    create_match(match, [Player(users[drawn.index(n)]) for n in range(len(users))])
    pairing.match = match
    pairing.save(update_fields=["match"])
    if len(users) - len(gone) < 2 and any(each.state == State.REMOVED for each in entrants):
        pairing.walk_over([user not in gone for user in users])
        perform(match.pk, lambda table: table.cancel(Ending.Reason.ORGANISER))
        return
    for user in gone:
        with suppress(RefusalError):  # the others have gone too
            perform(match.pk, partial(leaving.resign, user=user))


def _may_be_rated(match: Match, users: Sequence[User]) -> bool:
    try:
        eligibility.check_table(match, seats=len(users))
        for number, user in enumerate(users):
            eligibility.check_player(match, user, users[:number], timezone.now())
    except RefusalError:
        return False
    return True
