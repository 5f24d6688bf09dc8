"""Beginning a board, and the staff's striking of an entrant."""

from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.daily import scoring
from games.daily.models import GAME, HOUSE_RULES, OPPONENTS, SEATS, Attempt, Board, Day, Entrant
from games.lobby.creation import Player, create_match
from games.matches import admission, store
from games.matches.models import Match, Status
from games.matches.table import Table
from games.notifications import notices
from games.rules.events import Event
from games.rules.phrase import gettext_noop
from games.rules.shuffle import Shuffle
from games.site import limits
from games.site.refusals import ForbiddenError


def refusal_for(user: User, day: Day) -> ForbiddenError | None:
    """Says why `user` may begin no board of this day, if so."""
    if not day.is_open:
        return None
    if user.is_guest:
        return ForbiddenError(
            gettext_noop("guests play only days that have closed: sign up to compete today")
        )
    if user.is_bot:
        return ForbiddenError(gettext_noop("programs play only days that have closed"))
    if day.entrants.filter(user=user, struck=True).exists():
        return ForbiddenError(gettext_noop("the staff have struck you from this day"))
    return None


@transaction.atomic
def play(user: User, board: Board) -> Table:
    """Begins or finds the one try of an open day. A closed day can be tried again and again."""
    scoring.lock()
    day, tries = Day.objects.get(pk=board.day_id), board.attempts.filter(user=user)
    ranked = day.is_open
    if not ranked:
        tries = tries.filter(entrant=None, match__status=Status.PLAYING)
    if begun := tries.first():
        return store.read(begun.match_id)
    if refusal := refusal_for(user, day):
        raise refusal
    limits.spend("table", user)
    return begin(board, Player(user), ranked=ranked)


def begin(
    board: Board,
    player: Player,
    *,
    ranked: bool = True,
    played: Sequence[Event] | None = None,
    at: datetime | None = None,
) -> Table:
    """Stores a try, with its moves if they were `played` beforehand. Hold the lock."""
    match = match_for(board)
    match.created_at = at or timezone.now()
    if player.user:
        admission.require_welcome(match, player.user, [], match.created_at)
    own, *others = seats_at(board)
    players = [
        Player(player.user, bot=player.bot, seat=own),
        *(Player(bot=OPPONENTS, seat=seat) for seat in others),
    ]
    table = create_match(match, players, opening=played)
    entrant = None
    if ranked:
        entrant, _ = board.day.entrants.get_or_create(user=player.user, bot=player.bot)
    Attempt.objects.create(
        board=board, match=table.match, user=player.user, entrant=entrant, ranked=ranked
    )
    scoring.record(table.match)
    return table


def match_for(board: Board) -> Match:
    """Makes a board's match. It is private, so that six a head do not bury the archive."""
    return Match(
        game=GAME,
        rules_version=board.rules_version,
        size=SEATS,
        house_rules=HOUSE_RULES,
        private=True,
        secret=board.secret,
        sealed_until=board.day.closes,
    )


def shuffle_of(board: Board) -> Shuffle:
    """Gives the board's shuffle. It takes no seed, which would give each player other cards."""
    return Shuffle.of(bytes.fromhex(board.secret), [])


def seats_at(board: Board) -> list[int]:
    """Gives the seats in joining order, so the entrant's comes first."""
    seated = shuffle_of(board).seated(range(SEATS))
    return [seated.index(joined) for joined in range(SEATS)]


@transaction.atomic
def set_struck(entrant: Entrant, *, struck: bool) -> bool:
    """Takes an entrant out of a day, or puts them back. Returns False if that was so already."""
    if entrant.user is None:
        raise ForbiddenError(gettext_noop("a house entrant cannot be struck"))
    scoring.lock()
    if not Entrant.objects.filter(pk=entrant.pk, struck=not struck).update(struck=struck):
        return False
    entrant.attempts.update(ranked=not struck)
    for attempt in entrant.attempts.select_related("board"):
        if attempt.place:
            attempt.board.tally[attempt.place - 1] += -1 if struck else 1
            attempt.board.save(update_fields=["tally"])
    scoring.changed(entrant.day_id, entrant.pk)
    notices.staff_acted(entrant.user, "struck" if struck else "unstruck")
    return True
