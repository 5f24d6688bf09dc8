"""House rules, described as data so that forms and schemas can be built from them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from games.rules.errors import MalformedError, quoted
from games.rules.events import Json
from games.rules.phrase import gettext_noop

Value = int | str | bool


@dataclass(frozen=True)
class Option:
    name: str
    values: Collection[Value]  # a range of numbers, or choices, which a mapping gives labels
    label: str = ""
    help: str = ""  # one sentence, with an example
    default: Value | None = None  # none where it depends on the table: see `Game.with_defaults`

    def of(self, options: Json) -> Any:
        """Its value at a table. A missing option means its default."""
        return options.get(self.name, self.default)

    def check(self, value: object) -> None:
        # Compared with their types, because True == 1 and 40.0 == 40.
        if type(value) is type(next(iter(self.values))) and value in self.values:
            return
        if isinstance(self.values, range):
            raise MalformedError(
                gettext_noop("%(option)s must be a whole number from %(low)s to %(high)s"),
                option=self.name,
                low=self.values[0],
                high=self.values[-1],
            )
        raise MalformedError(
            gettext_noop("%(option)s must be one of: %(all)s"),
            option=self.name,
            all=", ".join(str(each).lower() for each in self.values),
        )


def chosen_options(given: object, known: Sequence[Option]) -> Json:
    """The checked options that were really chosen: absent and null both mean the default."""
    if given is None:
        return {}
    if not isinstance(given, dict):
        raise MalformedError(gettext_noop("the options must be an object"))
    by_name = {option.name: option for option in known}
    for name, value in given.items():
        if name not in by_name:
            raise MalformedError(
                gettext_noop("there is no option %(option)s; the options are: %(all)s"),
                option=quoted(name),
                all=", ".join(by_name),
            )
        if value is not None:
            by_name[name].check(value)
    return {name: value for name, value in given.items() if value is not None}
