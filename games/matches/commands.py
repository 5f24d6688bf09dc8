"""The one path by which a match changes: lock, act, follow up, commit, and only then push."""

from collections.abc import Callable, Sequence

from django.db import transaction

from games.matches import pushes
from games.matches.after_command import after_command
from games.matches.recent import RecentTables
from games.matches.store import Checkout, no_such_match
from games.matches.table import Table
from games.rules.errors import RefusalError
from games.site import broadcast

# A command makes all its checks before it changes anything. What it changed before a refusal is
# kept: that is how a late move commits the timeout that it ran into.
Command = Callable[[Table], object]
Outcome = Table | RefusalError


def perform(match_id: str, command: Command) -> Table:
    [outcome] = perform_all([(match_id, command)])
    return table_of(outcome)


def table_of(outcome: Outcome) -> Table:
    """Raises it, if it is a refusal."""
    if isinstance(outcome, RefusalError):
        raise outcome
    return outcome


def perform_all(
    requests: Sequence[tuple[str, Command]], recent: RecentTables | None = None
) -> list[Outcome]:
    """Performs commands in one commit, since waiting for the disk is most of a move's cost."""
    with transaction.atomic():
        checkout = Checkout({match_id for match_id, _ in requests}, recent)
        outcomes = [_run(checkout.tables.get(match_id), command) for match_id, command in requests]
        news = [message for table in checkout.save() for message in pushes.all_about(table)]
        broadcast.publish_on_commit(news)
        if recent:
            transaction.on_commit(lambda: recent.keep(checkout.tables.values()))
    return outcomes


def _run(table: Table | None, command: Command) -> Outcome:
    if table is None:
        return no_such_match()
    outcome: Outcome = table
    try:
        command(table)
    except RefusalError as refusal:
        outcome = refusal
    after_command(table)
    return outcome
