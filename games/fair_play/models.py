"""What rated matches show of their players, what the staff are shown, and shared browsers."""

from datetime import timedelta

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.fair_play.signs import Sign
from games.matches.models import Match

BROWSER_KEPT_FOR = timedelta(days=90)
SIGNS = {
    Sign.SOFT_PLAY.value: _("Soft play"),
    Sign.LEAVING.value: _("Early leaving"),
    Sign.THROWING.value: _("Thrown matches"),
    Sign.SAME_DEVICE.value: _("A shared browser"),
}


class Conduct(models.Model):
    """What `conduct.conduct_in` reads from the log of one finished rated match."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="conduct")
    # Copied from its result, so that the worker finds at once where it stopped.
    game = models.CharField(max_length=20)
    number = models.PositiveIntegerField()
    seats = models.JSONField()
    weighed = models.BooleanField(default=False)  # its players' findings take account of it

    class Meta:
        indexes = [
            models.Index(fields=["game", "number"], name="conduct_in_order"),
            models.Index(fields=["number"], condition=models.Q(weighed=False), name="to_weigh"),
        ]

    def __str__(self) -> str:
        return f"conduct in {self.match_id}"


class FindingQuerySet(models.QuerySet["Finding"]):
    def open(self) -> "FindingQuerySet":
        return self.filter(outcome=Finding.Outcome.OPEN)

    def about(self, user: User) -> "FindingQuerySet":
        return self.filter(models.Q(helper=user) | models.Q(gainer=user))

    def shown_to(self, member: User) -> "FindingQuerySet":
        """Only an administrator sees findings about themselves, having nobody above to judge."""
        return self if member.is_superuser else self.exclude(helper=member).exclude(gainer=member)


class Finding(models.Model):
    """One sign that one player helps another. It is kept up to date until the staff handle it."""

    class Outcome(models.TextChoices):
        OPEN = "open", _("Not handled yet")
        DISMISSED = "dismissed", _("Dismissed")
        WARNED = "warned", _("Player warned")
        BARRED = "barred", _("Barred from rated play")
        VOIDED = "voided", _("Rated matches voided")

    sign = models.CharField(_("sign"), max_length=12, choices=SIGNS)
    game = models.CharField(max_length=20, blank=True)  # none for a shared browser
    helper = models.ForeignKey(User, models.CASCADE, related_name="+", verbose_name=_("helps"))
    gainer = models.ForeignKey(User, models.CASCADE, related_name="+", verbose_name=_("gains"))
    # As in `signs.Evidence`.
    strength = models.FloatField()
    figures = models.JSONField()
    moves = models.JSONField()
    updated_at = models.DateTimeField(_("updated"), default=timezone.now)

    outcome = models.CharField(_("outcome"), max_length=10, choices=Outcome, default=Outcome.OPEN)
    handled_by = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("handled by")
    )
    handled_at = models.DateTimeField(_("handled"), null=True, blank=True)

    objects = FindingQuerySet.as_manager()

    class Meta:
        verbose_name = _("finding")
        verbose_name_plural = _("fair play")
        constraints = [
            models.UniqueConstraint(
                fields=["helper", "gainer", "sign", "game"],
                condition=models.Q(outcome="open"),
                name="one_open_finding",
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_sign_display()} {self.pk}"  # the staff's log keeps this, so no names


class Browser(models.Model):
    """That an account signed in with the browser which holds a certain random cookie."""

    digest = models.CharField(max_length=64)  # of the cookie, so that a backup gives none away
    user = models.ForeignKey(User, models.CASCADE, related_name="browsers")
    signed_in_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "user"], name="one_browser")]

    def __str__(self) -> str:
        return f"a browser of {self.user}"
