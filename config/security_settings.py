"""Hosts, HTTPS, proxies and what a page may load."""

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from config.environment import (
    DATA_DIR,
    PRIVATE_NETWORK,
    PUBLIC_SITE,
    SITE_HOST,
    SITE_URL,
    number,
    origins,
    secret_key_in,
    switch,
    text,
)
from config.provider_settings import OIDC_FORM_TARGETS

SECRET_KEY = text("TAPETE_SECRET_KEY") or secret_key_in(DATA_DIR)
METRICS_TOKEN = text("TAPETE_METRICS_TOKEN")

LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
_host = f"[{SITE_HOST}]" if ":" in SITE_HOST else SITE_HOST
if SITE_URL and _host not in LOOPBACK_HOSTS:
    ALLOWED_HOSTS = [_host]
else:
    # A club's machine is reached by whatever name or address its network gave it.
    ALLOWED_HOSTS = ["*"] if PRIVATE_NETWORK else LOOPBACK_HOSTS
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []

PUSH_ORIGINS = origins("TAPETE_PUSH_ORIGINS")
HOOK_ORIGINS = origins("TAPETE_HOOK_ORIGINS")

# Daphne is not given a certificate, so an https site has at least one proxy in front.
PROXY_COUNT = number("TAPETE_PROXY_COUNT", default=1 if PUBLIC_SITE else 0)

if PUBLIC_SITE:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These bind names that may not be Tapete's, for a year or more, so the host must ask for them.
    SECURE_HSTS_PRELOAD = switch("TAPETE_HSTS_PRELOAD", default=False)
    SECURE_HSTS_INCLUDE_SUBDOMAINS = switch("TAPETE_HSTS_SUBDOMAINS", default=SECURE_HSTS_PRELOAD)
    if SECURE_HSTS_PRELOAD and not SECURE_HSTS_INCLUDE_SUBDOMAINS:
        raise ImproperlyConfigured(
            "Browsers preload a name only with all names under it. "
            "Turn TAPETE_HSTS_SUBDOMAINS on, or TAPETE_HSTS_PRELOAD off."
        )
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]  # which ask for both
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True
    LANGUAGE_COOKIE_SECURE = True
elif PRIVATE_NETWORK:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers only complain of it over plain HTTP

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF, *OIDC_FORM_TARGETS],
        "frame-ancestors": [NONE],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
    }
}
