"""A finished match as a record, with every card and the proof of its shuffle."""

from hashlib import sha256

from django.http import HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.http import quote_etag

from games.matches import log, visibility
from games.matches.table import Table
from games.records.proof import Proof
from games.records.writing import as_line, record_json
from games.rules.events import Json
from games.rules.phrase import gettext_noop
from games.site.refusals import ConflictError


def record_of(table: Table) -> Json:
    return _fields_of(table) | {"events": list(log.in_pieces(table.match, log.ALL_OPEN))}


def record_response(request: HttpRequest, table: Table) -> HttpResponse:
    """Answers with the record.

    A browser may keep it but asks each time, as a player may be renamed.
    """
    fields = _fields_of(table)
    tag = quote_etag(sha256(as_line(fields).encode()).hexdigest()[:32])
    response = get_conditional_response(request, etag=tag) or HttpResponse(
        log.in_pieces(table.match, log.ALL_OPEN).within(fields),
        "application/json; charset=utf-8",
    )
    response["ETag"], response["Cache-Control"] = tag, "private, no-cache"
    return response


def _fields_of(table: Table) -> Json:
    """Gives all but the events."""
    match = table.match
    if not visibility.shows_all_cards(match):
        raise ConflictError(gettext_noop("only a finished match has a record"))
    if not visibility.shows_secret(match):
        raise ConflictError(gettext_noop("others can still play this deal: its record opens later"))
    record = record_json(
        match.rules,
        [seat.name for seat in table.seats],
        [],
        table.position,
        proof_of(table),
        id=match.pk,
        rules=match.rules_version,
        **({"practice": True} if match.practice else {}),
    )
    del record["events"]
    return record


def proof_of(table: Table) -> Proof | None:
    """Gives the proof.

    It holds the secret, so it must not leave the server before the match has finished.
    """
    if table.match.practice:
        return None
    joined = sorted(range(len(table.seats)), key=lambda number: table.seats[number].joined)
    return Proof(bytes.fromhex(table.match.secret), table.seeds, joined)
