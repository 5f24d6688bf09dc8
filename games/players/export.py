"""All that the site holds about one player, in pieces small enough to stream."""

import io
import json
from collections.abc import Iterator
from itertools import islice
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone

from accounts.models import User
from games.matches import store
from games.matches.models import Match, Status
from games.matches.record import record_of
from games.players.belongings import BELONGINGS
from games.records.writing import as_line
from games.replays import uploads
from games.rules.events import Json

MATCHES_PER_QUERY = 50

_NOT_FOR_EXPORT = ("id", "password", "name_key", "merged_into")


def record_lines(user: User) -> Iterator[bytes]:
    """Gives the record of each finished match, oldest first. No cursor stays open between two."""
    finished = Match.objects.filter(seats__user=user, status=Status.FINISHED).order_by("ended_at")
    # A record would give away a deal that others still play.
    finished = finished.exclude(sealed_until__gt=timezone.now())
    match_ids = iter(list(finished.values_list("pk", flat=True)))
    while batch := list(islice(match_ids, MATCHES_PER_QUERY)):
        for table in store.tables_of(finished.filter(pk__in=batch)):
            yield f"{as_line(record_of(table))}\n".encode()


def zipped(user: User) -> Iterator[bytes]:
    """Gives a ZIP file of the account, its matches and its uploads."""
    spool = _Spool()
    with ZipFile(spool, "w", ZIP_DEFLATED) as archive:
        account = json.dumps(account_of(user), cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
        archive.writestr("account.json", account)
        with archive.open("matches.jsonl", "w", force_zip64=True) as matches:
            for line in record_lines(user):
                matches.write(line)
                yield spool.drain()
        for upload in list(user.uploads.defer("packed")):
            archive.writestr(f"uploads/{upload.pk}.json", as_line(uploads.record_in(upload)))
            yield spool.drain()
    yield spool.drain()


def account_of(user: User) -> Json:
    """Describes the account, with no secret, and no card in play but in its own orders."""
    fields = (field.name for field in User._meta.fields if field.name not in _NOT_FOR_EXPORT)
    sections = {
        section: list(shown(belonging.of(user)))
        for belonging in BELONGINGS
        for section, shown in belonging.export.items()
    }
    return {"account": {name: getattr(user, name) for name in fields}, **sections}


class _Spool(io.RawIOBase):
    """A file that cannot seek, which makes `zipfile` write strictly forwards."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any) -> int:
        self._written += data
        return len(data)

    def drain(self) -> bytes:
        written, self._written = bytes(self._written), bytearray()
        return written
