"""What an organiser chooses, and about how long that would take."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.utils import timezone

from games.clubs.models import LONGEST_NAME
from games.lobby.length import LIVE_TURN, SHARE_OF_THE_CLOCK, turns_a_match
from games.lobby.tables import TablePlan
from games.rules import game_named
from games.rules.errors import MalformedError
from games.rules.phrase import gettext_noop
from games.site.text import one_line
from games.tournaments.formats import FORMATS
from games.tournaments.models import FEWEST_ENTRANTS, MOST_ROUNDS, Tournament

FURTHEST_START = timedelta(days=365)
JUST_NOW = timedelta(minutes=1)  # a start that has only just passed is taken to mean at once

SLOWEST_TABLE = 1.3  # a round lasts as long as that, beside an ordinary table


@dataclass(frozen=True, kw_only=True)
class Plan:
    name: str
    game: str
    format: str
    turn_seconds: int
    rounds: int | None = None
    options: object = None
    starts_at: datetime | None = None
    rated: bool = False
    private: bool = False

    def apply_to(self, tournament: Tournament) -> Tournament:
        """Fills in the row, and does not save it. Refuses a plan with the reason."""
        if not (name := one_line(self.name, LONGEST_NAME)):
            raise MalformedError(gettext_noop("give it a name"))
        if self.format not in FORMATS:
            template = gettext_noop("the format must be one of: %(all)s")
            raise MalformedError(template, all=", ".join(FORMATS))
        if self.rounds is not None and not 1 <= self.rounds <= MOST_ROUNDS:
            raise MalformedError(gettext_noop("choose 1 to %(most)s rounds"), most=MOST_ROUNDS)
        now = timezone.now()
        if self.starts_at and not now - JUST_NOW < self.starts_at < now + FURTHEST_START:
            raise MalformedError(gettext_noop("the start must be in the coming year"))
        table = TablePlan(
            game=self.game,
            seats=game_named(self.game).usual_seats,
            options=self.options,
            turn_seconds=self.turn_seconds,
            rated=self.rated,
        ).checked()
        tournament.name, tournament.format = name, self.format
        tournament.game, tournament.rules_version = table.game, table.rules_version
        tournament.house_rules, tournament.turn_seconds = table.house_rules, self.turn_seconds
        tournament.length = None if FORMATS[self.format].eliminates else self.rounds
        # In UTC, since PostgreSQL refuses an offset that no zone has.
        tournament.starts_at = self.starts_at and self.starts_at.astimezone(UTC)
        tournament.rated = self.rated
        tournament.private = self.private and tournament.club_id is None
        return tournament


def plan_of(tournament: Tournament) -> Plan:
    return Plan(
        name=tournament.name,
        game=tournament.game,
        format=tournament.format,
        turn_seconds=tournament.turn_seconds,
        rounds=tournament.length,
        options=tournament.house_rules,
        starts_at=tournament.starts_at,
        rated=tournament.rated,
        private=tournament.private,
    )


def rounds_of(tournament: Tournament, entrants: int) -> int:
    """Counts the rounds, exactly for a Swiss. Any other may turn out a round or two different."""
    fixed = tournament.length or tournament.usual_length
    seats = tournament.rules.usual_seats
    return fixed or tournament.system.usual_length(max(entrants, FEWEST_ENTRANTS), seats)


def duration(tournament: Tournament, entrants: int) -> timedelta:
    rounds = float(rounds_of(tournament, entrants))
    turn = float(LIVE_TURN)
    if not tournament.live:
        rounds = max(1, rounds / tournament.system.overlap)
        turn = SHARE_OF_THE_CLOCK * tournament.turn_seconds
    game, options = tournament.rules, json.dumps(tournament.house_rules)
    turns = turns_a_match(game, game.usual_seats, options, tournament.live)
    return timedelta(seconds=rounds * turns * turn * SLOWEST_TABLE)
