import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0023_work_in_steps"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="stays_private",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="offer",
            name="bots",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="withheld",
            field=models.CharField(
                blank=True,
                choices=[("unopposed", "Unopposed"), ("season", "Season"), ("limit", "Limit")],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="result",
            name="early_leavers",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="result",
            name="rule",
            field=models.PositiveSmallIntegerField(default=2),
        ),
        migrations.AddField(
            model_name="review",
            name="asked_by_player",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="standing",
            name="established",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="standing",
            name="limited_gain",
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name="standing",
            name="played",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="standing",
            name="played_with_established",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="standing",
            name="sponsor",
            field=models.BigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="ticket",
            name="bots",
            field=models.BooleanField(default=True),
        ),
        migrations.CreateModel(
            name="Conduct",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="conduct",
                        serialize=False,
                        to="games.match",
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("number", models.PositiveIntegerField()),
                ("seats", models.JSONField()),
                ("weighed", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["game", "number"], name="conduct_in_order"),
                    models.Index(
                        condition=models.Q(("weighed", False)), fields=["number"], name="to_weigh"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Refund",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("matches", models.PositiveIntegerField(default=0)),
                ("rating", models.IntegerField()),
                ("number", models.PositiveIntegerField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Browser",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                (
                    "signed_in_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="browsers",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("digest", "user"), name="one_browser")
                ],
            },
        ),
        migrations.CreateModel(
            name="Finding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "sign",
                    models.CharField(
                        choices=[
                            ("soft_play", "Soft play"),
                            ("leaving", "Early leaving"),
                            ("throwing", "Thrown matches"),
                            ("same_device", "A shared browser"),
                        ],
                        max_length=12,
                        verbose_name="sign",
                    ),
                ),
                ("game", models.CharField(blank=True, max_length=20)),
                ("strength", models.FloatField()),
                ("figures", models.JSONField()),
                ("moves", models.JSONField()),
                (
                    "updated_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="updated"),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("open", "Not handled yet"),
                            ("dismissed", "Dismissed"),
                            ("warned", "Player warned"),
                            ("barred", "Barred from rated play"),
                            ("voided", "Rated matches voided"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="outcome",
                    ),
                ),
                ("handled_at", models.DateTimeField(blank=True, null=True, verbose_name="handled")),
                (
                    "gainer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="gains",
                    ),
                ),
                (
                    "handled_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="handled by",
                    ),
                ),
                (
                    "helper",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="helps",
                    ),
                ),
            ],
            options={
                "verbose_name": "finding",
                "verbose_name_plural": "fair play",
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("outcome", "open")),
                        fields=("helper", "gainer", "sign", "game"),
                        name="one_open_finding",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Vouch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("after", models.PositiveIntegerField()),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="vouches",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "vouches",
                "constraints": [
                    models.UniqueConstraint(fields=("user", "game"), name="vouched_once")
                ],
            },
        ),
    ]
