"""Records that people upload to look at. They touch no match and no rating."""

import gzip
import json
from datetime import datetime
from typing import NamedTuple

from accounts.models import User
from games.matches import visibility
from games.matches.record import record_of
from games.models.upload import Upload
from games.records.packing import Packed, pack
from games.records.replay import Replay
from games.rules.errors import RefusalError, quoted
from games.rules.events import Json
from games.rules.phrase import Phrase, gettext_noop


def keep(replay: Replay, user: User | None) -> Upload:
    return keep_packed(pack(replay), user)


def keep_packed(packed: Packed, user: User | None) -> Upload:
    return Upload.objects.create(user=user, players=packed.players, packed=packed.data)


def record_in(upload: Upload) -> Json:
    record: Json = json.loads(gzip.decompress(upload.packed))
    return record | {"players": upload.players}


class Likeness(NamedTuple):
    """How an upload stands to the match whose id it carries."""

    words: Phrase
    match_id: str | None = None  # if the two could be compared
    differs: bool = False


def likeness(record: Json, viewer_id: int | None) -> Likeness | None:
    """Only a record that the viewer could download is compared, or this would test guesses."""
    if "id" not in record:
        return None
    try:
        ours = record_of(visibility.read(record["id"], viewer_id))
    except RefusalError:
        template = gettext_noop(
            "This record claims to be match %(id)s. This site has no record of such a match to"
            " compare it with."
        )
        return Likeness(Phrase(template, id=record["id"]))
    if difference := _difference(record, ours):
        template = gettext_noop("This is not match %(id)s as this site has it: %(difference)s.")
    elif len(record["events"]) < len(ours["events"]):
        template = gettext_noop("This is the beginning of match %(id)s of this site.")
    else:
        template = gettext_noop(
            "This is match %(id)s of this site: the same players, deals and moves."
        )
    words = Phrase(template, id=ours["id"], difference=difference)
    return Likeness(words, ours["id"], differs=difference is not None)


def _difference(theirs: Json, ours: Json) -> Phrase | None:
    for key in ("game", "rules", "options", "players", "shuffle"):
        if key in theirs and theirs[key] != ours.get(key):
            return Phrase(gettext_noop("it differs in %(field)s"), field=quoted(key))
    # An upload keeps no times.
    logged = (
        {key: value for key, value in event.items() if key != "at"} for event in ours["events"]
    )
    for event in theirs["events"]:
        if event != next(logged, None):
            return Phrase(gettext_noop("it differs at event %(seq)s"), seq=event["seq"])
    return None


def forget_expired(now: datetime | None = None) -> int:
    deleted, _ = Upload.objects.expired(now).delete()
    return deleted
