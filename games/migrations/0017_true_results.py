import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_drops"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="described_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="club",
            name="named_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="ending",
            name="failures",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="entry",
            name="left_in",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="trophy",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="notice",
            name="announcement",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.announcement",
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="club",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.club",
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="news",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="notice",
            name="tournament",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.tournament",
            ),
        ),
        migrations.AddField(
            model_name="pairing",
            name="outcome",
            field=models.CharField(default="played", max_length=8),
        ),
        migrations.AddField(
            model_name="report",
            name="subject",
            field=models.CharField(
                choices=[
                    ("player", "A player"),
                    ("line", "A chat line"),
                    ("club", "A club's name or description"),
                    ("tournament", "A tournament's name"),
                    ("announcement", "An announcement"),
                ],
                default="player",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="last_round",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="named_by",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="ranking_version",
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.AlterField(
            model_name="announcement",
            name="act",
            field=models.CharField(
                choices=[
                    ("said", "Said"),
                    ("edited", "Edited"),
                    ("called", "Called"),
                    ("started", "Started"),
                    ("admitted", "Admitted"),
                    ("readmitted", "Readmitted"),
                    ("removed", "Removed"),
                    ("ended_table", "Ended Table"),
                    ("cancelled", "Cancelled"),
                    ("called_off", "Called Off"),
                    ("too_few", "Too Few"),
                    ("repeated", "Repeated"),
                    ("handed_over", "Handed Over"),
                ],
                default="said",
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("invitation", "Invited"),
                    ("declined", "Declined"),
                    ("removed", "Removed"),
                    ("awaited", "Awaited"),
                    ("started", "Started"),
                    ("vote", "Vote"),
                    ("missed", "Missed"),
                    ("turn", "Turn"),
                    ("reminder", "Reminder"),
                    ("ended", "Ended"),
                    ("forfeited", "Forfeited"),
                    ("voided", "Voided"),
                    ("staff", "Staff"),
                    ("check_in", "Check In"),
                    ("tournament", "Tournament"),
                    ("club", "Club"),
                    ("daily", "Daily"),
                ],
                max_length=20,
            ),
        ),
    ]
