"""The same deals in every run of a test, so that none passes or fails by luck.

A seed that a browser adds still changes them.
"""

from functools import cache
from random import Random
from types import SimpleNamespace

from django.apps import AppConfig
from django.conf import settings

CURRENT_TEST = "current-test"  # a file in the shared server's data folder


def secrets_for(test_name):
    random = Random(test_name)
    return SimpleNamespace(token_hex=lambda size: random.randbytes(size).hex())


class SeededDeals(AppConfig):
    """Installed in the shared server."""

    name = "tests"

    def ready(self):
        from games.matches import models

        current, drawn_for = settings.DATA_DIR / CURRENT_TEST, cache(secrets_for)
        models.secrets = SimpleNamespace(
            token_hex=lambda size: drawn_for(current.read_text()).token_hex(size)
        )
