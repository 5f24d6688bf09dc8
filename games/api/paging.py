"""Lists that take `?page=N`, and answer with the number of the `next` page or null."""

from collections.abc import Iterable
from typing import Annotated, Protocol, TypeVar

from ninja import Query
from pydantic import Field

PAGE_SIZE = 50

T = TypeVar("T", covariant=True)
Page = Annotated[int, Query(), Field(ge=1, le=1_000_000)]


class Rows(Protocol[T]):
    def __getitem__(self, span: slice, /) -> Iterable[T]: ...


def page_of(rows: Rows[T], page: int) -> tuple[list[T], int | None]:
    """It reads one row more than it gives, which is cheaper than counting them all."""
    found = list(rows[(page - 1) * PAGE_SIZE : page * PAGE_SIZE + 1])
    return found[:PAGE_SIZE], page + 1 if len(found) > PAGE_SIZE else None
