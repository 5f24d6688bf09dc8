from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.matches.models import ID_LENGTH, Match, new_match_id

LONGEST_CAPTION = 140


class SharedPosition(models.Model):
    """A moment of a finished match, with a caption or as "What would you play?"."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    seq = models.PositiveIntegerField()  # of the last event before it
    author = models.ForeignKey(User, models.CASCADE, related_name="shared_positions")
    caption = models.CharField(_("caption"), max_length=LONGEST_CAPTION, blank=True)
    asks = models.BooleanField(default=False)
    shows_coach = models.BooleanField(default=False)  # only the seat's own player may choose this
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = _("shared position")
        verbose_name_plural = _("shared positions")

    def __str__(self) -> str:
        return self.caption or gettext("What would you play?")

    def get_absolute_url(self) -> str:
        return reverse("shared_position", args=[self.id])

    def erase_text(self) -> None:
        SharedPosition.objects.filter(pk=self.pk).update(caption="")
