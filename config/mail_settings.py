"""How mail leaves the site."""

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from config.environment import SITE_HOST, text

EMAIL_URL = text("EMAIL_URL")
try:
    _mail = Env.email_url_config(EMAIL_URL or "consolemail://")
except (ImproperlyConfigured, ValueError):
    raise ImproperlyConfigured(
        "EMAIL_URL must look like smtp+tls://user:password@mail.example.org:587."
    ) from None

EMAIL_BACKEND = _mail["EMAIL_BACKEND"]
EMAIL_USE_TLS = bool(_mail.get("EMAIL_USE_TLS"))
EMAIL_USE_SSL = bool(_mail.get("EMAIL_USE_SSL"))
EMAIL_HOST = _mail["EMAIL_HOST"] or "localhost"
EMAIL_PORT = _mail["EMAIL_PORT"] or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
EMAIL_HOST_USER = _mail["EMAIL_HOST_USER"] or ""
EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_PASSWORD"] or ""
EMAIL_FILE_PATH = _mail["EMAIL_FILE_PATH"]
EMAIL_TIMEOUT = 15  # seconds; with none, a silent mail server would hold its caller for ever

CONTACT = text("TAPETE_CONTACT")  # where players can write to the staff
DEFAULT_FROM_EMAIL = text("TAPETE_MAIL_FROM") or f"Tapete <tapete@{SITE_HOST or 'localhost'}>"
