"""What a group's chat is told next. It follows from how things stand, so no post goes stale."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.utils.text import get_text_list
from django.utils.timesince import timeuntil
from django.utils.translation import gettext

from games.matches.models import Match, Seat, Status
from games.notifications.timing import WHILE_AWAY, last_warning_at
from games.rules import result
from games.series import standings
from games.series.chats import inert
from games.series.models import Hook

WAITED_A_LITTLE = timedelta(minutes=10)
DAY = timedelta(days=1)
# A kind is posted only while the day has had fewer posts than this, so the weightier find room.
USUALLY = {"turn": 3, "warning": 6, "result": 6}
ON_REQUEST = 10  # times as many


@dataclass(frozen=True)
class Post:
    kind: str
    about: str  # it is told once
    match: Match
    text: str
    due_at: datetime


def next_post(hook: Hook, now: datetime) -> Post | datetime | None:
    """Gives the post that is due, or else when to look again. Activate the hook's language."""
    untold = (post for post in _posts(hook, now) if hook.told.get(post.kind) != post.about)
    timed = [(max(post.due_at, _room_from(hook, post.kind, now)), post) for post in untold]
    due = next((post for moment, post in timed if moment <= now), None)
    return due or min((min(moment, now + WHILE_AWAY) for moment, _ in timed), default=None)


def note_told(hook: Hook, post: Post, now: datetime) -> None:
    hook.told[post.kind] = post.about
    if post.kind == "warning":
        hook.told["turn"] = post.about
    if post.kind != "test":
        hook.posted_at = [*_lately(hook, now), now.timestamp()]


def _lately(hook: Hook, now: datetime) -> list[float]:
    return [each for each in hook.posted_at if each > (now - DAY).timestamp()]


def _room_from(hook: Hook, kind: str, now: datetime) -> datetime:
    lately, most = _lately(hook, now), USUALLY.get(kind, 1) * (ON_REQUEST if hook.often else 1)
    return now if len(lately) < most else datetime.fromtimestamp(lately[-most], UTC) + DAY


def _posts(hook: Hook, now: datetime) -> Iterator[Post]:
    series, current = hook.series, hook.series.current
    title = inert(series.name) if series.name else gettext(current.rules.title)
    test = gettext("%(name)s has connected this chat. It will hear whose turn it is, and who wins.")
    told = test % {"name": inert(hook.connected_by.username)}
    yield Post("test", "sent", current, f"{title}: {told}", now)
    finished = series.matches.filter(status=Status.FINISHED, ended_at__gte=hook.created_at)
    if last := finished.order_by("series_order").last():
        yield Post("result", last.pk, last, f"{title}: {_result(last)}", now)
    if not current.live:
        yield from _turns(current, title, now)


def _result(match: Match) -> str:
    seats = list(match.seats.order_by("number"))
    winners = [_name(seats[at]) for at in result.winners_by([seat.place for seat in seats])]
    score = standings.score_line(match, _name, even_alone=True)
    return f"{result.headline(winners).render(gettext)}. {score}"


def _turns(match: Match, title: str, now: datetime) -> Iterator[Post]:
    waiting = list(match.seats.to_act().filter(bot="").order_by("number"))
    if not waiting:
        return
    about = f"{match.pk}:{max(seat.turn or 0 for seat in waiting)}"
    names = {"names": get_text_list([_name(seat) for seat in waiting], gettext("and"))}
    since = min(seat.runs_from or seat.waiting_since or now for seat in waiting)
    if clocks := [seat.clock for seat in waiting if seat.clock]:
        first = min(clocks, key=lambda clock: clock.deadline)
        words = gettext("Last call for %(names)s. Time left: %(time)s.")
        text = words % (names | {"time": timeuntil(first.deadline, now, depth=1)})
        warned_at = max(last_warning_at(first, match, now), first.runs_from)
        yield Post("warning", about, match, f"{title}: {text}", warned_at)
    text = gettext("The table waits for %(names)s.") % names
    yield Post("turn", about, match, f"{title}: {text}", since + WAITED_A_LITTLE)


def _name(seat: Seat) -> str:
    return inert(seat.local_name)
