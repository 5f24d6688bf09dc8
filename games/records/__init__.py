"""Records: matches as files. Pure, so that reading one needs no site and no database.

Start at `replay`. Whatever a file holds, the outcome is a `Replay` or a `RecordError`.
"""

from games.records.errors import RecordError
from games.records.replay import replay_file, replay_lines, replay_text

__all__ = ["RecordError", "replay_file", "replay_lines", "replay_text"]
