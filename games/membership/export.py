"""All that the site holds about one player, in pieces small enough to stream."""

import io
import json
from collections.abc import Iterator
from itertools import islice
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.lobby import uploads
from games.matches import store
from games.matches.record import record_of
from games.models.match import Match, Status
from games.records.writing import as_line
from games.rules.events import Json

MATCHES_PER_QUERY = 50

_NOT_FOR_EXPORT = ("id", "password", "name_key")


def record_lines(user: User) -> Iterator[bytes]:
    """The record of each finished match, oldest first. No cursor stays open between two."""
    finished = Match.objects.filter(seats__user=user, status=Status.FINISHED).order_by("ended_at")
    # A record would give away a deal that others still play.
    finished = finished.exclude(sealed_until__gt=timezone.now())
    match_ids = iter(list(finished.values_list("pk", flat=True)))
    while batch := list(islice(match_ids, MATCHES_PER_QUERY)):
        for table in store.tables_of(finished.filter(pk__in=batch)):
            yield f"{as_line(record_of(table))}\n".encode()


def zipped(user: User) -> Iterator[bytes]:
    """A ZIP file of the account, its matches and its uploads."""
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
    """No secret of the account, and no card of a match in play but in its own orders."""
    fields = (field.name for field in User._meta.fields if field.name not in _NOT_FOR_EXPORT)
    rows = {
        "email_addresses": user.emailaddress_set.values("email", "verified", "primary"),  # type: ignore[attr-defined]
        "second_factors": user.authenticator_set.values("type", "created_at", "last_used_at"),  # type: ignore[attr-defined]
        "devices": user.devices.values("name", "created_at"),
        "connected_sign_ins": user.socialaccount_set.values("uid", "date_joined", "last_login"),  # type: ignore[attr-defined]
        "api_tokens": user.api_tokens.values("label", "created_at"),
        "seats": user.seats.order_by("match__created_at").values(
            *("match", "number", "place", "left", "misses", "seed", "orders"),
            game=F("match__game"),
            status=F("match__status"),
            opened_at=F("match__created_at"),
        ),
        "reviews": user.seats.exclude(review=None).values("match", findings=F("review__findings")),
        "rating_changes": user.rating_changes.order_by("at").values(
            "place", "before", "after", "at", match=F("result"), game=F("result__game")
        ),
        "standings": user.standings.values(
            *("score", "mu", "sigma", "matches", "wins", "best_streak"),
            game=F("ladder__game"),
            season=F("ladder__season"),
        ),
        "trophies": user.trophies.values(
            "place", game=F("ladder__game"), season=F("ladder__season")
        ),
        "daily_days": user.daily_entries.order_by("day").values(
            "day", "boards", "percent", "struck"
        ),
        "daily_boards": user.daily_attempts.order_by("pk").values(
            "match", "place", "ranked", day=F("board__day"), number=F("board__number")
        ),
        "daily_months": user.daily_months.order_by("month").values("month", "points", "days"),
        "queues": user.tickets.values("game", "pace", "created_at"),
        "chat": user.chat_lines.order_by("at").values("match", "text", "at"),
        "following": user.follows.values_list("followed__username", flat=True),
        "notes": user.notes.order_by("pk").values("match", "text"),
        "blocked": user.blocks.values_list("blocked__username", flat=True),
        "muted": user.mutes.values_list("muted__username", flat=True),
        "reports_made": user.reports_made.values(
            "quote", "reason", "created_at", about=F("reported__username")
        ),
        "invitations_sent": user.invitations_sent.values(
            "match", "created_at", to=F("guest__username")
        ),
        "invitations_received": user.invitations.values(
            "match", "created_at", "declined", by=F("sender__username")
        ),
        "inbox": user.notices.in_inbox().values("kind", "match", "created_at", "read"),
        "rule_sets": user.rule_sets.values("game", "name", "options", "created_at"),
        "tournaments_organised": user.tournaments.values("id", "name", "status", "created_at"),
        "tournaments_entered": user.entries.values(
            *("tournament", "state", "rank", "points", "joined_at"), name=F("tournament__name")
        ),
        "clubs": user.memberships.values("club", "role", "joined_at", name=F("club__name")),
        "announcements": user.announcements.values("club", "tournament", "text", "created_at"),
        "vacations": user.vacations.values("began", "ends"),
    }
    account = {name: getattr(user, name) for name in fields}
    return {"account": account, **{name: list(found) for name, found in rows.items()}}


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
