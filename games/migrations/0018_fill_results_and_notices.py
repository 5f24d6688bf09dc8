"""Fills the columns of the migration before, from what release 2.0 stored elsewhere."""

from collections.abc import Callable
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, OuterRef, Subquery
from django.utils import timezone

Rows = Callable[[str], Any]


def fill_tournaments(rows: Rows) -> None:
    """One that has ended keeps its standings and trophies. The worker recounts the others."""
    tournaments, pairings, entries, clubs, members = (
        rows(name) for name in ("Tournament", "Pairing", "Entry", "Club", "Member")
    )
    tournaments.update(named_by=F("organiser"))
    tournaments.exclude(started_at=None).update(ranking_version=1)
    tournaments.filter(status="playing").update(due_at=timezone.now())
    pairings.filter(over=True, match__status="cancelled").update(outcome="ended")
    pairings.filter(over=True, match__result__voided_at__isnull=False).update(outcome="void")
    entries.filter(tournament__status="finished", rank__lte=3).update(trophy=True)
    owner = members.filter(club=OuterRef("pk"), role="owner").values("user")
    clubs.update(named_by=Subquery(owner), described_by=Subquery(owner))
    for entry in list(entries.filter(state="away", seed__isnull=False)):
        sat = pairings.filter(tournament=entry.tournament_id).values_list("round", "players")
        entry.left_in = max((n for n, players in sat if entry.user_id in players), default=0)
        entry.save()


def fill_reports(rows: Rows) -> None:
    reports = rows("Report")
    quoting = reports.exclude(quote="")  # which tells even after the text has been removed
    quoting.filter(match=None).update(subject="announcement")
    quoting.exclude(match=None).update(subject="line")
    reports.exclude(club=None).update(subject="club")
    reports.exclude(tournament=None).update(subject="tournament")
    said = rows("Announcement").filter(pk=OuterRef("announcement"))
    reports.exclude(announcement=None).update(
        club=Subquery(said.values("club")), tournament=Subquery(said.values("tournament"))
    )


def fill_notices(rows: Rows) -> None:
    notices = rows("Notice")
    texts = set(rows("Announcement").values_list("pk", flat=True))
    for notice in list(notices.filter(kind__in=["check_in", "tournament", "club"])):
        old = notice.details
        notice.news = old["news"]
        notice.details = {key: old[key] for key in ("round", "table") if key in old}
        if notice.news in ("new_tournament", "repeated"):  # they are about where they lead
            notice.kind, notice.tournament_id = "tournament", old["url"].split("/")[-2]
        elif notice.kind == "club":
            notice.club_id = old["place"]
        else:
            notice.tournament_id = old["place"]
        if notice.news != "said":
            notice.save()
        elif old["announcement"] in texts:
            notice.announcement_id = old["announcement"]
            notice.save()
        else:
            notice.delete()


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(model: str) -> Any:
        # A backup is migrated as a second database.
        return apps.get_model("games", model).objects.using(schema_editor.connection.alias)

    fill_tournaments(rows)
    fill_reports(rows)
    fill_notices(rows)


class Migration(migrations.Migration):
    dependencies = [("games", "0017_true_results")]

    operations = [migrations.RunPython(fill)]
