"""The notices about a match: who is told when, and in what words. A live move writes none."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import OuterRef, Q
from django.utils.translation import gettext, gettext_lazy

from accounts.models import User
from games.matches import clocks, results
from games.matches.models import Match, Seat, Status
from games.notifications.kinds import Definition, Topic, filled_in
from games.notifications.models import Kind, Notice
from games.notifications.notices import look_again, tell
from games.notifications.timing import Item
from games.notifications.truth import seated, table_opens
from games.series import standings
from games.site import figures

SETTLING_IN = timedelta(minutes=5)


def match_started(match: Match, seats: Sequence[Seat], now: datetime) -> None:
    # A live table that waited for a guest may fill when its host has gone to do something else.
    if match.correspondence or (len(_people(seats)) > 1 and not match.paired):
        _tell_table(seats, Kind.STARTED, match, now, seq=0)


def turn_opened(match: Match, seat: Seat, now: datetime, *, known: bool = False) -> None:
    """The reminder is written now too; `timing` holds it back, however the deadline moves."""
    if match.correspondence and seat.turn is not None:
        read = known or seat.is_watched(now)
        for kind in (Kind.TURN, Kind.REMINDER):
            tell(_people([seat]), kind, match, now=now, seq=seat.turn, read=read)


def clock_resumed(seat: Seat, now: datetime) -> None:
    """Lets go what was held for a vacation or a pause, after a while to move in."""
    look_again(Notice.objects.filter(user=seat.holder, match=seat.match_id), now + SETTLING_IN)


def turn_missed(match: Match, seat: Seat, now: datetime) -> None:
    if seat.left:
        forfeited(match, seat, now)
    elif match.correspondence:
        tell(_people([seat]), Kind.MISSED, match, now=now, seq=match.seq)


def forfeited(match: Match, seat: Seat, now: datetime) -> None:
    """Tells a player who ran out of time, or who was replaced for being idle."""
    if seat.holder:
        tell([seat.holder], Kind.FORFEITED, match, now=now, seq=match.seq)


def match_ended(match: Match, seats: Sequence[Seat], now: datetime, *, asked: bool = True) -> None:
    """Tells of a finish or a cancellation, which was `asked` if play or a vote brought it about.

    Those who left are told too, for it is only now that they have a place.
    """
    company = sum(seat.user_id is not None for seat in seats) > 1
    if match.correspondence or not asked:
        _tell_table(seats, Kind.ENDED, match, now, seq=match.seq)
    elif company and match.status == Status.FINISHED:
        _tell_table(seats, Kind.ENDED, match, now, seq=match.seq, by_mail=False)


def _people(seats: Sequence[Seat]) -> list[User]:
    return list({seat.holder for seat in seats if seat.holder and not seat.left})


def _tell_table(
    seats: Sequence[Seat],
    kind: Kind,
    match: Match,
    now: datetime,
    *,
    seq: int,
    by_mail: bool = True,
) -> None:
    """Those who have it on screen are told there, and find the notice already read."""
    for read in (False, True):
        readers = [seat.user for seat in seats if seat.user and seat.is_watched(now) == read]
        tell(readers, kind, match, now=now, seq=seq, by_mail=by_mail, read=read)


def _result(item: Item) -> list[str]:
    match, seat = item.notice.match, item.seat
    if not (match and seat and item.position):
        return []
    seats = list(match.seats.select_related("user").order_by("number", "joined"))
    result = results.of_match(match, seats, item.position, seat.number)
    told = [f"{result['headline']}.", *result["reasons"]]
    if seat.place and seat.place > 1 and not match.void:
        placed = gettext("You finished in place %(place)s of %(players)s.")
        told.append(placed % {"place": seat.place, "players": match.size})
    told += [f"{change}." for change in _rating_change(item.notice, match)]
    return told + _series_score(item)


def _series_score(item: Item) -> list[str]:
    line = standings.score_line(item.notice.match) if item.notice.match else None
    return [line] if line else []


def _rating_change(notice: Notice, match: Match) -> list[str]:
    if match.void or not hasattr(match, "result"):
        return []
    words = gettext("Your rating: %(rating)s (%(gain)s)")
    own = (each for each in match.result.changes.all() if each.user_id == notice.user_id)
    return [words % {"rating": each.after, "gain": f"{each.gain:+}"} for each in own]


def _forfeit_warning(seat: Seat) -> list[str]:
    last_chance = clocks.is_forfeit(seat.misses_in_a_row + 1, seat.misses + 1, correspondence=True)
    if last_chance and not seat.left:
        return [gettext("If you miss another turn now, you forfeit the match.")]
    return []


def _plays() -> Q:
    return Q(match__status=Status.PLAYING) & seated(left=False)


def _turn_is_open() -> Q:
    return seated(turn=OuterRef("seq"), deadline__isnull=False)


def _pause_is_asked() -> Q:
    return _plays() & seated(wants_pause=False) & seated("sender", wants_pause=True)


def _vote_is_open() -> Q:
    return _plays() & seated(wants_cancel=False) & seated("sender", wants_cancel=True)


def _is_over(notice: Notice) -> str:
    if notice.match and not notice.match.started_at:
        return filled_in(gettext_lazy("Your table of %(game)s is closed"), notice)
    return filled_in(gettext_lazy("Your match of %(game)s is over"), notice)


def _who_won(notice: Notice) -> list[str]:
    if not (match := notice.match) or match.status != Status.FINISHED:
        return []
    seats = list(match.seats.all())
    own = next((at for at, seat in enumerate(seats) if seat.user_id == notice.user_id), None)
    return [results.headline(match, seats, own), *_rating_change(notice, match)]


def _play_by(item: Item) -> list[str]:
    if not (seat := item.seat):
        return []
    due = gettext("It is your turn. Play by %(time)s.") % {"time": figures.deadline(seat.deadline)}
    return [*_forfeit_warning(seat), due, *_series_score(item)]


def _played_for_you(item: Item) -> list[str]:
    warning = _forfeit_warning(item.seat) if item.seat else []
    return [gettext("Your time ran out, so a turn was played for you."), *warning]


def _why_forfeited(item: Item) -> list[str]:
    if item.seat and item.seat.left_because == "idle":
        return [gettext("You were replaced for being idle, and are placed below those who stayed.")]
    return [gettext("You missed too many turns, and are placed below those who stayed.")]


DEFINITIONS = [
    Definition(
        Kind.STARTED,
        gettext_lazy("Your match of %(game)s has started"),
        holds=_plays,
        lines=lambda item: [
            gettext("The match has started, and the cards are dealt."),
            *_series_score(item),
        ],
        topic=Topic.READY,
        is_call=True,
    ),
    Definition(
        Kind.VOTE,
        gettext_lazy("%(name)s asks to cancel your match of %(game)s"),
        holds=_vote_is_open,
        lines=lambda item: [
            gettext("It is cancelled only if everyone agrees. Until then, clocks run.")
        ],
        is_call=True,
        is_rationed=True,
    ),
    Definition(
        Kind.PAUSE,
        gettext_lazy("%(name)s asks to pause your match of %(game)s"),
        holds=_pause_is_asked,
        lines=lambda item: [
            gettext("It is paused only if everyone agrees. Until then, clocks run.")
        ],
        is_call=True,
        is_rationed=True,
    ),
    Definition(
        Kind.RESUMED,
        gettext_lazy("%(name)s has resumed your match of %(game)s"),
        holds=lambda: _plays() & Q(match__paused_until=None),
        topic=Topic.READY,
        from_guests=True,
        is_call=True,
        is_rationed=True,
    ),
    Definition(
        Kind.NUDGE,
        gettext_lazy("%(name)s is waiting for your move in %(game)s"),
        holds=lambda: seated(turn=OuterRef("seq"), left=False) & Q(match__paused_until=None),
        topic=Topic.REMINDER,
        is_rationed=True,
        from_guests=True,
    ),
    Definition(
        Kind.MISSED,
        gettext_lazy("You missed a turn in %(game)s"),
        holds=_plays,
        lines=_played_for_you,
        topic=Topic.REMINDER,
    ),
    Definition(
        Kind.TURN,
        gettext_lazy("Your turn in %(game)s"),
        holds=_turn_is_open,
        lines=_play_by,
        topic=Topic.TURN,
    ),
    Definition(
        Kind.REMINDER,
        gettext_lazy("Your time is running out in %(game)s"),
        holds=_turn_is_open,
        lines=_play_by,
        topic=Topic.REMINDER,
    ),
    Definition(
        Kind.ENDED,
        _is_over,
        holds=table_opens,
        lines=_result,
        summary=_who_won,
        topic=Topic.RESULT,
    ),
    Definition(
        Kind.FORFEITED,
        gettext_lazy("You forfeited your match of %(game)s"),
        holds=table_opens,
        lines=_why_forfeited,
        topic=Topic.RESULT,
    ),
    Definition(
        Kind.VOIDED,
        gettext_lazy("The staff voided your match of %(game)s"),
        holds=table_opens,
        lines=_result,
        topic=Topic.RESULT,
    ),
]
