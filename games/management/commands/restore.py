from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import DatabaseError

from accounts import keys
from accounts.models import SiteKey, User
from games.hosting import backups, own_backups, startup
from games.matches.models import Match


class Command(startup.StartingCommand):
    help = "Loads a backup into this site's database, be it SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="replace what the site holds, keeping a copy"
        )

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        _require_readable(file)
        startup.migrate()
        if User.objects.exists() and not replace:
            raise CommandError(f"This site has {_contents()}. Add --replace to replace them.")
        try:
            with backups.checked(file) as backup:
                if User.objects.exists():
                    self._keep_what_is_here()
                backups.restore(backup)
        except (backups.BackupError, DatabaseError, OSError) as error:
            raise CommandError(f"Nothing was changed. {error}") from error
        call_command("migrate", verbosity=0)  # makes the permissions that an older backup lacks
        if User.objects.filter(is_guest=True).exists() and not SiteKey.objects.exists():
            self.stderr.write(
                "This backup is from before backups held the secret key. If it is another "
                f"machine's, copy that one's secret-key into {settings.DATA_DIR} (or set the same "
                "TAPETE_SECRET_KEY) and start the site anew, or its guests cannot come back."
            )
        keys.adopt()
        self.stdout.write(f"Restored {_contents()}.")

    def _keep_what_is_here(self) -> None:
        try:
            copy = own_backups.before_restore()
        except backups.BackupError as error:
            raise backups.BackupError(
                f"No copy could be kept of what the site holds now. {error}\n"
                "Mend that, or restore into an empty database."
            ) from error
        self.stdout.write(f"What the site held is kept in {copy}.")


def _require_readable(file: Path) -> None:
    """Checks the file first.

    SQLite would only say that it cannot open it, as if the backup were at fault.
    """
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
