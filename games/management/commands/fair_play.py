import json
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from games.fair_play import findings
from games.fair_play.models import Finding
from games.fair_play.words import sentence_of


class Command(BaseCommand):
    help = "Lists the findings on fair play that wait for the staff, strongest first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print them as a JSON list")

    def handle(self, *args: Any, **options: Any) -> None:
        for step in (findings.read_matches, findings.weigh_players):  # what the worker has not yet
            while step():
                pass
        waiting = Finding.objects.open().select_related("helper", "gainer")
        rows = [
            {
                "sign": each.sign,
                "players": [each.helper.username, each.gainer.username],
                "matches": [shown["match"] for shown in each.moves],
                "evidence": sentence_of(each),
            }
            for each in waiting.order_by("-strength", "pk")
        ]
        if options["json"]:
            self.stdout.write(json.dumps(rows, ensure_ascii=False, indent=2))
        else:
            lines = [f"{row['sign']}: {row['evidence']}" for row in rows]
            self.stdout.write("\n".join(lines) or "No finding waits for the staff.")
