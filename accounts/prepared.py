"""Queries that are turned into SQL once. They read the database afresh at every call.

Building a small query takes the ORM several times as long as running it, and a page has a dozen:
see docs/performance.md. So this is for what is asked at every visit or move, and only for reading.

    @prepared
    def _latest(user: User, now: datetime, *, most: int) -> QuerySet[Notice]:
        return Notice.objects.filter(user=user, created_at__lt=now).order_by("-pk")[:most]

The body runs once, and gets a placeholder for each positional argument, good only as a value in a
lookup. Such an argument is a number, a text, a date, a time, a row, or a list of one of these.
None, and any keyword argument, reaches the body as it is, and gets a statement of its own.
"""

import re
from collections.abc import Callable
from copy import copy
from datetime import date, datetime
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import Expression, Func, Model, QuerySet
from django.db.transaction import TransactionManagementError

STATEMENTS_KEPT = 100  # of one query: each length of a list needs its own

P = ParamSpec("P")
Row = TypeVar("Row")
Shape = tuple[type, int] | None  # of an argument: the type of its values, and how many

_FIELDS: dict[type, "models.Field[Any, Any]"] = {
    int: models.BigIntegerField(),
    str: models.CharField(),
    date: models.DateField(),
    datetime: models.DateTimeField(),
}
_COUNT = Func(template="COUNT(*)", output_field=models.IntegerField())


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """A function that builds a query becomes one that returns its rows."""

    @lru_cache(STATEMENTS_KEPT)
    def statement(*shapes: Shape, **fixed: Any) -> _Statement:
        slots: Any = [shape and _Slot(place, *shape) for place, shape in enumerate(shapes)]
        return _Statement(build(*slots, **fixed))

    @wraps(build)
    def rows(*args: P.args, **kwargs: P.kwargs) -> list[Row]:
        values = [_values_of(each) for each in args]
        if not all(map(_fits_sql, values)):  # the ORM knows what to make of it
            return list(build(*args, **kwargs))
        fixed: dict[str, Any] = kwargs
        return statement(*map(_shape_of, values), **fixed).run(values)

    return rows


def prepared_count(build: Callable[P, QuerySet[Any, Any]]) -> Callable[P, int]:
    """As `prepared`, for the number of rows of a query that is not sliced, grouped or distinct."""

    def counting(*args: P.args, **kwargs: P.kwargs) -> QuerySet[Any, int]:
        return build(*args, **kwargs).order_by().values_list(_COUNT, flat=True)

    rows = prepared(counting)
    return lambda *args, **kwargs: sum(rows(*args, **kwargs))


def _values_of(argument: object) -> list[Any]:
    several = argument if isinstance(argument, list) else [argument]
    return [each.pk if isinstance(each, Model) else each for each in several]


def _fits_sql(values: list[Any]) -> bool:
    """Not an empty list, nor a number too large for any column."""
    return bool(values) and not any(isinstance(v, int) and v.bit_length() > 63 for v in values)


def _shape_of(values: list[Any]) -> Shape:
    return None if values == [None] else (type(values[0]), len(values))


class _Slot(Expression):
    """Stands for an argument while its query is built."""

    def __init__(self, place: int, kind: type, length: int) -> None:
        super().__init__(next(_FIELDS[base] for base in kind.__mro__ if base in _FIELDS))
        self.place, self.length = place, length

    @property
    def pk(self) -> "_Slot":
        return self

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return ", ".join(["%s"] * self.length), [(self, index) for index in range(self.length)]


class _Statement:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self.queryset = queryset
        self.compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        if any(re.match(r"\d{4}-\d\d-\d\d", str(each)) for each in self.params):
            raise TypeError("This query would keep its time for ever. Pass it as an argument.")
        columns = [column for column, *_ in self.compiler.select[: self.compiler.col_count]]
        converters = self.compiler.get_converters(columns)
        vars(self.compiler).update(get_converters=lambda columns: converters)

    def run(self, values: list[list[Any]]) -> list[Any]:
        """Django executes it and makes the rows, with a compiler that knows its answer."""
        database = connections[DEFAULT_DB_ALIAS]
        locks = self.queryset.query.select_for_update and database.features.has_select_for_update
        if locks and database.get_autocommit():
            raise TransactionManagementError("select_for_update needs a transaction.")

        def filled(slot: _Slot, index: int) -> Any:
            return slot.output_field.get_db_prep_value(values[slot.place][index], database)

        params = [filled(*each) if isinstance(each, tuple) else each for each in self.params]
        compiler, queryset = copy(self.compiler), self.queryset.all()
        vars(compiler).update(connection=database, as_sql=lambda: (self.sql, params))
        vars(queryset.query).update(get_compiler=lambda *args, **kwargs: compiler)
        return list(queryset)
