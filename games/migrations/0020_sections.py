from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0019_resting_pulse"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="rung",
            name="one_rung",
        ),
        migrations.RemoveIndex(
            model_name="standing",
            name="by_rank",
        ),
        migrations.RemoveIndex(
            model_name="standing",
            name="by_last_played",
        ),
        migrations.RenameField(
            model_name="rung",
            old_name="shelf",
            new_name="section",
        ),
        migrations.RenameField(
            model_name="standing",
            old_name="shelf",
            new_name="section",
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["ladder", "section", "-score", "-matches", "user"], name="by_rank"
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(fields=["ladder", "section", "last_played"], name="by_last_played"),
        ),
        migrations.AddConstraint(
            model_name="rung",
            constraint=models.UniqueConstraint(
                fields=("ladder", "section", "score"), name="one_rung"
            ),
        ),
    ]
