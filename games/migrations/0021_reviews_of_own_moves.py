"""Release 1.0 also judged the moves that a practice match had copied, which nobody chose."""

from typing import Any

from django.db import migrations


def drop_copied_moves(apps: Any, schema_editor: Any) -> None:
    reviews = apps.get_model("games", "Review").objects.using(schema_editor.connection.alias)
    for review in reviews.filter(seat__match__practice=True).select_related("seat__match"):
        match = review.seat.match
        copied = match.events.filter(at__lte=match.started_at).count()
        kept = [each for each in review.findings if each["kind"] != "move" or each["seq"] > copied]
        if dropped := len(review.findings) - len(kept):
            review.findings, review.done, review.total = kept, len(kept), review.total - dropped
            review.save()


class Migration(migrations.Migration):
    dependencies = [("games", "0020_sections")]

    operations = [migrations.RunPython(drop_copied_moves, migrations.RunPython.noop)]
