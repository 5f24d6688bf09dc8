"""What each kind of notice says, when it is true, and how it reaches its reader.

To add a kind, name it in `models.Kind`, add its `Definition` to `DEFINITIONS` in the `notices.py`
of the feature that it is about, and call `notices.tell` where it becomes true. A notice replaces
the reader's earlier one of its kind at the same table or, with no table, from the same sender.
"""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import TYPE_CHECKING

from django.db.models import Q, TextChoices
from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy
from django_stubs_ext import StrPromise

from games import features
from games.notifications.models import Kind, Notice

if TYPE_CHECKING:
    from games.notifications.timing import Item


class Topic(TextChoices):
    """A player chooses between push and mail for each of these."""

    TURN = "turn", gettext_lazy("Your turn")
    REMINDER = "reminder", gettext_lazy("Time running out")
    INVITATION = "invitation", gettext_lazy("Invitations")
    READY = "ready", gettext_lazy("A table is ready")
    RESULT = "result", gettext_lazy("Results")
    OTHER = "other", gettext_lazy("Everything else")


def _table_or_home(notice: Notice) -> str:
    return reverse("match", args=[notice.match_id]) if notice.match_id else reverse("home")


@dataclass(frozen=True)
class Definition:
    kind: Kind
    # A text may name the `game`, the `name` of the sender, and any of the notice's details.
    headline: StrPromise | Callable[[Notice], str]
    _: KW_ONLY
    holds: Callable[[], Q] = Q  # the condition on the notice's row under which it is still true
    news_holds: Callable[[str], Q] = lambda news: Q()  # and for each `Notice.news`, if it has any
    url: Callable[[Notice], str] = _table_or_home
    lines: Callable[["Item"], list[str]] = lambda item: []  # in a letter, beneath the headline
    summary: Callable[[Notice], list[str]] = lambda notice: []  # in the inbox, after the headline
    topic: Topic = Topic.OTHER
    is_call: bool = False  # others wait for the reader, so it appears over any open page
    is_rationed: bool = False  # a stranger can cause it at will, so few a day go beyond the inbox
    from_guests: bool = False  # a guest's too goes beyond the inbox, since they share a table


@cache
def definitions() -> dict[str, Definition]:
    return {each.kind: each for each in features.collect("notices", "DEFINITIONS")}


def of(kind: str) -> Definition:
    return definitions()[kind]


def calls() -> list[str]:
    return [kind for kind, definition in definitions().items() if definition.is_call]


def headline(notice: Notice) -> str:
    """Gives a letter's subject, which is also a push's title."""
    words = of(notice.kind).headline
    return words(notice) if callable(words) else filled_in(words, notice)


def title(notice: Notice) -> str:
    """Gives what the inbox shows."""
    return ". ".join([headline(notice), *of(notice.kind).summary(notice)])


def url(notice: Notice) -> str:
    return of(notice.kind).url(notice)


def filled_in(words: StrPromise, notice: Notice) -> str:
    return words % {
        **notice.details,
        "game": gettext(notice.match.rules.title) if notice.match else "",
        "name": notice.sender.local_name if notice.sender else "",
    }
