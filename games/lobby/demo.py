"""Demo accounts, and a past of rated matches that they really play, move by move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from django.db import transaction

from accounts.models import User
from games.bots.careless import move_with_care
from games.ladders.jobs import close_finished
from games.ladders.season import Season
from games.lobby import pool
from games.lobby.creation import Player, create_match
from games.lobby.models import Pace
from games.matches.commands import perform
from games.matches.models import Match
from games.matches.table import Table
from games.notifications.models import Notice
from games.rules import GAMES, shuffle
from games.rules.game import Game
from games.rules.phrase import gettext_noop
from games.site.refusals import ConflictError

# Named for cards and words of the table, so that none can be taken for a person.
_WORDS = "ace baza bastos caballo copas deuce espadas joker naipe oros rey sota tribute trump"
NAMES = [f"demo-{word}" for word in _WORDS.split()]
NEWCOMERS = ["demo-cut", "demo-shuffle"]  # they play the last matches, and stay provisional
LAST_SEASON_DAYS = 45
TIME_A_MOVE = timedelta(seconds=2)
LONGEST_MATCH = timedelta(hours=3)


@dataclass(frozen=True)
class _Player:
    user: User
    care: float
    zeal: float  # how often they sit down, beside the others


def fill(matches: int, now: datetime, random: Random) -> Iterator[Match]:
    """Plays `matches` of each game, a third of them last season. It is all or nothing."""
    with transaction.atomic():
        # The house plays the daily deals on any site that has been started.
        in_use = Match.objects.exclude(attempt__entrant__bot__gt="").exists()
        if in_use or User.objects.filter(name_key__in=NAMES + NEWCOMERS).exists():
            raise ConflictError(gettext_noop("the demo is only for a site with no matches yet"))
        moments = _moments(matches, now, random)
        regulars = _sign_up(NAMES, moments[0], random)
        newcomers = _sign_up(NEWCOMERS, moments[-1] - timedelta(days=1), random)
        for remaining, moment in zip(range(matches, 0, -1), moments, strict=True):
            for game in GAMES.values():
                guests = [random.choice(newcomers)] if remaining <= 4 else []
                players = _company(guests, regulars, pool.table_size(game), random)
                yield _play(game, players, moment, now, random)
        close_finished(now)
        Notice.objects.filter(user__name_key__in=NAMES + NEWCOMERS).delete()  # nobody reads them


def _moments(matches: int, now: datetime, random: Random) -> list[datetime]:
    turn = Season.at(now).begins
    last_season = (turn - timedelta(days=LAST_SEASON_DAYS), turn - LONGEST_MATCH)
    this_season = (turn, max(turn, now - LONGEST_MATCH))
    spans = [last_season if number < matches // 3 else this_season for number in range(matches)]
    return sorted(begins + (ends - begins) * random.random() for begins, ends in spans)


def _sign_up(names: Sequence[str], joined: datetime, random: Random) -> list[_Player]:
    return [
        _Player(
            # With no password given, none is usable.
            User.objects.create_user(name, mail=User.Mail.NONE, date_joined=joined),
            care=random.uniform(0.3, 1),
            zeal=random.uniform(1, 3),
        )
        for name in names
    ]


def _company(
    guests: list[_Player], regulars: list[_Player], size: int, random: Random
) -> list[_Player]:
    keenest = sorted(regulars, key=lambda player: random.expovariate(player.zeal))
    return [*guests, *keenest][:size]


def _play(
    game: Game, players: list[_Player], begins: datetime, now: datetime, random: Random
) -> Match:
    match = Match(
        game=game.name,
        rules_version=game.version,
        size=len(players),
        turn_seconds=pool.TERMS[Pace.LIVE].turn_seconds,
        rated=True,
        paired=True,
        secret=random.randbytes(shuffle.SECRET_BYTES).hex(),
        created_at=begins,
    )
    care = {player.user: player.care for player in players}

    def play(table: Table) -> None:
        table.now = begins
        cares = [care[user] for user in table.users]
        while table.in_play:
            seat = min(table.progress.turns)
            table.play(seat, move_with_care(game, table.position, seat, cares[seat], random))
            table.now = min(table.now + TIME_A_MOVE, begins + LONGEST_MATCH, now)

    create_match(match, [Player(player.user) for player in players])
    return perform(match.pk, play).match
