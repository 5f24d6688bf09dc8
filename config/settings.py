"""Settings, read from the environment. `docs/hosts/settings.md` lists the variables."""

from pathlib import Path

import django_stubs_ext

from config.environment import *  # noqa: F403
from config.environment import DEBUG
from config.log_settings import *  # noqa: F403
from config.mail_settings import *  # noqa: F403
from config.provider_settings import *  # noqa: F403
from config.security_settings import *  # noqa: F403
from config.storage_settings import *  # noqa: F403
from games import features

# Lets annotations such as ModelAdmin[Match] be evaluated.
django_stubs_ext.monkeypatch()

CONFIG_DIR = Path(__file__).resolve().parent

INSTALLED_APPS = [
    "accounts",
    "games",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    # Even with no provider set, so that every site has the same tables and restores any backup.
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "ninja",
]
MIDDLEWARE = [
    "games.hosting.middleware.answer_probes",
    "django.middleware.security.SecurityMiddleware",
    "config.static.StaticFiles",
    "games.hosting.middleware.observe",
    "django.middleware.gzip.GZipMiddleware",
    "games.hosting.middleware.unlisted",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "games.site.api.json_errors",  # before the first to use the database
    "accounts.middleware.preferences",
    "accounts.middleware.renew_guests",
    "accounts.middleware.guests_as_visitors",
    "games.fair_play.middleware.note_sign_ins",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "games.hosting.middleware.refuse_nul",
    "games.players.middleware.Gate",
    "games.daily.middleware.OfferTheBoard",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside this package.
        "DIRS": [CONFIG_DIR / "templates", CONFIG_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "games.site.context_processors.site",
            ],
            "libraries": features.paths("tags"),
        },
    }
]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español"), ("ru", "Русский")]
LOCALE_PATHS = [CONFIG_DIR / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},  # no upload is kept
    "staticfiles": {"BACKEND": "config.static.VersionedStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = DEBUG

from config.account_settings import *  # noqa: E402, F403
