"""Playing on from a position of a finished match or of a record, against bots."""

from collections.abc import Sequence

from django.db import transaction

from accounts.models import User
from games.lobby import seating
from games.matches.commands import perform
from games.matches.table import Table
from games.models.match import Match
from games.records.playing import marks_of
from games.refusals import ConflictError
from games.rules.errors import IllegalError, MalformedError
from games.rules.events import DRIVING_TYPES, Event, read_seat
from games.rules.game import Game, Position
from games.rules.phrase import gettext_noop
from games.rules.progress import Progress

# They are written in one transaction, for which moves may wait. Ten seats that play 60 hands at
# random, with two packs of 48, come to about 25,000.
MOST_EVENTS_COPIED = 32_000


def play_on(
    user: User, game: Game, start: Position, events: Sequence[Event], *, seat: int, level: str
) -> Table:
    """A private, unrated match whose log begins with `events`, played from `start`."""
    if game.pure_chance:
        raise MalformedError(gettext_noop("this game has no decisions to practise"))
    if len(events) > MOST_EVENTS_COPIED:
        raise ConflictError(gettext_noop("that is too far into the match to play on: step back"))
    seating.check_level(level)
    opening = _opening(start, events, read_seat(seat, start.seats))
    options = {name: value for name, value in start.options.items() if value is not None}

    def set_up(table: Table) -> None:
        own = seating.add_seat(table, user=user)
        bots = [seating.add_seat(table, bot=level) for _ in range(start.seats - 1)]
        table.seats = [*bots[:seat], own, *bots[seat:]]
        seating.begin(table)
        for event in opening:
            table.append(event, **marks_of(event))
        table.deal_if_due()

    with transaction.atomic():
        match = Match.objects.create(
            game=game.name, size=start.seats, house_rules=options, private=True, practice=True
        )
        return perform(match.pk, set_up)


def _opening(start: Position, events: Sequence[Event], seat: int) -> list[Event]:
    """The events to copy. The chosen seat is played again even if it had left; others stay left."""
    opening = [
        event
        for event in events
        if event["type"] in DRIVING_TYPES and (event["type"], event.get("seat")) != ("leave", seat)
    ]
    try:
        over = Progress(start).after_all(opening).position.over
    except IllegalError:  # leavers do not count for the best score, so it may now end sooner
        raise ConflictError(
            gettext_noop("with that seat still in, the match would have ended earlier: step back")
        ) from None
    if over:
        raise ConflictError(gettext_noop("the match is over at this position: step back first"))
    return opening
