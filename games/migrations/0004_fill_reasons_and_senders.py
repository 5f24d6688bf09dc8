from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import OuterRef, Subquery


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("games", model).objects.using(schema_editor.connection.alias)

    for seat in rows("Seat").filter(left=True).iterator():
        leaves = rows("LoggedEvent").filter(match=seat.match_id, turn=None, data__type="leave")
        for leave in leaves.values_list("data", flat=True):
            if leave["seat"] == seat.number:
                rows("Seat").filter(pk=seat.pk).update(left_because=leave.get("reason", ""))

    invitation = rows("Invitation").filter(match=OuterRef("match"), guest=OuterRef("user"))
    invited = rows("Notice").filter(kind="invited")
    invited.update(kind="invitation", sender=Subquery(invitation.values("sender")))


class Migration(migrations.Migration):
    dependencies = [("games", "0003_endings_and_notices")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
