"""Makes a new site's tables at once. Older sites take the migrations that this one replaces."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import accounts.models
import games.daily.models
import games.hosting.models
import games.matches.models
import games.notifications.models


class Migration(migrations.Migration):
    replaces = [
        ("games", "0001_initial"),
        ("games", "0002_who_heard_a_chat_line"),
        ("games", "0003_endings_and_notices"),
        ("games", "0004_fill_reasons_and_senders"),
        ("games", "0005_rule_sets"),
        ("games", "0006_presence_and_one_pool"),
        ("games", "0007_daily_deals"),
        ("games", "0008_tournaments_and_clubs"),
        ("games", "0009_plans_and_notes"),
        ("games", "0010_voids_to_count"),
        ("games", "0011_push_and_clocks"),
        ("games", "0012_site_pages"),
        ("games", "0013_names_in_the_admin"),
        ("games", "0014_latest_public_matches"),
        ("games", "0015_replies_by_power"),
        ("games", "0016_drops"),
        ("games", "0017_true_results"),
        ("games", "0018_fill_results_and_notices"),
        ("games", "0019_resting_pulse"),
        ("games", "0020_sections"),
        ("games", "0021_reviews_of_own_moves"),
        ("games", "0022_kinds_without_choices"),
        ("games", "0023_work_in_steps"),
        ("games", "0024_fair_play"),
        ("games", "0025_ratings_of_their_time"),
        ("games", "0026_coach_and_puzzles"),
        ("games", "0027_series_and_one_room"),
        ("games", "0028_rematches_become_series"),
        ("games", "0029_no_rematch_column"),
        ("games", "0030_comebacks"),
    ]

    initial = True

    dependencies = [
        ("accounts", "0003_push_and_clocks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
        # These go first because each of their steps would otherwise rebuild all of our models.
        ("mfa", "0003_authenticator_type_uniq"),
        ("socialaccount", "0006_alter_socialaccount_extra_data"),
    ]

    operations = [
        migrations.CreateModel(
            name="Lock",
            fields=[
                ("name", models.CharField(max_length=40, primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="Outage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("began", models.DateTimeField()),
                ("ended", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Pulse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("rests_until", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Ladder",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("season", models.CharField(blank=True, max_length=7)),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                ("voids", models.PositiveIntegerField(default=0)),
                ("voids_counted", models.PositiveIntegerField(default=0)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "season"), name="one_ladder")
                ],
            },
        ),
        migrations.CreateModel(
            name="Mute",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "by",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mutes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "muted",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("by", "muted"), name="mute_once")],
            },
        ),
        migrations.CreateModel(
            name="Rung",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("score", models.IntegerField()),
                ("players", models.IntegerField()),
                (
                    "ladder",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rungs",
                        to="games.ladder",
                    ),
                ),
                (
                    "section",
                    models.CharField(
                        choices=[
                            ("ranked", "Ranked"),
                            ("provisional", "Provisional"),
                            ("hidden", "Hidden"),
                        ],
                        max_length=12,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("ladder", "section", "score"), name="one_rung")
                ],
            },
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("score", models.IntegerField(default=0)),
                ("mu", models.FloatField()),
                ("sigma", models.FloatField()),
                ("matches", models.PositiveIntegerField(default=0)),
                ("wins", models.PositiveIntegerField(default=0)),
                ("draws", models.PositiveIntegerField(default=0)),
                ("points", models.PositiveBigIntegerField(default=0)),
                ("streak", models.PositiveIntegerField(default=0)),
                ("best_streak", models.PositiveIntegerField(default=0)),
                ("form", models.JSONField(default=list)),
                ("last_played", models.DateTimeField()),
                (
                    "ladder",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to="games.ladder",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="standings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "section",
                    models.CharField(
                        choices=[
                            ("ranked", "Ranked"),
                            ("provisional", "Provisional"),
                            ("hidden", "Hidden"),
                        ],
                        default="hidden",
                        max_length=12,
                    ),
                ),
                ("established", models.BooleanField(default=False)),
                ("limited_gain", models.FloatField(default=0)),
                ("played", models.PositiveIntegerField(default=0)),
                ("played_with_established", models.PositiveIntegerField(default=0)),
                ("sponsor", models.BigIntegerField(blank=True, null=True)),
            ],
            options={
                "indexes": [
                    models.Index(
                        fields=["ladder", "section", "-score", "-matches", "user"], name="by_rank"
                    ),
                    models.Index(
                        fields=["ladder", "section", "last_played"], name="by_last_played"
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("ladder", "user"), name="one_standing")
                ],
            },
        ),
        migrations.CreateModel(
            name="Trophy",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveSmallIntegerField()),
                (
                    "ladder",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="trophies",
                        to="games.ladder",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="trophies",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "trophies",
                "constraints": [
                    models.UniqueConstraint(fields=("ladder", "place"), name="awarded_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.matches.models.new_match_id,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("players", models.JSONField()),
                ("packed", models.BinaryField()),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uploads",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Vacation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("began", models.DateTimeField()),
                ("ends", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="vacations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="presence",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("seen_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Day",
            fields=[
                ("date", models.DateField(primary_key=True, serialize=False)),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                ("house_due", models.BooleanField(default=False)),
                ("stale", models.BooleanField(default=False)),
                ("scored_to", models.BigIntegerField(blank=True, null=True)),
                ("scored_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Reply",
            fields=[
                ("position", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("move", models.JSONField()),
                ("made_by", models.PositiveSmallIntegerField(db_default=1)),
            ],
            options={
                "verbose_name_plural": "replies",
            },
        ),
        migrations.CreateModel(
            name="Board",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "secret",
                    models.CharField(
                        default=games.matches.models.new_secret, editable=False, max_length=64
                    ),
                ),
                ("rules_version", models.PositiveSmallIntegerField(default=1)),
                ("tally", models.JSONField(default=games.daily.models.empty_tally)),
                (
                    "day",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="boards",
                        to="games.day",
                    ),
                ),
                ("replies_by_suit", models.BooleanField(default=False, editable=False)),
            ],
            options={
                "ordering": ["day", "number"],
                "constraints": [
                    models.UniqueConstraint(fields=("day", "number"), name="board_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("bot", models.CharField(blank=True, max_length=10)),
                ("struck", models.BooleanField(default=False, verbose_name="Struck")),
                ("boards", models.PositiveSmallIntegerField(default=0, verbose_name="Boards")),
                ("percent", models.FloatField(blank=True, null=True, verbose_name="Percentage")),
                (
                    "day",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="games.day",
                        verbose_name="Day",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="daily_entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "daily entrant",
                "verbose_name_plural": "daily entrants",
                "indexes": [
                    models.Index(fields=["day", "-percent", "id"], name="entrant_rank"),
                    models.Index(fields=["day", "id"], name="entrant_batch"),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("user", "day"), name="entrant_once"),
                    models.UniqueConstraint(
                        condition=models.Q(("user", None)),
                        fields=("day", "bot"),
                        name="house_entrant_once",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="MonthlyStanding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("month", models.DateField()),
                ("points", models.FloatField()),
                ("days", models.PositiveSmallIntegerField()),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="daily_months",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["month", "-points", "id", "user"], name="month_rank")
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("user", "month"), name="month_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.matches.models.new_match_id,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="Name")),
                (
                    "description",
                    models.CharField(blank=True, max_length=500, verbose_name="Description"),
                ),
                (
                    "entry",
                    models.CharField(
                        choices=[
                            ("open", "Open to all"),
                            ("request", "By request"),
                            ("link", "Private, by link"),
                        ],
                        default="open",
                        max_length=8,
                        verbose_name="Who may join",
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=accounts.models.new_link_code, editable=False, max_length=32
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "described_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "named_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "club",
                "verbose_name_plural": "clubs",
            },
        ),
        migrations.CreateModel(
            name="RuleSet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20, verbose_name="Game")),
                ("name", models.CharField(max_length=40, verbose_name="Name")),
                ("options", models.JSONField(verbose_name="House rules")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rule_sets",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="Player",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rule_sets",
                        to="games.club",
                        verbose_name="club",
                    ),
                ),
            ],
            options={
                "verbose_name": "saved set of rules",
                "verbose_name_plural": "saved sets of rules",
                "ordering": ["game", "name"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("owner", "game", "name"), name="one_rule_set_a_name"
                    ),
                    models.UniqueConstraint(
                        fields=("club", "game", "name"), name="one_club_set_a_name"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("owner", None), ("club", None), _connector="XOR"),
                        name="rule_set_has_one_owner",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "role",
                    models.CharField(
                        choices=[
                            ("owner", "Owner"),
                            ("admin", "Admin"),
                            ("member", "Member"),
                            ("asking", "Asks to join"),
                            ("banned", "Banned"),
                        ],
                        max_length=8,
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "club",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="games.club",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("club", "user"), name="member_once"),
                    models.UniqueConstraint(
                        condition=models.Q(("role", "owner")),
                        fields=("club",),
                        name="one_owner_a_club",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Tournament",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.matches.models.new_match_id,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="Name")),
                ("private", models.BooleanField(default=False)),
                ("game", models.CharField(max_length=20, verbose_name="Game")),
                ("rules_version", models.PositiveSmallIntegerField(default=1)),
                ("house_rules", models.JSONField(blank=True, default=dict)),
                ("turn_seconds", models.PositiveIntegerField()),
                ("rated", models.BooleanField(default=False)),
                ("format", models.CharField(max_length=10, verbose_name="Format")),
                ("length", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("starts_at", models.DateTimeField(blank=True, null=True)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Waiting for players"),
                            ("playing", "In play"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="open",
                        max_length=10,
                    ),
                ),
                ("called", models.BooleanField(default=False)),
                ("rounds", models.PositiveSmallIntegerField(default=0)),
                ("usual_length", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("next_round_at", models.DateTimeField(blank=True, null=True)),
                ("due_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournaments",
                        to="games.club",
                    ),
                ),
                (
                    "organiser",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournaments",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="Organiser",
                    ),
                ),
                ("last_round", models.BooleanField(default=False)),
                (
                    "named_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("ranking_version", models.PositiveSmallIntegerField(default=2)),
                ("visits_asked", models.PositiveIntegerField(default=0)),
            ],
            options={
                "verbose_name": "tournament",
                "verbose_name_plural": "tournaments",
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("in", "In"),
                            ("away", "Away"),
                            ("asking", "Asking"),
                            ("removed", "Removed"),
                        ],
                        default="in",
                        max_length=8,
                    ),
                ),
                ("checked_in", models.BooleanField(default=False)),
                ("seed", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("rank", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("points", models.FloatField(default=0)),
                ("opposition", models.FloatField(default=0)),
                ("wins", models.PositiveSmallIntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="games.tournament",
                    ),
                ),
                ("left_in", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("trophy", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name_plural": "entries",
                "constraints": [
                    models.UniqueConstraint(fields=("tournament", "user"), name="enters_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Announcement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "act",
                    models.CharField(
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
                ("text", models.CharField(blank=True, max_length=500)),
                ("details", models.JSONField(blank=True, default=dict)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "about",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="announcements",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="announcements",
                        to="games.club",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="announcements",
                        to="games.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("tournament", None), ("club", None), _connector="XOR"),
                        name="announced_in_one_place",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="PushKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=games.notifications.models.new_private_key,
                        editable=False,
                        max_length=64,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SitePage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("about", "About"), ("privacy", "Privacy"), ("terms", "Terms")],
                        max_length=8,
                        verbose_name="page",
                    ),
                ),
                (
                    "language",
                    models.CharField(
                        choices=games.hosting.models.languages,
                        max_length=8,
                        verbose_name="language",
                    ),
                ),
                (
                    "text",
                    models.TextField(
                        help_text="Plain text. An empty line parts paragraphs, a line that begins with # is a heading, and web addresses become links.",
                        max_length=50000,
                        verbose_name="text",
                    ),
                ),
            ],
            options={
                "verbose_name": "page of the site",
                "verbose_name_plural": "About, Privacy and Terms",
                "constraints": [
                    models.UniqueConstraint(fields=("kind", "language"), name="site_page_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Drop",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "channel",
                    models.CharField(
                        choices=[("mail", "Mail"), ("push", "Push"), ("hook", "Hook")], max_length=4
                    ),
                ),
                ("reason", models.CharField(max_length=200)),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="drops",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="BulkNotice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("news", models.CharField(max_length=20)),
                ("details", models.JSONField(blank=True, default=dict)),
                ("by_mail", models.BooleanField()),
                ("readers", models.JSONField()),
                (
                    "announcement",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.announcement",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.club",
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.tournament",
                    ),
                ),
            ],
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
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.matches.models.new_match_id,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=60, verbose_name="name")),
                (
                    "named_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "series",
                "verbose_name_plural": "series",
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.matches.models.new_match_id,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("rules_version", models.PositiveSmallIntegerField(default=1)),
                ("size", models.PositiveSmallIntegerField()),
                ("house_rules", models.JSONField(blank=True, default=dict)),
                ("turn_seconds", models.PositiveIntegerField(blank=True, null=True)),
                ("private", models.BooleanField(default=False)),
                ("rated", models.BooleanField(default=False)),
                ("paired", models.BooleanField(default=False)),
                ("practice", models.BooleanField(default=False)),
                (
                    "secret",
                    models.CharField(
                        default=games.matches.models.new_secret, editable=False, max_length=64
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Waiting for players"),
                            ("playing", "In play"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                ("state", models.TextField(blank=True, editable=False)),
                ("seq", models.PositiveIntegerField(default=0)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("bot_due_at", models.DateTimeField(blank=True, null=True)),
                (
                    "turned_away",
                    models.ManyToManyField(
                        blank=True, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                ("sealed_until", models.DateTimeField(blank=True, null=True)),
                ("offer_after", models.DateTimeField(blank=True, null=True)),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="matches",
                        to="games.club",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="matches",
                        to="games.tournament",
                    ),
                ),
                ("tracker", models.BooleanField(default=False)),
                ("bank_seconds", models.PositiveIntegerField(blank=True, null=True)),
                ("night_pause", models.BooleanField(default=False)),
                ("stays_private", models.BooleanField(default=False)),
                ("paused_until", models.DateTimeField(blank=True, null=True)),
                ("series_order", models.PositiveIntegerField(default=0)),
                (
                    "series",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="matches",
                        to="games.series",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
                "indexes": [
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["due_at"],
                        name="match_due",
                    ),
                    models.Index(
                        condition=models.Q(("bot_due_at__isnull", False)),
                        fields=["bot_due_at"],
                        name="match_bot_due",
                    ),
                    models.Index(fields=["status", "-created_at"], name="match_newest"),
                    models.Index(fields=["status", "-ended_at"], name="match_latest_ended"),
                    models.Index(
                        condition=models.Q(("private", False)),
                        fields=["status", "-ended_at"],
                        name="match_latest_public",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("series__isnull", False)),
                        fields=("series", "series_order"),
                        name="one_match_a_place_in_a_series",
                    )
                ],
                "verbose_name": "match",
            },
        ),
        migrations.CreateModel(
            name="Offer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=games.matches.models.new_secret, editable=False, max_length=64
                    ),
                ),
                ("expires_at", models.DateTimeField()),
                (
                    "match",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="offers",
                        to="games.match",
                    ),
                ),
                ("bots", models.PositiveSmallIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="LoggedEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("at", models.DateTimeField()),
                ("data", models.JSONField()),
                ("turn", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="events",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("match", "seq"), name="one_event_a_seq")
                ],
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("declined", models.BooleanField(default=False)),
                (
                    "guest",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations_sent",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="games.match",
                    ),
                ),
                ("declined_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("match", "guest"), name="invite_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.CharField(max_length=300)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat_lines",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chat_lines",
                        to="games.match",
                    ),
                ),
                (
                    "present",
                    models.ManyToManyField(
                        blank=True, related_name="chat_lines_heard", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
                ("seq", models.PositiveIntegerField(default=0)),
                ("ripe_at", models.DateTimeField()),
                ("due_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("claimed", models.BooleanField(default=False)),
                ("attempts", models.PositiveIntegerField(default=0)),
                (
                    "match",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("details", models.JSONField(blank=True, default=dict)),
                ("read", models.BooleanField(default=False)),
                (
                    "sender",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "announcement",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.announcement",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.club",
                    ),
                ),
                ("news", models.CharField(blank=True, max_length=20)),
                (
                    "tournament",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.tournament",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("user", "match", "kind", "seq"), name="notice_once"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("bot", models.CharField(blank=True, max_length=10)),
                ("joined", models.PositiveIntegerField()),
                ("number", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("seed", models.CharField(blank=True, max_length=64)),
                ("seed_order", models.PositiveIntegerField(default=0)),
                ("left", models.BooleanField(default=False)),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("turn", models.PositiveIntegerField(blank=True, null=True)),
                ("waiting_since", models.DateTimeField(blank=True, null=True)),
                ("runs_from", models.DateTimeField(blank=True, null=True)),
                ("deadline", models.DateTimeField(blank=True, null=True)),
                ("misses", models.PositiveSmallIntegerField(default=0)),
                ("misses_in_a_row", models.PositiveSmallIntegerField(default=0)),
                ("orders", models.JSONField(blank=True, default=dict)),
                ("wants_cancel", models.BooleanField(default=False)),
                ("seen_seq", models.PositiveIntegerField(default=0)),
                ("watching_until", models.DateTimeField(blank=True, null=True)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("left_because", models.CharField(blank=True, max_length=10)),
                ("chat_read", models.PositiveBigIntegerField(default=0)),
                ("ordered_moves", models.JSONField(blank=True, default=list)),
                ("night_starts", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("night_zone", models.CharField(blank=True, max_length=64)),
                ("reserve", models.DurationField(blank=True, null=True)),
                ("companion", models.CharField(blank=True, max_length=40)),
                (
                    "keeper",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "named_after",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("wants_pause", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("runs_from__isnull", False)),
                        fields=["runs_from"],
                        name="seat_clock",
                    ),
                    models.Index(
                        condition=models.Q(("turn__isnull", False)),
                        fields=["user"],
                        name="seat_turn",
                    ),
                    models.Index(
                        condition=models.Q(("keeper__isnull", False)),
                        fields=["keeper"],
                        name="seat_keeper",
                    ),
                    models.Index(
                        condition=models.Q(("named_after__isnull", False)),
                        fields=["named_after"],
                        name="seat_named_after",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("match", "user"), name="one_seat_a_player"),
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("bot", ""), ("keeper", None), ("user__isnull", False)),
                            models.Q(("bot", ""), ("keeper__isnull", False), ("user", None)),
                            models.Q(
                                ("keeper", None),
                                ("user", None),
                                models.Q(("bot", ""), _negated=True),
                            ),
                            _connector="OR",
                        ),
                        name="seat_has_one_player",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[("working", "Working"), ("done", "Done"), ("failed", "Failed")],
                        default="working",
                        max_length=10,
                    ),
                ),
                ("findings", models.JSONField(blank=True, default=list)),
                ("done", models.PositiveIntegerField(default=0)),
                ("total", models.PositiveIntegerField(blank=True, null=True)),
                ("failures", models.PositiveSmallIntegerField(default=0)),
                ("worked_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "seat",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="review",
                        to="games.seat",
                    ),
                ),
                ("asked_by_player", models.BooleanField(default=True)),
                ("automatic", models.BooleanField(db_default=False)),
                ("made_by", models.PositiveSmallIntegerField(db_default=1)),
                ("summary", models.JSONField(blank=True, null=True)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("status", "working")),
                        fields=["worked_at"],
                        name="review_working",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Ticket",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                (
                    "pace",
                    models.CharField(
                        choices=[("live", "Live"), ("correspondence", "Correspondence")],
                        max_length=14,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("accepted_at", models.DateTimeField(blank=True, null=True)),
                ("seed", models.CharField(blank=True, max_length=64)),
                (
                    "match",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "offer",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tickets",
                        to="games.offer",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tickets",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("from_table", models.BooleanField(default=False)),
                ("bots", models.BooleanField(default=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("match", None)),
                        fields=("user", "game", "pace"),
                        name="one_ticket_a_queue",
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(("match", None), ("pace", "live")),
                        fields=("user",),
                        name="one_live_ticket",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        related_name="result",
                        serialize=False,
                        to="games.match",
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("number", models.PositiveIntegerField()),
                ("voided_at", models.DateTimeField(blank=True, null=True)),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="results",
                        to="games.ladder",
                    ),
                ),
                ("early_leavers", models.JSONField(blank=True, default=list)),
                ("rule", models.PositiveSmallIntegerField(default=2)),
                ("comeback", models.BooleanField(blank=True, null=True)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("comeback", None)),
                        fields=["game"],
                        name="unread_results",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("game", "number"), name="one_result")
                ],
            },
        ),
        migrations.CreateModel(
            name="RatingChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("place", models.PositiveSmallIntegerField()),
                ("before", models.IntegerField()),
                ("after", models.IntegerField()),
                ("at", models.DateTimeField()),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="rating_changes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "result",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="games.result",
                    ),
                ),
                (
                    "withheld",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("unopposed", "Unopposed"),
                            ("season", "Season"),
                            ("limit", "Limit"),
                        ],
                        max_length=10,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["user", "at"], name="rating_history")],
                "constraints": [
                    models.UniqueConstraint(fields=("result", "user"), name="rated_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Ending",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="ending",
                        serialize=False,
                        to="games.match",
                    ),
                ),
                (
                    "reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("played", "Played"),
                            ("agreed", "Agreed"),
                            ("staff", "Staff"),
                            ("organiser", "Organiser"),
                            ("expired", "Expired"),
                            ("deserted", "Deserted"),
                            ("replaced", "Replaced"),
                        ],
                        max_length=10,
                    ),
                ),
                ("pending", models.BooleanField(default=True)),
                ("failures", models.PositiveIntegerField(default=0)),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("pending", True)),
                        fields=["match"],
                        name="ending_pending",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="RequestKey",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=255)),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                (
                    "match",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("user", "key"), name="key_once")],
            },
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ranked", models.BooleanField(default=False)),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="attempt",
                        to="games.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="daily_attempts",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "board",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempts",
                        to="games.board",
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempts",
                        to="games.entrant",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["user", "board"], name="attempt_own"),
                    models.Index(
                        condition=models.Q(("place", None)),
                        fields=["board"],
                        name="attempt_in_play",
                    ),
                    models.Index(
                        condition=models.Q(("ranked", True)),
                        fields=["board", "place", "id"],
                        name="attempt_rank",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("entrant", "board"), name="one_try_a_board")
                ],
            },
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveSmallIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                ("players", models.JSONField()),
                ("returned", models.JSONField(blank=True, default=list)),
                ("over", models.BooleanField(default=False)),
                ("places", models.JSONField(blank=True, null=True)),
                (
                    "match",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pairing",
                        to="games.match",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairings",
                        to="games.tournament",
                    ),
                ),
                ("outcome", models.CharField(default="played", max_length=8)),
            ],
            options={
                "ordering": ["round", "number"],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("tournament", "round", "number"), name="paired_once"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Notes",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField(max_length=2000)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "notes",
                "constraints": [
                    models.UniqueConstraint(fields=("owner", "match"), name="notes_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="Push",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("due_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                (
                    "device",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pushes",
                        to="accounts.device",
                    ),
                ),
                (
                    "notice",
                    models.ForeignKey(
                        blank=True,
                        db_constraint=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.notice",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "pushes",
            },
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
            name="Puzzle",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.matches.models.new_match_id,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("rules_version", models.PositiveSmallIntegerField(default=1)),
                ("seats", models.PositiveSmallIntegerField()),
                ("options", models.JSONField()),
                ("events", models.JSONField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("solutions", models.JSONField()),
                ("theme", models.CharField(max_length=20, verbose_name="theme")),
                ("mu", models.FloatField(default=1200, verbose_name="rating")),
                ("sigma", models.FloatField(default=150)),
                ("withdrawn", models.BooleanField(default=False, verbose_name="withdrawn")),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                (
                    "missed_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.seat",
                    ),
                ),
            ],
            options={
                "verbose_name": "puzzle",
                "verbose_name_plural": "puzzles",
            },
        ),
        migrations.CreateModel(
            name="Try",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("moves", models.JSONField(blank=True, default=list)),
                ("solved_first", models.BooleanField(blank=True, null=True)),
                ("settled_at", models.DateTimeField(blank=True, null=True)),
                ("mu", models.FloatField(blank=True, null=True)),
                ("sigma", models.FloatField(blank=True, null=True)),
                (
                    "puzzle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tries",
                        to="games.puzzle",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="puzzle_tries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "puzzle"), name="one_try_a_puzzle")
                ],
            },
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("asked", "Asked"),
                            ("refused", "Refused"),
                            ("agreed", "Agreed"),
                            ("taken_back", "Taken Back"),
                        ],
                        default="asked",
                        max_length=10,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "answered_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "claimant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to="games.seat",
                    ),
                ),
                (
                    "taken_from",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Hook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url", models.CharField(editable=False, max_length=500)),
                ("service", models.CharField(max_length=100, verbose_name="service")),
                ("language", models.CharField(max_length=8)),
                ("often", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("told", models.JSONField(blank=True, default=dict)),
                ("posted_at", models.JSONField(blank=True, default=list)),
                ("due_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("busy_until", models.DateTimeField(default=django.utils.timezone.now)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("refusal", models.CharField(blank=True, max_length=40, verbose_name="refusal")),
                (
                    "connected_by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hooks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "series",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="hook",
                        to="games.series",
                    ),
                ),
            ],
            options={
                "verbose_name": "group chat",
                "verbose_name_plural": "group chats",
            },
        ),
        migrations.CreateModel(
            name="Regular",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("absent_after", models.PositiveIntegerField(blank=True, null=True)),
                ("for_good", models.BooleanField(default=False)),
                ("automatic", models.BooleanField(default=False)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="regulars",
                        to="games.series",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("series", "user"), name="regular_once")
                ],
            },
        ),
        migrations.CreateModel(
            name="SharedPosition",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=games.matches.models.new_match_id,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("caption", models.CharField(blank=True, max_length=140, verbose_name="caption")),
                ("asks", models.BooleanField(default=False)),
                ("shows_coach", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="shared_positions",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "verbose_name": "shared position",
                "verbose_name_plural": "shared positions",
            },
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("quote", models.CharField(blank=True, max_length=600)),
                ("reason", models.CharField(blank=True, max_length=500)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("open", "Not handled yet"),
                            ("dismissed", "Dismissed"),
                            ("removed", "Chat line removed"),
                            ("cleared", "Text removed"),
                            ("suspended", "Account suspended"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                ("handled_at", models.DateTimeField(blank=True, null=True)),
                (
                    "handled_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "line",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.chatline",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "reported",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports_received",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports_made",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "announcement",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.announcement",
                    ),
                ),
                (
                    "club",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.club",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.tournament",
                    ),
                ),
                (
                    "subject",
                    models.CharField(
                        choices=[
                            ("player", "A player"),
                            ("line", "A chat line"),
                            ("club", "A club's name or description"),
                            ("tournament", "A tournament's name"),
                            ("announcement", "An announcement"),
                            ("series", "The name of a series"),
                            ("position", "The caption of a position"),
                        ],
                        default="player",
                        max_length=12,
                    ),
                ),
                (
                    "series",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.series",
                    ),
                ),
                (
                    "position",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.sharedposition",
                    ),
                ),
            ],
            options={
                "verbose_name": "report",
                "verbose_name_plural": "reports",
            },
        ),
    ]
