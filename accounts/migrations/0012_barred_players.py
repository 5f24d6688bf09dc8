from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_merged_guests"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="is_barred",
            field=models.BooleanField(
                default=False, editable=False, verbose_name="barred from rated play"
            ),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(
                condition=models.Q(
                    ("is_active", False), ("is_bot", True), ("is_barred", True), _connector="OR"
                ),
                fields=["id"],
                name="user_off_the_ladders",
            ),
        ),
    ]
