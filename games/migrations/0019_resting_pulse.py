from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0018_fill_results_and_notices"),
    ]

    operations = [
        migrations.AddField(
            model_name="pulse",
            name="rests_until",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
