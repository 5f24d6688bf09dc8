"""Sharing a position of a finished match, and asking a friend what they would play there."""

from accounts.models import Block, User
from games.coach import reviews
from games.coach.models import Review
from games.matches import log, store, visibility
from games.matches.exercise import Exercise
from games.matches.table import Table
from games.rules.errors import MalformedError
from games.rules.events import Json, bare
from games.rules.phrase import gettext_noop
from games.sharing.models import LONGEST_CAPTION, SharedPosition
from games.site import limits
from games.site.refusals import ConflictError, ForbiddenError, NotFoundError
from games.site.text import one_line


def share(
    table: Table, author: User, seq: int, caption: str, *, asks: bool, shows_coach: bool
) -> SharedPosition:
    if not visibility.shows_secret(table.match):
        raise ConflictError(gettext_noop("only a finished match has positions to share"))
    if not 1 <= seq <= table.match.seq:
        raise MalformedError(gettext_noop("that seq is beyond the last event"))
    caption = one_line(caption, LONGEST_CAPTION)
    limits.spend("position", author)
    seat = _question(table, seq)[0].seat if asks else None
    if shows_coach:
        if seat is None or table.seats[seat].user != author:
            raise ForbiddenError(
                gettext_noop("you can share the coach's view only of your own move")
            )
        reviews.ask_for_review(table, author)
    return author.shared_positions.create(
        match=table.match, seq=seq, caption=caption, asks=asks, shows_coach=shows_coach
    )


def find(position_id: str, viewer: User | None) -> SharedPosition:
    """Finds one whose match the viewer may see, by an author whom they would hear."""
    shown = SharedPosition.objects.filter(
        pk__in=store.well_formed([position_id]), author__is_active=True
    )
    if viewer:
        shown = shown.exclude(author__in=Block.objects.kept_apart_from(viewer))
    if not (shared := shown.select_related("author").first()):
        raise NotFoundError(gettext_noop("there is nothing at this address"))
    shared.match = visibility.read(shared.match_id, viewer.pk if viewer else None).match
    return shared


def question_of(shared: SharedPosition) -> Json:
    """Gives one seat's table, the move that it made, and any verdict that its player shares."""
    table = store.read(shared.match_id)
    exercise, made = _question(table, shared.seq)
    seat = table.seats[exercise.seat]
    shares = shared.shows_coach and seat.user_id == shared.author_id
    report = reviews.report_of(Review.objects.filter(seat=seat).first() if shares else None)
    judged = next(
        (each for each in report.get("decisions", []) if each["seq"] == shared.seq + 1), None
    )
    return exercise.shown() | {
        "players": [each.local_name for each in table.seats],
        "made": exercise.position.read_move(made),
        "coach": judged and {name: judged.get(name) for name in ("best_move", "mistake", "reason")},
    }


def _question(table: Table, seq: int) -> tuple[Exercise, Json]:
    match = table.match
    no_choice = ConflictError(
        gettext_noop("nobody has a choice to make here: step to another move")
    )
    if match.rules.pure_chance:
        raise no_choice
    *before, made = log.events_of(match, limit=seq + 1)
    if seq >= match.seq or made["type"] not in match.rules.moves:
        raise no_choice
    opening = (bare(event) for event in before if table.position.is_driving(event["type"]))
    exercise = Exercise(
        match.rules, match.size, match.house_rules, seat=made["seat"], opening=opening
    )
    if len(exercise.position.legal(exercise.seat)) < 2:
        raise no_choice
    return exercise, made
