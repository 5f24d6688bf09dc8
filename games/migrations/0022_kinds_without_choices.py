from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0021_reviews_of_own_moves"),
    ]

    operations = [
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(max_length=20),
        ),
    ]
