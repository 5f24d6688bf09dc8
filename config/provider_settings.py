"""Signing in with the club's own provider, by OpenID Connect."""

from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from config.environment import text

OIDC_URL = text("TAPETE_OIDC_URL").rstrip("/").removesuffix("/.well-known/openid-configuration")
_issuer = urlsplit(OIDC_URL)
_client, _secret = text("TAPETE_OIDC_CLIENT_ID"), text("TAPETE_OIDC_SECRET")
# allauth believes a token for having come over TLS.
_local = _issuer.scheme == "http" and _issuer.hostname in ("localhost", "127.0.0.1", "::1")
if OIDC_URL and not (_client and _issuer.hostname and (_local or _issuer.scheme == "https")):
    raise ImproperlyConfigured(
        "Set TAPETE_OIDC_URL to the provider's issuer, such as https://id.example.org/realms/club, "
        "and TAPETE_OIDC_CLIENT_ID with it."
    )
# These two say that their issuer is "{tenantid}", which no token matches.
if _issuer.hostname == "login.microsoftonline.com" and _issuer.path.startswith(
    ("/common", "/organizations")
):
    raise ImproperlyConfigured(
        "Entra needs your tenant's own issuer in TAPETE_OIDC_URL: "
        "https://login.microsoftonline.com/TENANT-ID/v2.0"
    )
OIDC_ID = "club"  # in addresses
OIDC_NAME = (text("TAPETE_OIDC_NAME") or _issuer.hostname) if OIDC_URL else ""
# Browsers hold a form's redirects to `form-action` too, and a provider may pass people on.
OIDC_FORM_TARGETS = [f"http://{_issuer.netloc}" if _local else "https:"] if OIDC_URL else []

_app = {
    "provider_id": OIDC_ID,
    "name": OIDC_NAME,
    "client_id": _client,
    "secret": _secret,
    "settings": {"server_url": OIDC_URL, "oauth_pkce_enabled": True},
}
SOCIALACCOUNT_PROVIDERS = {
    "openid_connect": {
        "APPS": [_app] if OIDC_URL else [],
        "provider_class": "accounts.provider.ClubProvider",
    }
}
SOCIALACCOUNT_ADAPTER = "accounts.provider.ProviderAdapter"
SOCIALACCOUNT_FORMS = {"signup": "accounts.entrance.ProviderSignUpForm"}
# A newcomer chooses the name that others will see, and an invitation is spent by that form.
SOCIALACCOUNT_AUTO_SIGNUP = False
