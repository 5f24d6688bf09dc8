from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from accounts.models import User
from games.hosting import backups, startup
from games.models.match import Match


class Command(BaseCommand):
    help = "Loads a backup into this site's database, be it SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="discard all that the site holds now"
        )

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        _require_readable(file)
        startup.migrate()
        if User.objects.exists() and not replace:
            raise CommandError(f"This site has {_contents()}. Add --replace to discard them.")
        try:
            backups.restore(file)
        except (backups.BackupError, DatabaseError, OSError) as error:
            raise CommandError(f"Nothing was changed. {error}") from error
        call_command("migrate", verbosity=0)  # makes the permissions that an older backup lacks
        self.stdout.write(f"Restored {_contents()}.")


def _require_readable(file: Path) -> None:
    """SQLite would only say that it cannot open it, as if the backup were at fault."""
    try:
        file.open("rb").close()
    except PermissionError as error:
        raise CommandError(
            f"The site's user may not read {file}. Check its owner, and its folder's."
        ) from error
    except OSError as error:
        raise CommandError(f"There is no file {file}.") from error


def _contents() -> str:
    return f"{User.objects.count():,} account(s) and {Match.objects.count():,} match(es)"
