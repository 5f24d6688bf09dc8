"""Prints, as JSON, the commands and settings of the source tree that it is run in.

It imports nothing of the tests, so that it can describe an older tree too.
"""

import json
import os
import sys
from importlib import import_module
from pathlib import Path

import django
from django.core.management import BaseCommand, get_commands, load_command_class

PACKAGES = ("accounts", "config", "games")
# A value other than the default, for each variable in docs/hosts/settings.md.
VARIABLES = {
    "DATABASE_URL": "postgres://ana:p%40ss@127.0.0.1/cards",
    "EMAIL_URL": "smtp+tls://ana:p%40ss@127.0.0.1:2525",
    "REDIS_URL": "redis://127.0.0.1:6380/1",
    "TAPETE_AUTO_REVIEWS": "off",
    "TAPETE_BOT_PACE": "0.25",
    "TAPETE_CONTACT": "staff@example.org",
    "TAPETE_DATABASE_POOL": "31",
    "TAPETE_DATA_DIR": "{data}/elsewhere",
    "TAPETE_DEBUG": "on",
    "TAPETE_GUESTS": "off",
    "TAPETE_HOOK_ORIGINS": "https://chat.example.org",
    "TAPETE_HOUSE_ENTRANTS": "off",
    "TAPETE_HSTS_PRELOAD": "on",
    "TAPETE_HSTS_SUBDOMAINS": "on",
    "TAPETE_LOG_LEVEL": "WARNING",
    "TAPETE_MAIL_FROM": "Club <club@example.org>",
    "TAPETE_METRICS_TOKEN": "for-metrics",
    "TAPETE_OIDC_CLIENT_ID": "cards",
    "TAPETE_OIDC_NAME": "The Club",
    "TAPETE_OIDC_SECRET": "for-the-provider",
    "TAPETE_OIDC_URL": "https://id.example.org",
    "TAPETE_PRIVATE_NETWORK": "on",
    "TAPETE_PROXY_COUNT": "2",
    "TAPETE_PUSH_ORIGINS": "https://push.example.org",
    "TAPETE_RATE_LIMITS": "off",
    "TAPETE_SECRET_KEY": "0123456789abcdef" * 4,
    "TAPETE_SIGN_UP": "invitation",
    "TAPETE_SITE_URL": "https://cards.example.org",
}
NEEDS = {  # to have any effect
    "TAPETE_DATABASE_POOL": ["DATABASE_URL"],
    "TAPETE_HSTS_PRELOAD": ["TAPETE_SITE_URL"],
    "TAPETE_HSTS_SUBDOMAINS": ["TAPETE_SITE_URL"],
    "TAPETE_OIDC_NAME": ["TAPETE_OIDC_CLIENT_ID", "TAPETE_OIDC_URL"],
    "TAPETE_OIDC_SECRET": ["TAPETE_OIDC_CLIENT_ID", "TAPETE_OIDC_URL"],
    "TAPETE_OIDC_URL": ["TAPETE_OIDC_CLIENT_ID"],
}


def commands():
    common = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    return {
        name: {
            flag: {
                "required": action.required,
                "values": action.nargs,
                "default": str(action.default),
                "choices": sorted(map(str, action.choices or ())),
            }
            for place, action in _arguments(load_command_class(app, name), common)
            for flag in action.option_strings or [f"argument {place}"]
        }
        for name, app in sorted(get_commands().items())
        if app in PACKAGES
    }


def _arguments(command, common):
    own = [each for each in command.create_parser("", "")._actions if each.dest not in common]
    return enumerate(sorted(own, key=lambda action: bool(action.option_strings)), start=1)


def settings():
    """For each variable, the settings that it changes: what they were, and what they become."""
    effects = {}
    for name in VARIABLES:
        needed = NEEDS.get(name, [])
        before, after = _settings_with(needed), _settings_with([*needed, name])
        effects[name] = {
            key: [before.get(key), value]
            for key, value in after.items()
            if before.get(key) != value and not (key == "SECRET_KEY" and "DATA_DIR" in name)
        }
    effects["TAPETE_SECRET_KEY"]["SECRET_KEY"][0] = "generated"
    effects["TAPETE_OIDC_CLIENT_ID"] = effects["TAPETE_OIDC_URL"]  # they work only together
    return effects


def _settings_with(names):
    data, environment = os.environ["TAPETE_DATA_DIR"], dict(os.environ)
    os.environ.update({name: VARIABLES[name].format(data=data) for name in names})
    for module in [name for name in sys.modules if name.startswith("config.")]:
        del sys.modules[module]
    values = {k: v for k, v in vars(import_module("config.settings")).items() if k.isupper()}
    os.environ.clear()
    os.environ.update(environment)
    return {key: str(value).replace(data, "{data}") for key, value in _leaves(values)}


def _leaves(values, path=""):
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{path}{key}/")
        else:
            yield f"{path}{key}", value


if __name__ == "__main__":
    sys.path[0] = str(Path.cwd())
    django.setup()
    print(json.dumps({"commands": commands(), "settings": settings()}))
