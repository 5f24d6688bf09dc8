"""The sentences of a letter, in the language and the time zone that are active."""

from datetime import datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, gettext_lazy

from games import clocks
from games.models.match import Seat, Status
from games.models.notice import Kind
from games.notifications.timing import Item

_HEADLINES = {
    Kind.INVITED: gettext_lazy("%(name)s invites you to play %(game)s"),
    Kind.STARTED: gettext_lazy("Your match of %(game)s has started"),
    Kind.MISSED: gettext_lazy("You missed a turn in %(game)s"),
    Kind.TURN: gettext_lazy("Your turn in %(game)s"),
    Kind.REMINDER: gettext_lazy("Your time is running out in %(game)s"),
    Kind.ENDED: gettext_lazy("Your match of %(game)s is over"),
    Kind.FORFEITED: gettext_lazy("You forfeited your match of %(game)s"),
}


def headline(item: Item) -> str:
    return _HEADLINES[Kind(item.notice.kind)] % {
        "game": gettext(item.notice.match.rules.title),
        "name": item.invitation.sender.username if item.invitation else "",
    }


def lines(item: Item) -> list[str]:
    match, seat = item.notice.match, item.seat
    if seat is None:
        return [gettext("The invitation stands until %(time)s.") % {"time": _time(match.due_at)}]
    match item.notice.kind:
        case Kind.STARTED:
            return [gettext("The match has started, and the cards are dealt.")]
        case Kind.MISSED:
            missed = gettext("Your time ran out, so a turn was played for you.")
            return [missed, *_forfeit_warning(seat)]
        case Kind.TURN | Kind.REMINDER:
            due = gettext("It is your turn. Play by %(time)s.") % {"time": _time(seat.deadline)}
            return [*_forfeit_warning(seat), due]
        case Kind.FORFEITED:
            return [gettext("You missed too many turns, and are placed below those who stayed.")]
        case _ if match.status == Status.CANCELLED:
            return [gettext("The match was cancelled, so it has no result.")]
        case _ if seat.place == 1:
            return [gettext("You took first place. Well played!")]
        case _:
            placed = gettext("You finished in place %(place)s of %(players)s.")
            return [placed % {"place": seat.place, "players": match.size}]


def action(item: Item) -> str:
    if item.notice.is_about_a_turn:
        return gettext("Play your turn")
    if item.notice.match.status == Status.FINISHED:
        return gettext("See the result")
    return gettext("Go to the table")


def _forfeit_warning(seat: Seat) -> list[str]:
    last_chance = clocks.is_forfeit(seat.misses_in_a_row + 1, seat.misses + 1, correspondence=True)
    if last_chance and not seat.left:
        return [gettext("If you miss another turn now, you forfeit the match.")]
    return []


def _time(moment: datetime | None) -> str:
    # Translators: how a deadline is written in mail, in the letters of Django's date filter.
    return date_format(timezone.localtime(moment), gettext("l j F, H:i (T)"))
