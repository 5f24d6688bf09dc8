import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.records import replay_file, replay_lines, report
from games.records.errors import RecordError
from games.records.replay import Replay


class Command(BaseCommand):
    help = "Plays records through the rules, and checks their shuffle proofs. Needs no database."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "files", nargs="+", type=Path, metavar="FILE", help="one record, or several if .jsonl"
        )
        parser.add_argument(
            "--json", action="store_true", help="print each last position as a line of JSON"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        show = self._print_json if options["json"] else self._print_story
        records = failures = 0
        for path in options["files"]:
            for outcome in _outcomes(path):
                show(path, outcome)
                for warning in outcome.warnings if isinstance(outcome, Replay) else ():
                    self.stderr.write(f"{path}: warning: {warning}", self.style.WARNING)
                records += 1
                failures += isinstance(outcome, RecordError)
        if failures:
            raise CommandError(f"{failures} of {records} records could not be replayed")

    def _print_json(self, path: Path, outcome: Replay | RecordError) -> None:
        if isinstance(outcome, RecordError):
            answer = {"error": {"event": outcome.event, "message": str(outcome)}}
        else:
            answer = report.summary(outcome)
        self.stdout.write(json.dumps(answer))

    def _print_story(self, path: Path, outcome: Replay | RecordError) -> None:
        if isinstance(outcome, RecordError):
            self.stderr.write(f"{path}: {outcome}")
            return
        story = "\n".join([f"== {path}", *map(str, report.story(outcome)), "\n"])
        # Output redirected on Windows has a legacy encoding, which lacks most alphabets.
        encoding = getattr(self.stdout, "encoding", None) or "utf-8"
        self.stdout.write(story.encode(encoding, "backslashreplace").decode(encoding))


def _outcomes(path: Path) -> Iterator[Replay | RecordError]:
    try:
        with path.open("rb") as file:
            if path.suffix.lower() == ".jsonl":
                yield from replay_lines(file)
            else:
                yield replay_file(file)
    except RecordError as error:
        yield error
    except OSError as error:
        yield RecordError("the file cannot be read: %(reason)s", reason=error.strerror)
