"""Records that people upload to look at. They touch no match and no rating."""

import gzip
import json
from datetime import datetime

from accounts.models import User
from games.models.upload import Upload
from games.records.playing import Replay
from games.records.writing import as_line, record_json
from games.rules.events import Json


def keep(replay: Replay, user: User | None) -> Upload:
    """Stores the log that the rules gave, so that nothing unchecked is ever served again."""
    given = replay.record
    record = record_json(given.game, [], replay.log, replay.progress.position, given.proof)
    packed = gzip.compress(as_line(record).encode(), compresslevel=6)
    return Upload.objects.create(user=user, players=given.players, packed=packed)


def record_in(upload: Upload) -> Json:
    record: Json = json.loads(gzip.decompress(upload.packed))
    return record | {"players": upload.players}


def forget_expired(now: datetime | None = None) -> int:
    deleted, _ = Upload.objects.expired(now).delete()
    return deleted
