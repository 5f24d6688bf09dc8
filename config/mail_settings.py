"""How mail leaves the site."""

from email.errors import HeaderParseError
from email.headerregistry import Address
from email.utils import unquote
from ipaddress import ip_address

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from config.environment import SITE_HOST, address, text


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


with address("EMAIL_URL", "smtp+tls://user:password@mail.example.org:587") as EMAIL_URL:
    _mail = Env.email_url_config(EMAIL_URL or "consolemail://")

EMAIL_BACKEND = _mail["EMAIL_BACKEND"]
EMAIL_USE_TLS = bool(_mail.get("EMAIL_USE_TLS"))  # STARTTLS
EMAIL_USE_SSL = bool(_mail.get("EMAIL_USE_SSL"))  # TLS from the first byte
EMAIL_HOST = _mail["EMAIL_HOST"] or "localhost"
EMAIL_PORT = _mail["EMAIL_PORT"] or (465 if EMAIL_USE_SSL else 587 if EMAIL_USE_TLS else 25)
EMAIL_HOST_USER = _mail["EMAIL_HOST_USER"] or ""
EMAIL_HOST_PASSWORD = _mail["EMAIL_HOST_PASSWORD"] or ""
if (EMAIL_HOST_USER or EMAIL_HOST_PASSWORD) and not _is_loopback(EMAIL_HOST):
    EMAIL_USE_TLS = not EMAIL_USE_SSL  # whatever the scheme, no password travels in the clear
if EMAIL_USE_TLS and EMAIL_PORT == 465:  # that port says nothing until it hears TLS
    EMAIL_USE_TLS, EMAIL_USE_SSL = False, True
if EMAIL_URL.startswith("smtp") and not f"{EMAIL_HOST_USER}{EMAIL_HOST_PASSWORD}".isascii():
    EMAIL_BACKEND = "config.smtp.Utf8Backend"
EMAIL_FILE_PATH = _mail["EMAIL_FILE_PATH"]
EMAIL_TIMEOUT = 15  # seconds; with none, a silent mail server would hold its caller for ever


def _sender(given: str) -> str:
    """Quotes the sender's name, or "Cards, Madrid <a@example.org>" would be read as two senders."""
    name, _, mailbox = given.removesuffix(">").rpartition("<")
    try:
        return str(Address(unquote(name.strip()), addr_spec=mailbox))
    except (HeaderParseError, IndexError, ValueError):
        raise ImproperlyConfigured(
            "TAPETE_MAIL_FROM must look like The Club <cards@example.org>."
        ) from None


CONTACT = text("TAPETE_CONTACT")  # where players can write to the staff
MAIL_FROM = text("TAPETE_MAIL_FROM")
DEFAULT_FROM_EMAIL = (
    _sender(MAIL_FROM) if MAIL_FROM else f"Tapete <tapete@{SITE_HOST or 'localhost'}>"
)
