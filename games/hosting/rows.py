"""Copies every row of the site between its database and a backup, which is a SQLite file.

Call either function in a transaction of the target, at whose end the foreign keys are checked.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.apps import apps
from django.core.management.color import no_style
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import Field, Model
from django.db.models.query import ValuesListIterable
from tqdm import tqdm

from games.site import plain_sql

Rows = Sequence[Sequence[Any]]

# The plus leaves a value as it is stored, where Python would parse it by its column's type.
AS_STORED = "+{0}"
# PostgreSQL can read what SQLite stores, except that these two lack their zone and their unit.
FOR_POSTGRES = {
    "DateTimeField": "{0} || 'Z'",
    "DurationField": "({0} / 1000000) || ' seconds ' || ({0} % 1000000) || ' microseconds'",
}


def save(site: Database, backup: Database) -> None:
    """Replaces the backup's rows with those of a site on PostgreSQL."""
    _empty(backup)
    for model in _models():
        names = plain_sql.attributes(model)
        rows = model._base_manager.using(site.alias).order_by().values_list(*names)
        # As `iterator`, but with the cursor on the server, which is safe inside a transaction.
        plain_sql.insert(
            model, names, ValuesListIterable(rows, True, plain_sql.ROWS_AT_ONCE), backup
        )


def load(backup: Database, site: Database) -> None:
    """Replaces the site's rows with the backup's. A terminal is shown the progress.

    The rows pass Django's fields by, since converting each value takes four times as long.
    """
    total = sum(model._base_manager.using(backup.alias).count() for model in _models())
    with tqdm(total=total, unit="row", unit_scale=True, disable=None, leave=False) as progress:
        _empty(site)
        for model in _models():
            for rows in _read(backup, model, FOR_POSTGRES if site.vendor == "postgresql" else {}):
                _write(site, model, rows)
                progress.update(len(rows))
    _run(site, site.ops.sequence_reset_sql(no_style(), _models()))


def _read(backup: Database, model: type[Model], forms: dict[str, str]) -> Iterator[Rows]:
    values = ", ".join(
        forms.get(field.get_internal_type(), AS_STORED).format(f'"{field.column}"')
        for field in _fields(model)
    )
    with backup.cursor() as cursor:
        cursor.execute(f'SELECT {values} FROM "{model._meta.db_table}"')
        while rows := cursor.fetchmany(plain_sql.ROWS_AT_ONCE):
            yield rows


def _write(site: Database, model: type[Model], rows: Rows) -> None:
    columns = [f'"{field.column}"' for field in _fields(model)]
    table = f'"{model._meta.db_table}" ({", ".join(columns)})'
    with site.cursor() as cursor:
        if site.vendor == "sqlite":
            marks = ", ".join("%s" for _ in columns)
            cursor.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
        else:
            with site.wrap_database_errors, cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)


def _models() -> list[type[Model]]:
    everything = apps.get_models(include_auto_created=True)
    return [model for model in everything if model._meta.managed and not model._meta.proxy]


def _fields(model: type[Model]) -> list["Field[Any, Any]"]:
    return [field for field in model._meta.fields if not field.generated]


def _empty(database: Database) -> None:
    tables = [model._meta.db_table for model in _models()]
    _run(database, database.ops.sql_flush(no_style(), tables))


def _run(database: Database, statements: Iterable[str]) -> None:
    with database.cursor() as cursor:
        for sql in statements:
            cursor.execute(sql)
