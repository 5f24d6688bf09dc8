"""Brings the catalogues up to date with the source, and compiles them."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.core.management.commands import makemessages

DOMAINS = ("django", "djangojs")
WITHOUT_MESSAGES = ["benchmarks", "dist", "docs", "examples", "node_modules", "tests"]
NOT_EXTRACTED = "accounts/locale"  # rewords allauth, whose source is not ours


class Extraction(makemessages.Command):
    # A guessed translation is more often wrong than right, and sorting keeps the diffs small.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]
    msgattrib_options = [*makemessages.Command.msgattrib_options, "--sort-by-file"]

    def write_po_file(self, potfile: str, locale: str) -> None:
        super().write_po_file(potfile, locale)
        path = Path(potfile).parent / locale / "LC_MESSAGES" / f"{self.domain}.po"
        lines = path.read_text("utf-8").splitlines(keepends=True)
        undated = (line for line in lines if not line.startswith('"POT-Creation-Date:'))
        path.write_text("".join(undated), "utf-8")


class Command(BaseCommand):
    help = "Updates and compiles the translations. Needs gettext and a checkout of the source."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if Path("config/locale").resolve() != Path(settings.LOCALE_PATHS[0]).resolve():
            raise CommandError("Run this in the root folder of the source.")
        languages = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
        for domain in DOMAINS:
            call_command(
                Extraction(),
                domain=domain,
                locale=languages,
                ignore_patterns=[*WITHOUT_MESSAGES, NOT_EXTRACTED],
                add_location="file",
                no_obsolete=True,
                no_wrap=True,
                verbosity=0,
            )
        call_command(
            "compilemessages",
            ignore_patterns=[".*", *WITHOUT_MESSAGES],
            verbosity=0,
        )
