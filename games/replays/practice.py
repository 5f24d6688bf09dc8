"""Playing on from a position of a finished match or of a record, against bots."""

from collections.abc import Sequence
from itertools import pairwise

from accounts.models import User
from games.lobby import seating
from games.lobby.creation import Player, create_match
from games.matches.models import Match
from games.matches.table import Table
from games.rules.errors import IllegalError, MalformedError
from games.rules.events import Event, read_seat
from games.rules.game import Game, Position
from games.rules.phrase import gettext_noop
from games.rules.progress import Progress
from games.site.refusals import ConflictError

# They are written in one transaction, for which moves may wait. Ten seats that play 60 hands at
# random, with two packs of 48, come to about 25,000.
MOST_EVENTS_COPIED = 32_000


def play_on(
    user: User, game: Game, start: Position, events: Sequence[Event], *, seat: int, level: str
) -> Table:
    """Starts a private, unrated match whose log begins with `events`, played from `start`."""
    if game.pure_chance:
        raise MalformedError(gettext_noop("this game has no decisions to practise"))
    if len(events) > MOST_EVENTS_COPIED:
        raise ConflictError(gettext_noop("that is too far into the match to play on: step back"))
    seating.check_level(level)
    opening = _opening(start, events, read_seat(seat, start.seats))
    options = {name: value for name, value in start.options.items() if value is not None}

    bots = [Player(bot=level, seat=each) for each in range(start.seats) if each != seat]
    match = Match(
        game=game.name,
        rules_version=game.version,
        size=start.seats,
        house_rules=options,
        private=True,
        practice=True,
    )
    return create_match(match, [Player(user, seat=seat), *bots], opening=opening)


def last_positions(start: Position, events: Sequence[Event]) -> list[int]:
    """Gives, by seat, the last `seq` from which `play_on` would start a match."""
    driving = [event for event in events if start.is_driving(event["type"])]
    furthest = min(len(events), MOST_EVENTS_COPIED)
    over = bool(events) and events[-1]["type"] == "end"
    last = [min(furthest, driving[-1]["seq"] - 1) if over else furthest] * start.seats
    leaves = [index for index, event in enumerate(driving) if event["type"] == "leave"]
    position = start
    # Had a leaver stayed, the match might have ended at another moment.
    for since, index in pairwise([0, *leaves]):
        for event in driving[since:index]:
            position, _ = position.apply(event)
        ending = _ending(position, driving[index + 1 :])
        last[driving[index]["seat"]] = min(furthest, ending["seq"] - 1) if ending else furthest
    return last


def _ending(position: Position, events: Sequence[Event]) -> Event | None:
    """Gives the first of the events that ends the match, or that no longer fits it."""
    for event in events:
        try:
            position, _ = position.apply(event)
        except IllegalError:
            return event
        if position.over:
            return event
    return None


def _opening(start: Position, events: Sequence[Event], seat: int) -> list[Event]:
    """Gives the events to copy.

    The chosen seat is played again even if it had left; others stay left.
    """
    opening = [
        event
        for event in events
        if start.is_driving(event["type"]) and (event["type"], event.get("seat")) != ("leave", seat)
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
