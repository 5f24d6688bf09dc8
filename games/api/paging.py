"""Lists that take `?page=N`, and answer with the number of the `next` page or null."""

from typing import Annotated, TypeVar

from django.db.models import Model, QuerySet
from ninja import Query
from pydantic import Field

PAGE_SIZE = 50

M = TypeVar("M", bound=Model)
Page = Annotated[int, Query(), Field(ge=1, le=1_000_000)]


def page_of(rows: QuerySet[M], page: int) -> tuple[list[M], int | None]:
    """It reads one row more than it gives, which is cheaper than counting them all."""
    found = list(rows[(page - 1) * PAGE_SIZE : page * PAGE_SIZE + 1])
    return found[:PAGE_SIZE], page + 1 if len(found) > PAGE_SIZE else None
