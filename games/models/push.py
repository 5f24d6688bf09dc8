from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.db import models
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from accounts.models import Device
from games.models.notice import Notice


def new_private_key() -> str:
    return f"{ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value:064x}"


class PushKey(models.Model):
    """The site's key pair (RFC 8292). Every subscription is tied to it, so it is stored with them:
    all processes have it, and so has a backup.
    """

    secret = models.CharField(max_length=64, default=new_private_key, editable=False)

    def __str__(self) -> str:
        return self.public

    @classmethod
    def of_site(cls) -> "PushKey":
        return cls.objects.get_or_create(pk=1)[0]

    @property
    def private(self) -> ec.EllipticCurvePrivateKey:
        return ec.derive_private_key(int(self.secret, 16), ec.SECP256R1())

    @property
    def public(self) -> str:
        """As a browser takes it."""
        point = self.private.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        return urlsafe_base64_encode(point)


class Push(models.Model):
    """A notice on its way to one device. With no notice, it is a test."""

    # A move writes these rows. With constraints, a device removed at that moment would undo it.
    device = models.ForeignKey(Device, models.CASCADE, related_name="pushes", db_constraint=False)
    notice = models.ForeignKey(
        Notice, models.CASCADE, null=True, blank=True, related_name="+", db_constraint=False
    )
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)  # that failed

    class Meta:
        verbose_name_plural = "pushes"

    def __str__(self) -> str:
        return f"{self.notice_id or 'test'} to {self.device_id}"
