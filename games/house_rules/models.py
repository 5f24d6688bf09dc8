from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.clubs.models import Club

LONGEST_NAME = 40


class RuleSet(models.Model):
    """House rules saved under a name. A table copies them, so a change here alters no match."""

    owner = models.ForeignKey(
        User, models.CASCADE, null=True, related_name="rule_sets", verbose_name=_("Player")
    )
    club = models.ForeignKey(
        Club, models.CASCADE, null=True, related_name="rule_sets", verbose_name=_("club")
    )
    game = models.CharField(_("Game"), max_length=20)
    name = models.CharField(_("Name"), max_length=LONGEST_NAME)
    options = models.JSONField(_("House rules"))  # only what was chosen, as in `Match.house_rules`
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("saved set of rules")
        verbose_name_plural = _("saved sets of rules")
        ordering = ["game", "name"]
        constraints = [
            models.UniqueConstraint(fields=["owner", "game", "name"], name="one_rule_set_a_name"),
            models.UniqueConstraint(fields=["club", "game", "name"], name="one_club_set_a_name"),
            models.CheckConstraint(
                condition=models.Q(owner=None) ^ models.Q(club=None), name="rule_set_has_one_owner"
            ),
        ]

    def __str__(self) -> str:
        return self.name
