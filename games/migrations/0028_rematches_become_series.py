from typing import Any

from django.db import migrations


def chain_rematches(apps: Any, schema_editor: Any) -> None:
    """Each match named its rematch, so a chain of them is a series."""
    database = schema_editor.connection.alias
    matches = apps.get_model("games", "Match").objects.using(database)
    all_series = apps.get_model("games", "Series").objects.using(database)
    following = dict(matches.exclude(rematch=None).values_list("pk", "rematch"))
    for match_id in sorted(following.keys() - following.values()):
        series, order = all_series.create(), 0
        while match_id:
            matches.filter(pk=match_id).update(series=series, series_order=order)
            match_id, order = following.get(match_id), order + 1


class Migration(migrations.Migration):
    dependencies = [("games", "0027_series_and_one_room")]

    operations = [migrations.RunPython(chain_rematches)]
