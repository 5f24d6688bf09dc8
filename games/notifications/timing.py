"""Whether a notice is still news, and when to send it. Judged at delivery, from how things are."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from accounts.models import User
from accounts.zones import zone_named
from games.lobby.models import Invitation
from games.matches.clocks import Clock
from games.matches.models import Match, Seat, Status
from games.notifications import truth
from games.notifications.models import Kind, News, Notice
from games.rules.game import Position

REMIND_WITH = 0.2  # of a turn's time left
DIGEST_HOUR = time(8)  # in the reader's zone
DIGEST_LEAVES = timedelta(hours=12)  # a call to act waits for the digest with this much to spare
WHILE_WATCHED = timedelta(minutes=1)  # between looks
WHILE_AWAY = timedelta(hours=6)  # each look is a write, and an early return calls `look_again`
_SEEN_AT_THE_TABLE = (Kind.STARTED, Kind.MISSED, Kind.ENDED, Kind.FORFEITED, Kind.DECLINED)


@dataclass(frozen=True)
class Item:
    """A notice, with the reader's seat at its table or else their invitation to it."""

    notice: Notice
    seat: Seat | None
    invitation: Invitation | None
    position: Position | None = None  # of a match whose end it tells

    def is_news(self, now: datetime) -> bool:
        notice, seat = self.notice, self.seat
        if not truth.holds(notice):
            return False
        if notice.kind == Kind.INVITED:
            return self.invitation is not None
        if notice.is_about_a_turn:
            return True
        if seat is None or notice.kind not in _SEEN_AT_THE_TABLE:
            return not notice.read
        return not (notice.read or seat.seen_seq > notice.seq or seat.is_watched(now))

    def not_before(self, now: datetime) -> datetime | None:
        """Says when to look again at a turn that is too early to mention.

        It is put off and not dropped, for the player who closes the page without moving.
        """
        seat = self.seat
        if not (self.notice.is_about_a_turn and seat and seat.clock):
            return None
        waits = []
        # A page may stay open with nobody before it, so the last warning goes all the same.
        if seat.is_watched(now) and self.notice.kind != Kind.REMINDER:
            waits.append(WHILE_WATCHED)
        if seat.clock.runs_from > now:
            waits.append(min(WHILE_AWAY, seat.clock.runs_from - now))
        if self.notice.kind == Kind.REMINDER:
            waits.append(last_warning_at(seat.clock, seat.match, now) - now)
        wait = max(waits, default=timedelta())
        return now + wait if wait > timedelta() else None

    def goes_at(self, reader: User) -> datetime:
        """Says when a ripe notice is sent.

        An invitation may go sooner, in the letter of another.
        """
        if reader.mail != User.Mail.DIGEST:
            invited = self.notice.kind == Kind.INVITED
            return self.notice.created_at if invited else self.notice.ripe_at
        digest = next_digest(reader, self.notice.ripe_at)
        if (useless := self._useless_at()) and useless - digest < DIGEST_LEAVES:
            return self.notice.ripe_at
        return digest

    def _useless_at(self) -> datetime | None:
        """Says when it is too late to act on it, if others wait for that."""
        notice, match = self.notice, self.notice.match
        if notice.kind == Kind.REMINDER:
            return self.seat.deadline if self.seat else None
        if notice.kind == Kind.INVITED and match:
            return match.due_at
        if (tournament := notice.tournament) and notice.news != News.FINISHED:
            if tournament.status == Status.PLAYING:  # the next round may be paired at any moment
                pressing = tournament.live or notice.news in (News.ASKING, News.LET_IN, News.LEFT)
                return notice.ripe_at if pressing else None
            if tournament.live and tournament.starts_at and not tournament.started_at:
                return tournament.starts_at
        live_start = notice.kind == Kind.STARTED and match and not match.correspondence
        calls = (Kind.AWAITED, Kind.CHECK_IN, Kind.CLAIM, Kind.HANDOVER, Kind.RESUMED)
        return notice.ripe_at if live_start or notice.kind in calls else None


def last_warning_at(clock: Clock, match: Match, now: datetime) -> datetime:
    """Reckons as if the clock ran from now on, since a vacation may end at any moment."""
    spare = clock.left(now) - timedelta(seconds=match.turn_seconds or 0) * REMIND_WITH
    return clock.night.after(now, spare) if clock.night else now + spare


def next_digest(reader: User, after: datetime) -> datetime:
    local = after.astimezone(zone_of(reader))
    day = local.date() + timedelta(days=local.time() > DIGEST_HOUR)
    return datetime.combine(day, DIGEST_HOUR, local.tzinfo).astimezone(UTC)


def zone_of(reader: User) -> ZoneInfo:
    return zone_named(reader.time_zone)
