from datetime import datetime

from django.db import models
from django.utils import timezone

from accounts.models import User
from games.models.match import Match, Seat, Status


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def current(self, now: datetime) -> "InvitationQuerySet":
        """An invitation lasts while its table is open, and until its guest sits there."""
        seated = Seat.objects.filter(match=models.OuterRef("match"), user=models.OuterRef("guest"))
        return self.filter(~models.Exists(seated), match__status=Status.OPEN, match__due_at__gt=now)

    def awaiting(self, guest: User, now: datetime) -> "InvitationQuerySet":
        unanswered = self.current(now).filter(guest=guest, declined=False)
        return unanswered.select_related("match", "sender", "guest").order_by("match__due_at")


class Invitation(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="invitations", db_index=False)
    sender = models.ForeignKey(User, models.CASCADE, related_name="invitations_sent")
    guest = models.ForeignKey(User, models.CASCADE, related_name="invitations")
    created_at = models.DateTimeField(default=timezone.now)
    declined = models.BooleanField(default=False)  # kept, so that nobody is asked twice
    declined_at = models.DateTimeField(null=True, blank=True)

    objects = InvitationQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "guest"], name="invite_once")]

    def __str__(self) -> str:
        return f"{self.guest} to {self.match_id}"
