"""The words of a notice, in the language and the time zone that are active."""

from datetime import date, datetime

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, gettext_lazy

from games.daily.models import Entrant
from games.matches import clocks, results
from games.matches.models import Match, Seat, Status
from games.notifications import news
from games.notifications.models import Kind, Notice
from games.notifications.timing import Item
from games.site import figures

# Each may name the `game`, the `name` of the sender, and any of the notice's details.
_HEADLINES = {
    Kind.INVITED: gettext_lazy("%(name)s invites you to play %(game)s"),
    Kind.DECLINED: gettext_lazy("%(name)s declined your invitation to %(game)s"),
    Kind.REMOVED: gettext_lazy("You no longer have a seat at a table of %(game)s"),
    Kind.AWAITED: gettext_lazy("Your table of %(game)s is full, and waits for you"),
    Kind.STARTED: gettext_lazy("Your match of %(game)s has started"),
    Kind.VOTE: gettext_lazy("%(name)s asks to cancel your match of %(game)s"),
    Kind.MISSED: gettext_lazy("You missed a turn in %(game)s"),
    Kind.TURN: gettext_lazy("Your turn in %(game)s"),
    Kind.REMINDER: gettext_lazy("Your time is running out in %(game)s"),
    Kind.ENDED: gettext_lazy("Your match of %(game)s is over"),
    Kind.FORFEITED: gettext_lazy("You forfeited your match of %(game)s"),
    Kind.VOIDED: gettext_lazy("The staff voided your match of %(game)s"),
}
STAFF_ACTIONS = {
    "line_removed": gettext_lazy("The staff removed one of your chat lines"),
    "text_removed": gettext_lazy("The staff removed a name or a text of yours"),
    "reinstated": gettext_lazy("The staff lifted your suspension"),
    "renamed": gettext_lazy("The staff changed your name: sign in with the new one"),
    "role_changed": gettext_lazy("An administrator changed your role on this site"),
    "struck": gettext_lazy("The staff struck you from a day of the daily deals"),
    "unstruck": gettext_lazy("The staff put you back in a day of the daily deals"),
    "report_handled": gettext_lazy("The staff have dealt with your report"),
}


def title(notice: Notice) -> str:
    """What the inbox shows. It has no room for `lines`, so it says who won."""
    match = notice.match
    if not (notice.kind == Kind.ENDED and match and match.status == Status.FINISHED):
        return headline(notice)
    seats = list(match.seats.all())
    own = next((at for at, seat in enumerate(seats) if seat.user_id == notice.user_id), None)
    told = [headline(notice), results.headline(match, seats, own), *_rating_change(notice, match)]
    return ". ".join(told)


def headline(notice: Notice) -> str:
    """A letter's subject, and a push's title."""
    if notice.kind in news.KINDS:
        return news.headline(notice)
    if notice.kind == Kind.DAILY:
        return _daily_rank(notice)
    if notice.kind == Kind.STAFF:
        return str(STAFF_ACTIONS[notice.details["action"]])
    template = _HEADLINES[Kind(notice.kind)]
    if notice.kind == Kind.ENDED and notice.match and not notice.match.started_at:
        template = gettext_lazy("Your table of %(game)s is closed")
    return template % {
        **notice.details,
        "game": gettext(notice.match.rules.title) if notice.match else "",
        "name": notice.sender.local_name if notice.sender else "",
    }


def lines(item: Item) -> list[str]:
    """What a letter says beneath the headline."""
    notice, match, seat = item.notice, item.notice.match, item.seat
    if match is None:
        return news.lines(notice) if notice.kind in news.KINDS else []
    if seat is None:
        return _to_outsider(notice, match)
    if notice.is_about_a_turn:
        due = gettext("It is your turn. Play by %(time)s.") % {"time": _time(seat.deadline)}
        return [*_forfeit_warning(seat), due]
    match notice.kind:
        case Kind.AWAITED:
            return [gettext("The match starts as soon as you open the table.")]
        case Kind.STARTED:
            return [gettext("The match has started, and the cards are dealt.")]
        case Kind.VOTE:
            return [gettext("It is cancelled only if everyone agrees. Until then, clocks run.")]
        case Kind.MISSED:
            missed = gettext("Your time ran out, so a turn was played for you.")
            return [missed, *_forfeit_warning(seat)]
        case Kind.FORFEITED if seat.left_because == "idle":
            return [
                gettext("You were replaced for being idle, and are placed below those who stayed.")
            ]
        case Kind.FORFEITED:
            return [gettext("You missed too many turns, and are placed below those who stayed.")]
    return _result(item, match, seat)


def action(item: Item) -> str:
    match = item.notice.match
    if item.notice.is_about_a_turn:
        return gettext("Play your turn")
    if match is None:
        return gettext("Open the site")
    if match.status == Status.FINISHED:
        return gettext("See the result")
    return gettext("Go to the table")


def _to_outsider(notice: Notice, match: Match) -> list[str]:
    if notice.kind == Kind.INVITED:
        return [gettext("The invitation stands until %(time)s.") % {"time": _time(match.due_at)}]
    if notice.kind == Kind.REMOVED and notice.sender:
        return [gettext("The host removed you before the start. No match was counted.")]
    if notice.kind == Kind.REMOVED:
        return [
            gettext("You can no longer play there, so the seat was freed. No match was counted.")
        ]
    return []


def _result(item: Item, match: Match, seat: Seat) -> list[str]:
    if item.position is None:
        return []
    seats = list(match.seats.select_related("user").order_by("number", "joined"))
    result = results.of_match(match, seats, item.position, seat.number)
    told = [f"{result['headline']}.", *result["reasons"]]
    if seat.place and seat.place > 1 and not match.void:
        placed = gettext("You finished in place %(place)s of %(players)s.")
        told.append(placed % {"place": seat.place, "players": match.size})
    return [*told, *(f"{change}." for change in _rating_change(item.notice, match))]


def _rating_change(notice: Notice, match: Match) -> list[str]:
    if match.void or not hasattr(match, "result"):
        return []
    words = gettext("Your rating: %(rating)s (%(gain)s)")
    own = (each for each in match.result.changes.all() if each.user_id == notice.user_id)
    return [words % {"rating": each.after, "gain": f"{each.gain:+}"} for each in own]


def _daily_rank(notice: Notice) -> str:
    """Read afresh, since the staff may strike someone later."""
    day = date.fromisoformat(notice.details["day"])
    scored = Entrant.objects.filter(day=day, percent__isnull=False)
    values = {"date": date_format(day, "MONTH_DAY_FORMAT")}
    own = scored.filter(user=notice.user_id).values_list("percent", flat=True).first()
    if own is None:
        return gettext("The daily deals of %(date)s are over") % values
    return gettext("The daily deals of %(date)s: place %(rank)s of %(all)s, with %(percent)s") % {
        **values,
        "rank": 1 + scored.filter(percent__gt=own).count(),
        "all": scored.count(),
        "percent": figures.percent(own),
    }


def _forfeit_warning(seat: Seat) -> list[str]:
    last_chance = clocks.is_forfeit(seat.misses_in_a_row + 1, seat.misses + 1, correspondence=True)
    if last_chance and not seat.left:
        return [gettext("If you miss another turn now, you forfeit the match.")]
    return []


def _time(moment: datetime | None) -> str:
    # Translators: how a deadline is written in mail, in the letters of Django's date filter.
    return date_format(timezone.localtime(moment), gettext("l j F, H:i (T)"))
