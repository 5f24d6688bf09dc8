from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_squashed_0018"),
    ]

    operations = [
        migrations.AddField(
            model_name="pulse",
            name="rests_until",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
