"""Records that people upload to look at. They touch no match and no rating."""

import gzip
import json
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from accounts.models import User
from games.matches import visibility
from games.matches.models import Seat
from games.matches.record import record_of
from games.records import packing
from games.records.packing import Packed
from games.replays.models import Upload
from games.rules.errors import RefusalError, quoted
from games.rules.events import Json
from games.rules.phrase import Phrase, gettext_noop
from games.site.child_process import ChildProcess, NoAnswerError
from games.site.refusals import UnavailableError

T = TypeVar("T")

_child = ChildProcess(niceness=5, seconds=45)


def keep(packed: Packed, user: User | None) -> Upload:
    return Upload.objects.create(user=user, players=packed.players, packed=packed.data)


def record_in(upload: Upload) -> Json:
    record: Json = json.loads(gzip.decompress(upload.packed))
    return record | {"players": upload.players}


class Likeness(NamedTuple):
    """How an upload stands to the match whose id it carries."""

    words: Phrase
    match_id: str | None = None  # if the two could be compared
    tone: str = ""  # "success" or "error", where the comparison is conclusive


def likeness(record: Json, viewer_id: int | None) -> Likeness | None:
    """Only a record that the viewer could download is compared, or this would test guesses."""
    if "id" not in record:
        return None
    try:
        table = visibility.read(record["id"], viewer_id)
        ours = record_of(table)
    except RefusalError:
        template = gettext_noop(
            "This record claims to be match %(id)s. This site has no record of such a match to"
            " compare it with."
        )
        return Likeness(Phrase(template, id=record["id"]))
    renamed = [
        (seat, name)
        for seat, name in zip(table.seats, record["players"], strict=False)
        if name != seat.name
    ]
    difference, tone = _difference(record, ours), "success"
    if len(record["players"]) != len(table.seats) or _is_false_name(renamed):
        difference = difference or _differs_in("players")
    if difference:
        template = gettext_noop("This is not match %(id)s as this site has it: %(difference)s.")
        tone = "error"
    elif any(seat.user and not seat.user.deleted_at for seat, _ in renamed):
        template = gettext_noop(
            "This has the deals and moves of match %(id)s, but %(difference)s. A name may have"
            " changed: this site has %(names)s."
        )
        difference, tone = _differs_in("players"), ""
    elif len(record["events"]) < len(ours["events"]):
        template = gettext_noop("This is the beginning of match %(id)s of this site.")
    elif renamed:
        template = gettext_noop(
            "This is match %(id)s of this site: the same deals and moves. The name of a player who"
            " has deleted their account cannot be checked."
        )
    else:
        template = gettext_noop(
            "This is match %(id)s of this site: the same players, deals and moves."
        )
    words = Phrase(template, id=ours["id"], difference=difference, names=", ".join(ours["players"]))
    return Likeness(words, ours["id"], tone)


def _is_false_name(renamed: Sequence[tuple[Seat, str]]) -> bool:
    """Tells whether the record renames a bot, or seats another account that existed by then."""
    for seat, name in renamed:
        others = User.objects.named(name).filter(date_joined__lte=seat.match.ended_at)
        if seat.user is None or others.exclude(pk=seat.user.pk).exists():
            return True
    return False


def _differs_in(field: str) -> Phrase:
    return Phrase(gettext_noop("it differs in %(field)s"), field=quoted(field))


def _difference(theirs: Json, ours: Json) -> Phrase | None:
    for key in ("game", "rules", "options", "shuffle"):
        if key in theirs and theirs[key] != ours.get(key):
            return _differs_in(key)
    # An upload keeps no times.
    logged = (
        {key: value for key, value in event.items() if key != "at"} for event in ours["events"]
    )
    for event in theirs["events"]:
        if event != next(logged, None):
            return Phrase(gettext_noop("it differs at event %(seq)s"), seq=event["seq"])
    return None


def forget_expired() -> int:
    deleted, _ = Upload.objects.expired().delete()
    return deleted


def read_and_pack(source: bytes | str) -> packing.Packed | Phrase:
    return _ask(partial(packing.read_and_pack, source))


def unpack(upload: Upload) -> packing.Unpacked:
    return _unpack(bytes(upload.packed), len(upload.players))


@lru_cache(maxsize=2)
def _unpack(data: bytes, seats: int) -> packing.Unpacked:
    return _ask(partial(packing.unpack, data, seats))


def _ask(work: Callable[[], T]) -> T:
    try:
        return _child.ask(work)
    except NoAnswerError as error:
        raise UnavailableError(gettext_noop("the site is busy: try again in a moment")) from error
