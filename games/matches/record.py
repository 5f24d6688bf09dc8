"""A finished match as a record, with every card and the proof of its shuffle."""

from games.matches import log, visibility
from games.matches.table import Table
from games.records.proof import Proof
from games.records.writing import record_json
from games.refusals import ConflictError
from games.rules.events import Json
from games.rules.phrase import gettext_noop


def record_of(table: Table) -> Json:
    match = table.match
    if not visibility.shows_all_cards(match):
        raise ConflictError(gettext_noop("only a finished match has a record"))
    if not visibility.shows_secret(match):
        raise ConflictError(gettext_noop("others can still play this deal: its record opens later"))
    return record_json(
        match.rules,
        [seat.name for seat in table.seats],
        log.events_of(match),
        table.position,
        proof_of(table),
        id=match.pk,
        rules=match.rules_version,
        **({"practice": True} if match.practice else {}),
    )


def proof_of(table: Table) -> Proof | None:
    """It holds the secret, so it must not leave the server before the match has finished."""
    if table.match.practice:
        return None
    joined = sorted(range(len(table.seats)), key=lambda number: table.seats[number].joined)
    return Proof(bytes.fromhex(table.match.secret), table.seeds, joined)
