"""Writing rows without what the ORM spends on each, for the move path and for backups.

Django still converts every value, so this works on either database. It sends no signals.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache, partial
from itertools import islice
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import DateTimeField, Field, Model

ROWS_AT_ONCE = 2000


def attributes(model: type[Model]) -> tuple[str, ...]:
    """Gives the names of a row's values, such as `user_id`."""
    return tuple(_fields(model))


def insert(
    model: type[Model],
    names: Sequence[str],
    rows: Iterable[Sequence[Any]],
    database: Database | None = None,
) -> None:
    """Inserts the values as they are: `bulk_create` would stamp each `auto_now` field anew."""
    columns = ", ".join(f'"{_fields(model)[name].column}"' for name in names)
    marks = ", ".join("%s" for _ in names)
    statement = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({marks})'
    _execute(database or connections[DEFAULT_DB_ALIAS], statement, model, names, rows)


def update(model: type[Model], names: Sequence[str], rows: Iterable[Model]) -> None:
    """Updates many rows with one statement.

    `bulk_update` builds a CASE a field, at many times the cost.
    """
    changes = ", ".join(f'"{_fields(model)[name].column}" = %s' for name in names)
    statement = f'UPDATE "{model._meta.db_table}" SET {changes} WHERE id = %s'
    names = [*names, "id"]
    values = ([getattr(row, name) for name in names] for row in rows)
    _execute(connections[DEFAULT_DB_ALIAS], statement, model, names, values)


def _execute(
    database: Database,
    statement: str,
    model: type[Model],
    names: Sequence[str],
    rows: Iterable[Sequence[Any]],
) -> None:
    converters, rows = [_converter(_fields(model)[name], database) for name in names], iter(rows)
    while batch := [
        [convert(value) for convert, value in zip(converters, row, strict=True)]
        for row in islice(rows, ROWS_AT_ONCE)
    ]:
        with database.cursor() as cursor:
            cursor.executemany(statement, batch)


def _converter(field: "Field[Any, Any]", database: Database) -> Callable[[Any], Any]:
    convert = partial(field.get_db_prep_save, connection=database)
    # A time is dear to convert, and the rows of one commit nearly all have the same one.
    return lru_cache(2)(convert) if isinstance(field, DateTimeField) else convert


@cache
def _fields(model: type[Model]) -> dict[str, "Field[Any, Any]"]:
    return {field.attname: field for field in model._meta.fields if not field.generated}
