from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games import features
from games.ladders import rebuild
from games.matches.models import Match
from games.matches.verify import Verdict, verify


class Command(BaseCommand):
    help = "Replays every stored log against the cached state, the results and the ratings."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--repair", action="store_true", help="rebuild from the log whatever differs from it"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        repair = options["repair"]
        matches = list(Match.objects.order_by("created_at").values_list("pk", "rated"))
        faults, results_are_sound = 0, True
        # A repair always shows its progress; a check, which cron may run, only on a terminal.
        hidden = True if options["verbosity"] == 0 else False if repair else None
        for match_id, rated in tqdm(matches, unit="match", disable=hidden):
            verdict = verify(match_id, repair=repair)
            faults += self._report(f"match {match_id}", verdict)
            results_are_sound &= not (rated and verdict.faults)
        if results_are_sound:
            faults += self._say("ratings", self._rating_faults(repair))
        else:
            self._say("ratings", ["not checked, because a rated match is at fault"])
        for check in features.collect("verify", "CHECKS"):
            faults += sum(self._report(subject, verdict) for subject, verdict in check(repair))
        if faults:
            advice = "The log is never rewritten: restore a backup." if repair else "Try --repair."
            raise CommandError(f"Differences: {faults}. {advice}")
        self.stdout.write(f"Matches checked: {len(matches)}. Everything agrees with the log.")

    def _rating_faults(self, repair: bool) -> list[str]:
        differences = rebuild.differences()
        if not (repair and differences):
            return differences
        rebuild.rebuild()
        remaining = rebuild.differences()
        self._say("ratings: repaired", [each for each in differences if each not in remaining])
        return remaining

    def _report(self, subject: str, verdict: Verdict) -> int:
        self._say(f"{subject}: repaired", verdict.repairs)
        return self._say(subject, verdict.faults)

    def _say(self, subject: str, findings: list[str]) -> int:
        for finding in findings:
            with tqdm.external_write_mode():
                self.stdout.write(f"{subject}: {finding}")
        return len(findings)
