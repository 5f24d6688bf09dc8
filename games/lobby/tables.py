"""Opening a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.ladders import eligibility
from games.lobby import invitations, seating
from games.lobby.creation import Player, create_match
from games.lobby.models import KEY_LIFE, RequestKey
from games.matches import admission, clocks, store
from games.matches.commands import perform
from games.matches.models import Ending, Match, Status
from games.matches.table import Table
from games.players.models import Vacation
from games.rules import GAMES, game_named
from games.rules.errors import MalformedError
from games.rules.options import chosen_options
from games.rules.phrase import gettext_noop
from games.series.models import Series
from games.site import limits

# A live table, public or rated, is no use once its host has gone. An invitation may take days.
LIVE_TABLE_LIFE = timedelta(hours=1)
TABLE_LIFE = timedelta(days=7)
USUAL_TURN_SECONDS = 60


@dataclass(frozen=True, kw_only=True)
class TablePlan:
    game: str
    seats: int  # the host and the bots included
    options: object = None
    turn_seconds: int | None = None
    bank_seconds: int | None = None
    night_pause: bool = False
    rated: bool = False
    private: bool = False
    bots: Sequence[str] = ()
    club: str | None = None  # its id
    tracker: bool | None = None  # by default, on by correspondence

    def checked(self) -> Match:
        """Gives the unsaved match that this would open, or refuses the plan with the reason."""
        game = game_named(self.game)
        game.read_options(self.seats, self.options)
        self._check_clock()
        if len(self.bots) >= self.seats:
            raise MalformedError(gettext_noop("the bots must leave a seat for you"))
        for level in self.bots:
            seating.check_level(level)
        tracker = (
            clocks.is_correspondence(self.turn_seconds) if self.tracker is None else self.tracker
        )
        match = Match(
            game=game.name,
            rules_version=game.version,
            size=self.seats,
            house_rules=chosen_options(self.options, game.options),
            turn_seconds=self.turn_seconds,
            bank_seconds=self.bank_seconds,
            night_pause=self.night_pause,
            rated=self.rated,
            private=self.private or self.club is not None,
            club_id=self.club,
            tracker=tracker and game.has_tracker,
        )
        if match.rated:
            eligibility.check_table(match, seats=self.seats, bots=self.bots)
        return match

    def _check_clock(self) -> None:
        turn, bank = self.turn_seconds or 0, self.bank_seconds
        slow = clocks.is_correspondence(turn)
        if not (self.turn_seconds is None or turn in clocks.LIVE_SECONDS or slow):
            raise MalformedError(
                gettext_noop("a turn lasts 5 to 600 seconds, or 1 hour to 14 days")
            )
        if bank is not None and not (slow and bank > turn and clocks.is_correspondence(bank)):
            raise MalformedError(
                gettext_noop(
                    "a time bank is for correspondence, and holds more than a turn, up to 14 days"
                )
            )
        if self.night_pause and turn not in clocks.NIGHT_PAUSE_SECONDS:
            raise MalformedError(gettext_noop("only turns of 1 to 12 hours can pause at night"))


def to_open(plan: TablePlan, series: Series | None) -> Match:
    """Gives the unsaved match, with the time that it may wait. Hold the lock of any `series`."""
    match = plan.checked()
    patient = match.correspondence or (match.private and not match.rated)
    match.due_at = match.created_at + (TABLE_LIFE if patient else LIVE_TABLE_LIFE)
    if series:
        match.series = series
        match.series_order = series.matches.latest("series_order").series_order + 1
    return match


@transaction.atomic
def open_table(host: User, plan: TablePlan, series: Series | None = None) -> Table:
    match = to_open(plan, series)
    limits.spend("table", host)
    limits.require_room_for_table(host.seats.filter(match__status=Status.OPEN).count())
    admission.require_welcome(match, host, [], match.created_at)
    if match.correspondence:
        Vacation.objects.end(host, match.created_at)
    return create_match(match, [Player(host), *(Player(bot=level) for level in plan.bots)])


@transaction.atomic
def challenge(host: User, plan: TablePlan, guests: Sequence[User], key: str = "") -> Table:
    """Opens a table and invites `guests`, all or nothing. The same `key` gives the same table."""
    if key:
        used = RequestKey.objects.filter(user=host, key=key)
        used.filter(created_at__lte=timezone.now() - KEY_LIFE).delete()
        # A twin that is under way holds this row, and so is waited for.
        earlier, _ = RequestKey.objects.get_or_create(user=host, key=key)
        if earlier.match_id:
            return store.read(earlier.match_id)
    table = open_table(host, plan)
    for guest in guests:
        limits.spend("invitation", host)
        invite = partial(invitations.invite_by_name, sender=host, guest=guest)
        table = perform(table.match.pk, invite)
    if key:
        used.update(match=table.match)
    return table


def last_plan(host: User, guests: int) -> TablePlan:
    """Gives the private table that `host` opened last, with seats for this many guests."""
    own = Match.objects.filter(seats__user=host, seats__joined=0, game__in=GAMES, private=True)
    chosen = own.filter(paired=False, tournament=None, practice=False, sealed_until=None)
    match = chosen.order_by("-created_at").first()
    if match is None:
        game = next(iter(GAMES))
        return TablePlan(game=game, seats=1 + guests, turn_seconds=USUAL_TURN_SECONDS, private=True)
    bots = list(match.seats.exclude(bot="").values_list("bot", flat=True))
    bots = bots[: max(0, match.size - 1 - guests)]
    seats = max(match.fewest_seats, 1 + guests + len(bots))
    return replace(plan_like(match, bots), seats=seats, club=None)


def forget_old_keys() -> None:
    RequestKey.objects.filter(created_at__lte=timezone.now() - KEY_LIFE).delete()


def expire(table: Table) -> None:
    match = table.match
    if match.status == Status.OPEN and match.due_at and match.due_at <= table.now:
        table.cancel(Ending.Reason.EXPIRED)


def plan_like(match: Match, bots: Sequence[str]) -> TablePlan:
    return TablePlan(
        game=match.game,
        seats=match.size,
        options=match.house_rules,
        turn_seconds=match.turn_seconds,
        bank_seconds=match.bank_seconds,
        night_pause=match.night_pause,
        rated=match.rated,
        private=True,
        club=match.club_id,
        tracker=match.tracker,
        bots=bots,
    )
