"""How a feature says what in it belongs to a person. `games.players.belongings` has the list."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.db.models import Exists, Model, OuterRef, QuerySet

from accounts.models import User

Rows = QuerySet[Any]


@dataclass
class Merge:
    """A guest who has signed in to an account."""

    guest: User
    account: User
    follow_ups: list[Callable[[], object]] = field(default_factory=list)

    def afterwards(self, work: Callable[..., object], *arguments: object) -> None:
        """Leaves until after the commit some work that takes locks of its own."""
        self.follow_ups.append(partial(work, *arguments))


MergeRule = Callable[["Belonging", Merge], object]


@dataclass(frozen=True)
class Belonging:
    """A key or a lookup that leads to `User`, and what merge, export and deletion do with it."""

    model: type[Model]
    key: str
    merge: MergeRule
    export: Mapping[str, Callable[[Rows], Iterable[object]]]  # by section of `account.json`
    deletion: Callable[[Rows], object]

    def of(self, user: User) -> Rows:
        return self.model._base_manager.filter(**{self.key: user})


NOT_EXPORTED: Mapping[str, Callable[[Rows], Iterable[object]]] = {}


def move(*, one_per: tuple[str, ...] = (), other: str = "") -> MergeRule:
    """Gives the rows to the account.

    It passes over a row if the account has one with the same `one_per` fields, or is itself the
    `other` person in it.
    """

    def rule(belonging: Belonging, merge: Merge) -> None:
        rows = belonging.of(merge.guest)
        if one_per:
            same = {name: OuterRef(name) for name in one_per}
            rows = rows.exclude(Exists(belonging.of(merge.account).filter(**same)))
        if other:
            rows = rows.exclude(**{other: merge.account})
        rows.update(**{belonging.key: merge.account})

    return rule


def stay(belonging: Belonging, merge: Merge) -> None:
    """Leaves the rows with the guest, since they would mean nothing to the account."""


def not_for_guests(belonging: Belonging, merge: Merge) -> None:
    """Does nothing, since only an account can have such rows."""


def erase(rows: Rows) -> None:
    rows.delete()


def keep(rows: Rows) -> None:
    """Leaves the rows to the nameless account, since other people's history needs them."""
