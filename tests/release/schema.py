"""A database's tables in a form that can be compared."""

from django.db import connection


def schema():
    """Leaves out the order of columns and the names of constraints, on which nothing depends."""
    read = connection.introspection
    with connection.cursor() as cursor:
        return {
            table: [
                sorted(map(repr, read.get_table_description(cursor, table))),
                sorted(map(repr, read.get_constraints(cursor, table).values())),
            ]
            for table in read.table_names(cursor)
        }
