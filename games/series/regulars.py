"""What players say of a series: its name, and whether they play the next match."""

from functools import partial

from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.lobby import seating
from games.matches import admission, store
from games.matches.commands import perform
from games.matches.models import Status
from games.matches.table import Table
from games.rules.phrase import gettext_noop
from games.series.models import LONGEST_NAME, Series
from games.series.rematches import changing, expected_after, next_plan
from games.site import limits
from games.site.refusals import ConflictError, ForbiddenError
from games.site.text import one_line

MOST_NEWCOMERS = 10  # who have asked to play, and never have


class Next(TextChoices):
    PLAY = "play", _("I play")
    SKIP = "skip", _("I sit it out, and play the one after")
    LEAVE = "leave", _("Leave me out from now on")


def require_player(series: Series, user: User) -> None:
    if not series.has_player(user.pk):
        raise ForbiddenError(gettext_noop("only a player of this series can do that"))


def rename(series: Series, user: User, typed: str) -> None:
    require_player(series, user)
    limits.spend("series", user)
    series.name = one_line(typed, LONGEST_NAME)
    series.named_by = user if series.name else None
    series.save()


def last_table(series: Series) -> Table:
    """Gives the table that the next match follows."""
    return store.read((series.last_played or series.current).pk)


def answer_of(last: Table, user: User) -> Next:
    if user in expected_after(last):
        return Next.PLAY
    skips = last.match.series and last.match.series.regulars.filter(user=user, for_good=False)
    return Next.SKIP if skips else Next.LEAVE


def choose(series: Series, user: User, answer: Next, *, automatic: bool) -> None:
    """Anyone who has the link may ask to play, as they could take a free seat."""
    limits.spend("series", user)
    with changing(series):
        last, current = last_table(series), store.read(series.current.pk)
        if automatic and not last.match.is_casual:
            raise ConflictError(gettext_noop("only an unrated match can start by itself"))
        if answer != Next.LEAVE and user not in current.users:
            admission.require_welcome(current.match, user, current.users, timezone.now())
        if not series.has_player(user.pk):
            _require_room(series, user)
        _note(series, last, user, answer, automatic=automatic)


def leave_out(series: Series, by: User, user: User) -> None:
    """Stops waiting for someone who did not play the last match."""
    with changing(series):
        last = last_table(series)
        if by not in last.users or user in last.users:
            raise ForbiddenError(
                gettext_noop(
                    "a player of the last match can leave out only those who were not in it"
                )
            )
        _note(series, last, user, Next.LEAVE, automatic=False)


def _require_room(series: Series, user: User) -> None:
    others = series.regulars.exclude(user=user).exclude(
        user__in=series.seats.exclude(user=None).values("user")
    )
    if others.count() >= MOST_NEWCOMERS:
        raise ConflictError(gettext_noop("too many have asked to join this series already"))


def _note(series: Series, last: Table, user: User, answer: Next, *, automatic: bool) -> None:
    before = next_plan(last).seats
    said = {
        "absent_after": None if answer == Next.PLAY else last.match.series_order,
        "for_good": answer == Next.LEAVE,
        "automatic": automatic and answer != Next.LEAVE,
    }
    if answer == Next.LEAVE and user not in last.users:
        series.regulars.filter(user=user).delete()
    else:
        series.regulars.update_or_create(user=user, defaults=said)
    if (current := series.current) != last.match:
        more = next_plan(last).seats - before
        perform(current.pk, partial(_fit, user=user, plays=answer == Next.PLAY, more=more))


def _fit(table: Table, user: User, *, plays: bool, more: int) -> None:
    """Makes room at the next table, or stops it waiting, if it is open already."""
    match = table.match
    if match.status != Status.OPEN:
        return
    seats = match.allowed_seats
    if more > 0 and match.size + more in seats:
        match.rules.read_options(match.size + more, match.house_rules)
        match.size += more
    if not plays:
        match.invitations.filter(guest=user).delete()
        if user in table.users:
            seating.stand_up(table, user)
        match.size = max(match.size + more, len(table.seats), seats[0])
    if table.users:
        seating.start_if_ready(table)
