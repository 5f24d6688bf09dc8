"""For the benchmarks that run Django in their own process."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random

import django
from django.db import connection
from django.db.models import Model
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


def insert_like(model: Model, rows: Sequence[dict[str, object]]) -> None:
    """Inserts copies of `model`, with a few plain values changed. The ORM would take a minute."""
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    usual = {f.column: f.get_db_prep_save(getattr(model, f.attname), connection) for f in fields}
    columns = ", ".join(map(connection.ops.quote_name, usual))
    marks = ", ".join(["%s"] * len(usual))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({marks})",
            [list((usual | row).values()) for row in rows],
        )


@contextmanager
def throwaway_database() -> Iterator[None]:
    own_name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":  # a file, as in use, and not the default of memory
        connection.settings_dict["TEST"]["NAME"] = own_name
    connection.creation.create_test_db(verbosity=0, serialize=False)
    try:
        yield
    finally:
        connection.creation.destroy_test_db(own_name, verbosity=0)


def compare_sizes(
    sizes: tuple[int, int],
    grow_to: Callable[[int, Random], None],
    measure: Callable[[int], dict[str, float]],
    most_ratio: float,
) -> None:
    """Prints the time of each page on a small site and on a large one."""
    random, times = Random(1), []
    for size in sizes:
        grow_to(size, random)
        if connection.vendor == "postgresql":  # as its autovacuum would have by then
            connection.cursor().execute("VACUUM ANALYZE")
        times.append(measure(size))
    print(f"{connection.display_name:22}{sizes[0]:>11,}{sizes[1]:>11,}  ratio")
    for name, small in times[0].items():
        large = times[1][name]
        verdict = "met" if large < most_ratio * small else "MISSED"
        print(f"{name:22}{small * 1e3:8.1f} ms{large * 1e3:8.1f} ms{large / small:7.2f}  {verdict}")
