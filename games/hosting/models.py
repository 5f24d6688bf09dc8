from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


def languages() -> list[tuple[str, str]]:
    return list(settings.LANGUAGES)  # by a function, so that a new one needs no migration


class SitePage(models.Model):
    """The host's own text, in place of a starting text in `templates/hosting/`."""

    class Kind(models.TextChoices):
        ABOUT = "about", _("About")
        PRIVACY = "privacy", _("Privacy")
        TERMS = "terms", _("Terms")

    kind = models.CharField(_("page"), max_length=8, choices=Kind)
    language = models.CharField(_("language"), max_length=8, choices=languages)
    text = models.TextField(
        _("text"),
        max_length=50_000,
        help_text=_(
            "Plain text. An empty line parts paragraphs, a line that begins with # is a heading, "
            "and web addresses become links."
        ),
    )

    class Meta:
        verbose_name = _("page of the site")
        verbose_name_plural = _("About, Privacy and Terms")
        constraints = [models.UniqueConstraint(fields=["kind", "language"], name="site_page_once")]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} ({self.get_language_display()})"

    def get_absolute_url(self) -> str:
        return reverse(self.kind)
