"""How a seat's bot comes by its move, and a player by a hint."""

import logging
from collections.abc import Callable
from functools import partial
from random import Random

from django.utils import timezone

from games import bots
from games.daily import replies
from games.matches import log, store, visibility
from games.matches.after_command import bots_due
from games.matches.table import Table
from games.models.match import Match
from games.refusals import UnavailableError
from games.rules.events import Move
from games.rules.phrase import gettext_noop
from games.worker.child_process import ChildProcess, NoAnswerError

EVENTS_RECALLED = 1200  # more than the longest possible hand
MATCHES_AHEAD = 200

logger = logging.getLogger(__name__)

# Apart, so that asking for hints can never make a bot late.
for_bots = ChildProcess(niceness=5, seconds=2)
for_hints = ChildProcess(niceness=5, seconds=5)

_prepared: dict[tuple[str, int], dict[int, Move]] = {}  # (match, seq) -> seat -> move


def choose_move(table: Table, number: int) -> Move:
    """The move of the bot or stand-in in this seat, from what that seat has seen."""
    ready = _prepared.get((table.match.pk, table.match.seq), {}).get(number)
    # After a restore, the same seq may be another position.
    return ready if ready and ready in table.position.legal(number) else _think(table, number)


def think_ahead() -> bool:
    """Has one table's bots think during their pause, so that a hard choice takes no longer."""
    matches = Match.objects.filter(bot_due_at__isnull=False).order_by("bot_due_at")
    rows = matches.values_list("pk", "seq", "bot_due_at")[:MATCHES_AHEAD]
    due_at, now = {(match_id, seq): moment for match_id, seq, moment in rows}, timezone.now()
    for stale in _prepared.keys() - due_at.keys():
        del _prepared[stale]
    for (match_id, seq), moment in due_at.items():
        if (match_id, seq) not in _prepared and moment and moment > now:
            moves = _prepared[match_id, seq] = {}
            table = store.read(match_id)
            if table.match.seq == seq:
                moves.update({number: _think(table, number) for number in bots_due(table)})
            return True
    return False


def hint(table: Table, number: int) -> Move:
    """The hard bot's choice; the same however often it is asked for."""
    try:
        return for_hints.ask(_question(table, number, "hard", Random(table.match.seq)))
    except NoAnswerError as error:
        logger.warning("No hint in match %s: %s", table.match.pk, error)
        raise UnavailableError(gettext_noop("no hint came in time: ask again")) from error


def _think(table: Table, number: int) -> Move:
    match, level = table.match, table.seats[number].bot or "plain"
    decide = partial(_decide, table, number, level)
    if not match.shared_deal:
        return decide(Random())
    return replies.reply(match.secret, table.position, log.events_of(match), number, level, decide)


def _decide(table: Table, number: int, level: str, random: Random) -> Move:
    view = table.position.view(number)
    if level != "plain" and len(view["legal"]) > 1:
        try:
            chosen = for_bots.ask(_question(table, number, level, random))
            if chosen in view["legal"]:
                return chosen
            logger.error("A bot in match %s chose an illegal move", table.match.pk)
        except NoAnswerError as error:
            logger.warning("A bot in match %s plays the plain move: %s", table.match.pk, error)
    return table.match.rules.plain_move(view)


def _question(table: Table, number: int, level: str, random: Random) -> Callable[[], Move]:
    events = log.events_of(table.match, after=max(table.match.seq - EVENTS_RECALLED, 0))
    game = table.match.rules
    view, history = table.position.view(number), visibility.events_for(table, events, number)
    return partial(bots.choose, game.name, level, view, history, random, version=game.version)
