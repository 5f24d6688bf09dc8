"""What was rated, begun or queued for before the rules on fair play keeps the terms that it had."""

from typing import Any

from django.db import migrations
from django.db.models import F


def keep_old_terms(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("games", model).objects.using(schema_editor.connection.alias)

    rows("Result").update(rule=1)
    rows("Match").filter(rated=True, private=True).update(stays_private=True)
    rows("Ticket").update(bots=False)
    rows("Standing").update(played=F("matches"))
    rows("Standing").filter(matches__gte=5).update(established=True)
    rows("Standing").filter(ladder__season="").update(played_with_established=F("matches"))


class Migration(migrations.Migration):
    dependencies = [("games", "0024_fair_play")]

    operations = [migrations.RunPython(keep_old_terms, migrations.RunPython.noop)]
