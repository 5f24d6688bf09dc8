"""For the benchmarks that run Django in their own process."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.db import connection
from django.test import Client


@contextmanager
def throwaway_site(**variables: str) -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="config.settings",
            TAPETE_DATA_DIR=folder,
            TAPETE_RATE_LIMITS="off",
            TAPETE_HOUSE_ENTRANTS="off",
            **variables,
        )
        django.setup()
        yield


def seconds_for(client: Client, address: str, expected: str) -> float:
    # SQLite works inside this process, whose CPU time other programs do not disturb.
    clock = time.process_time if connection.vendor == "sqlite" else time.perf_counter
    began = clock()
    answer = client.get(address)
    took = clock() - began
    assert expected in answer.text, address
    return took
