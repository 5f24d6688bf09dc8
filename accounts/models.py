import hashlib
import secrets
from datetime import datetime
from typing import Any, ClassVar
from urllib.parse import urlsplit

from django.contrib.auth.models import AbstractUser
from django.contrib.auth.models import UserManager as DjangoUserManager
from django.core.exceptions import ValidationError
from django.core.validators import RegexValidator
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names

NAME_TAKEN = _("That name is taken. Choose another.")
LONGEST_ENDPOINT = 2000
UNLISTED = models.Q(is_active=False) | models.Q(is_bot=True)  # in any standings
BARRED = UNLISTED | models.Q(is_barred=True)  # from the ladders and the queue


class UserManager(DjangoUserManager["User"]):
    def named(self, name: str) -> models.QuerySet["User"]:
        return self.filter(name_key=names.name_key(name))

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(AbstractUser):
    class Theme(models.TextChoices):
        DEVICE = "", _("As my device")
        LIGHT = "light", _("Light")
        DARK = "dark", _("Dark")

    class Mail(models.TextChoices):
        AT_ONCE = "at_once", _("At once")
        DIGEST = "digest", _("In a daily digest")
        NONE = "none", _("Never")

    class Invitable(models.TextChoices):
        ANYONE = "anyone", _("Anyone")
        FOLLOWED = "followed", _("Those I follow")
        NOBODY = "nobody", _("Nobody")

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username = models.CharField(
        _("name"), max_length=names.LONGEST_NAME, unique=True, validators=names.validators
    )
    name_key = models.CharField(max_length=150, unique=True, editable=False)
    is_bot = models.BooleanField(_("this account is played by a program"), default=False)
    is_barred = models.BooleanField(_("barred from rated play"), default=False, editable=False)
    is_guest = models.BooleanField(_("guest"), default=False, editable=False)
    # A guest's limits also count by the address that they came from. This is its keyed hash.
    origin = models.CharField(max_length=16, blank=True, editable=False)
    # The account that a guest signed in to, which is shown their link while they keep a place.
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, editable=False, related_name="merged_guests"
    )
    invitable_by = models.CharField(
        _("who may invite me"), max_length=8, choices=Invitable, default=Invitable.ANYONE
    )
    hide_presence = models.BooleanField(_("hide that I am online or playing"), default=False)
    language = models.CharField(_("language"), max_length=8, blank=True)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    theme = models.CharField(_("theme"), max_length=8, choices=Theme, blank=True)
    polite = models.BooleanField(_("use a polite word for the last place"), default=False)
    mail = models.CharField(_("send me mail"), max_length=8, choices=Mail, default=Mail.AT_ONCE)
    channels = models.JSONField(default=dict, blank=True)  # push or mail, by topic
    # Hours of the player's own day: when no push is sent, and when a clock may pause.
    quiet_from = models.PositiveSmallIntegerField(null=True, blank=True)
    quiet_until = models.PositiveSmallIntegerField(null=True, blank=True)
    night_starts = models.PositiveSmallIntegerField(default=23)
    away_until = models.DateTimeField(null=True, blank=True, editable=False)  # on vacation
    deleted_at = models.DateTimeField(null=True, blank=True, editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta(AbstractUser.Meta):  # type: ignore[name-defined,misc]
        indexes = [
            models.Index(fields=["id"], condition=UNLISTED, name="user_barred"),
            models.Index(fields=["id"], condition=BARRED, name="user_off_the_ladders"),
        ]

    def save(self, **kwargs: Any) -> None:
        self.name_key = names.name_key(self.username)
        # Django keeps `_password` until the save, except when it only renews the hash.
        new_password = self._password is not None and not self._state.adding  # type: ignore[attr-defined]
        with transaction.atomic():
            if new_password:  # it ends the sessions, and so their pushes; a guest's first ends none
                self.devices.filter(user__is_guest=False).delete()
            super().save(**kwargs)
            if new_password:  # that is how an account is won back, so a thief must keep no way in
                self.api_tokens.all().delete()

    @property
    def local_name(self) -> str:
        """Gives the name for pages and mail, translated if the account is deleted."""
        return names.local_name(self.username)

    def clean(self) -> None:
        super().clean()
        if User.objects.named(self.username).exclude(pk=self.pk).exists():
            raise ValidationError(NAME_TAKEN, code="name_taken")

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username

    def is_away(self, now: datetime) -> bool:
        return self.away_until is not None and self.away_until > now


class ApiTokenManager(models.Manager["ApiToken"]):
    def issue(self, user: User, label: str) -> str:
        """Makes a token and returns its text, which is never stored."""
        text = f"tapete_{secrets.token_urlsafe(32)}"
        self.create(user=user, label=label, digest=_digest(text))
        return text

    def find(self, text: str) -> "ApiToken | None":
        usable = self.select_related("user").filter(user__is_active=True)
        return next(iter(usable.filter(digest=_digest(text))), None)  # `first` would sort


def _digest(text: str) -> str:
    # A token is 256 random bits, so a slow password hash would add nothing.
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    label = models.CharField(_("what it is for"), max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = ApiTokenManager()

    def __str__(self) -> str:
        return self.label


class Device(models.Model):
    """A browser's subscription to web push."""

    user = models.ForeignKey(User, models.CASCADE, related_name="devices")
    endpoint = models.CharField(max_length=LONGEST_ENDPOINT, unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    name = models.CharField(_("name"), max_length=40, blank=True)
    # Its session holds the same value. The session's own key changes, and would be a way in.
    browser = models.CharField(max_length=32, blank=True)
    # That added it, if one did. Whoever stole a token must hear nothing once it is revoked.
    token = models.ForeignKey(ApiToken, models.CASCADE, null=True, blank=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    # Of its last push, if that failed. Mail then stands in for it.
    failed_at = models.DateTimeField(_("last push failed at"), null=True, blank=True)
    paused_until = models.DateTimeField(null=True, blank=True)  # as its service asked

    class Meta:
        verbose_name = _("device")
        verbose_name_plural = _("devices")

    def __str__(self) -> str:
        return self.name or self.service

    @property
    def service(self) -> str:
        return urlsplit(self.endpoint).netloc


class BlockManager(models.Manager["Block"]):
    def kept_apart_from(self, user: User) -> set[int]:
        """Gives the ids of those whom `user` has blocked, or who have blocked `user`."""
        blocks = self.filter(models.Q(by=user) | models.Q(blocked=user))
        return {each for pair in blocks.values_list("by", "blocked") for each in pair} - {user.pk}


class Block(models.Model):
    by = models.ForeignKey(User, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")

    objects = BlockManager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["by", "blocked"], name="block_once")]

    def __str__(self) -> str:
        return f"{self.by} blocks {self.blocked}"


class Follow(models.Model):
    by = models.ForeignKey(User, models.CASCADE, related_name="follows", db_index=False)
    followed = models.ForeignKey(User, models.CASCADE, related_name="followers")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["by", "followed"], name="follow_once")]

    def __str__(self) -> str:
        return f"{self.by} follows {self.followed}"


def new_link_code() -> str:
    return secrets.token_urlsafe(12)


class SignUpLinkManager(models.Manager["SignUpLink"]):
    def usable(self) -> models.QuerySet["SignUpLink"]:
        return self.filter(uses_left__gt=0, expires_at__gt=timezone.now())

    def spend(self, code: str) -> bool:
        """Takes one use in one statement, so that two people cannot share the last."""
        return bool(self.usable().filter(code=code).update(uses_left=models.F("uses_left") - 1))

    def give_back(self, code: str) -> None:
        self.filter(code=code).update(uses_left=models.F("uses_left") + 1)


class SignUpLink(models.Model):
    """Lets people sign up on a site that is by invitation only."""

    code = models.CharField(max_length=32, unique=True, default=new_link_code, editable=False)
    note = models.CharField(_("who it is for"), max_length=60)
    uses_left = models.PositiveSmallIntegerField(_("how many people may use it"), default=1)
    expires_at = models.DateTimeField()

    objects = SignUpLinkManager()

    def __str__(self) -> str:
        return self.note

    def get_absolute_url(self) -> str:
        return reverse("follow_sign_up_link", args=[self.code])


class Identity(models.Model):
    """The one row in which a host makes the site theirs. Read it through `accounts.identity`."""

    name = models.CharField(
        _("name"),
        max_length=40,
        blank=True,
        # It goes into the headers of mail.
        validators=[RegexValidator(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", inverse_match=True)],
        help_text=_("In place of “Tapete”, in pages, mail and notifications."),
    )
    contact = models.EmailField(
        _("contact address"), blank=True, help_text=_("An e-mail address, linked from every page.")
    )
    banners = models.JSONField(default=dict, blank=True)  # the announcement, by language

    class Meta:
        verbose_name = _("name, contact and banner")
        verbose_name_plural = _("name, contact and banner")

    def __str__(self) -> str:
        return self.name or "Tapete"


class Letter(models.Model):
    """A letter about an account, such as a link to reset its password, until a worker sends it."""

    user = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")
    address = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    message_id = models.TextField()  # the same at each try, so that mail programs fold twins
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveIntegerField(default=0)  # that failed

    def __str__(self) -> str:
        return self.subject


class SiteKey(models.Model):
    """A secret key that the site has run with. `accounts.keys` says why it is stored."""

    secret = models.TextField(unique=True, editable=False)
    adopted_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"key of {self.adopted_at:%Y-%m-%d}"
