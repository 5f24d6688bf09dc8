"""Where a player's name stands outside their own account: chat, reports, uploads, open pages."""

import re
from collections.abc import Collection, Iterable
from itertools import islice

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, Q, QuerySet

from accounts.models import User
from accounts.names import deleted_name, name_key
from games.chat.models import ChatLine
from games.clubs.models import Club, Member
from games.lobby.models import Invitation
from games.matches.commands import perform_all
from games.matches.models import LoggedEvent, Match, Seat
from games.matches.table import Table
from games.moderation.models import Report
from games.replays import uploads
from games.replays.models import Upload
from games.series.models import Series
from games.sharing.models import SharedPosition
from games.site import broadcast
from games.tournaments.models import Announcement, Tournament

OMISSION = "…"  # no longer than any name, so that a text still fits its column
TABLES_PER_STEP = 50  # locked together, so few enough that no move waits for long


def tables_of(user: User) -> set[str]:
    """Gives those at which the player has sat, spoken or been invited."""
    return {
        *Seat.objects.filter(Q(user=user) | Q(named_after=user)).values_list("match", flat=True),
        *user.chat_lines.values_list("match", flat=True),
        *user.chat_lines_heard.values_list("match", flat=True),
        *Invitation.objects.filter(Q(guest=user) | Q(sender=user)).values_list("match", flat=True),
        *Match.objects.filter(turned_away=user).values_list("pk", flat=True),
    }


def places_of(user: User) -> tuple[QuerySet[Club], QuerySet[Tournament]]:
    entered = Q(pk__in=user.entries.values("tournament"))
    clubs = Club.objects.filter(pk__in=Member.objects.filter(user=user).values("club"))
    return clubs, Tournament.objects.filter(entered | Q(organiser=user))


def erase(user: User, tables: Collection[str]) -> None:
    """Strikes the name only at the player's own tables, since it may also be an everyday word."""
    name = re.escape(user.username)
    for some in _in_steps(tables):
        _strike([name], ChatLine.objects.filter(match__in=some), "text")
        _strike([name], Series.objects.filter(matches__in=some), "name")
        _strike([name], SharedPosition.objects.filter(match__in=some), "caption")
        _strike([name], Report.objects.filter(match__in=some), "quote", "reason")
    clubs, events = places_of(user)
    _strike([name], clubs, "name", "description")
    _strike([name], events, "name")
    said = Announcement.objects.filter(Q(club__in=clubs) | Q(tournament__in=events))
    _strike([name], said, "text")
    _strike([name], user.reports_made.all(), "quote", "reason")
    # What is quoted here is their own, where they may have given an address or part of the name.
    parts = re.findall(r"[^\W\d_]{3,}", user.username)
    own = [re.escape(each) for each in (user.email, user.username, *parts) if each]
    _strike(own, user.reports_received.all(), "quote", "reason")
    _rename_in_uploads(user)


def relabel_staff_log(user: User) -> None:
    """An entry keeps the name that its row had at the time, which may be an earlier one."""
    reports = Report.objects.filter(Q(reporter=user) | Q(reported=user))
    for row in (user, *reports.select_related("reporter", "reported")):
        kind = ContentType.objects.get_for_model(row)
        LogEntry.objects.filter(content_type=kind, object_id=row.pk).update(object_repr=str(row))


def redraw(tables: Collection[str]) -> None:
    """Has open pages read the players and the chat again. Call it outside any transaction."""
    for some in _in_steps(tables):
        perform_all([(pk, Table.touch) for pk in some])
        broadcast.publish([(pk, {"message": {"chat_changed": True}}) for pk in some])


def _in_steps(tables: Collection[str]) -> Iterable[list[str]]:
    left = iter(tables)
    while some := list(islice(left, TABLES_PER_STEP)):
        yield some


def _strike(words: list[str], rows: QuerySet[Model], *fields: str) -> None:
    # Not within a longer name, which may hold dots and hyphens: "ana" is not in "ana.b".
    mention = re.compile(rf"(?<!\w)(?<!\w[.-])({'|'.join(words)})(?![.-]?\w)", re.IGNORECASE)
    # Matched here, because SQLite knows the case of ASCII letters only.
    for key, *texts in list(rows.values_list("pk", *fields)):
        struck = [mention.sub(OMISSION, text) for text in texts]
        if struck != texts:
            rows.filter(pk=key).update(**dict(zip(fields, struck, strict=True)))


def _rename_in_uploads(user: User) -> None:
    """A record is of the player's own match if its first deal is. Any other names a namesake."""
    openings = LoggedEvent.objects.filter(match__seats__user=user, seq=1)
    for upload in list(Upload.objects.defer("packed")):
        named = [name_key(name) == user.name_key for name in upload.players]
        if not any(named) or not (events := uploads.record_in(upload)["events"]):
            continue
        if openings.filter(data__cards=events[0]["cards"]).exists():
            upload.players[named.index(True)] = deleted_name(user.pk)
            upload.save(update_fields=["players"])
