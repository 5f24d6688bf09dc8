from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0014_latest_public_matches")]

    # The boards that exist keep the replies that they have stored. Only new ones ignore suits.
    operations = [
        migrations.AddField(
            model_name="board",
            name="replies_by_suit",
            field=models.BooleanField(default=True, editable=False),
        ),
        migrations.AlterField(
            model_name="board",
            name="replies_by_suit",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
