"""Every row of the site, from one database to another of either kind."""

from collections.abc import Iterable

from django.apps import apps
from django.core.management.color import no_style
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models.query import ValuesListIterable

from games.site import plain_sql


def replace_all(source: Database, target: Database) -> None:
    """Call it in a transaction of the target, at whose end the foreign keys are checked."""
    everything = apps.get_models(include_auto_created=True)
    models = [model for model in everything if model._meta.managed and not model._meta.proxy]
    _run(target, target.ops.sql_flush(no_style(), [model._meta.db_table for model in models]))
    for model in models:
        names = plain_sql.attributes(model)
        rows = model._base_manager.using(source.alias).order_by().values_list(*names)
        # As `iterator`, but with the cursor on the server, which is safe inside a transaction.
        plain_sql.insert(
            model, names, ValuesListIterable(rows, True, plain_sql.ROWS_AT_ONCE), target
        )
    _run(target, target.ops.sequence_reset_sql(no_style(), models))


def _run(database: Database, statements: Iterable[str]) -> None:
    with database.cursor() as cursor:
        for sql in statements:
            cursor.execute(sql)
