from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from games.hosting import backups


class Command(BaseCommand):
    help = "Writes the whole site to one new file. The site can go on running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        try:
            if file.exists():
                raise CommandError(f"{file} exists already. Give a new name.")
            if not file.parent.is_dir():
                raise CommandError(f"There is no folder {file.parent}.")
            backups.back_up(file)
        except PermissionError as error:
            raise CommandError(
                f"No backup was made. The site's user may not write in {file.absolute().parent}."
            ) from error
        except (backups.BackupError, DatabaseError, OSError) as error:
            raise CommandError(f"No backup was made. {error}") from error
        self.stdout.write(f"Backed up to {file} ({file.stat().st_size:,} bytes).")
