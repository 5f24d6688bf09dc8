from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games.matches.models import ID_LENGTH, new_match_id

UPLOAD_LIFE = timedelta(days=7)


class UploadQuerySet(models.QuerySet["Upload"]):
    def current(self) -> "UploadQuerySet":
        return self.filter(created_at__gt=timezone.now() - UPLOAD_LIFE)

    def expired(self) -> "UploadQuerySet":
        return self.filter(created_at__lte=timezone.now() - UPLOAD_LIFE)


class Upload(models.Model):
    """A checked record, kept for a while so that its positions have addresses. It is no match."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id)
    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="uploads")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    players = models.JSONField()  # apart from the rest, so that a name can be taken out
    packed = models.BinaryField()  # the rest of the record, as gzipped JSON

    objects = UploadQuerySet.as_manager()

    def __str__(self) -> str:
        return f"upload {self.id}"

    def get_absolute_url(self) -> str:
        return reverse("uploaded", args=[self.id])
