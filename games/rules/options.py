"""House rules, described as data so that forms and schemas can be built from them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from games.rules.errors import MalformedError, quoted
from games.rules.events import Json
from games.rules.phrase import gettext_noop

Value = int | str | bool

NO_YES = {False: gettext_noop("No"), True: gettext_noop("Yes")}


@dataclass(frozen=True)
class Option:
    name: str
    values: Collection[Value]  # a range of numbers, or choices, which a mapping gives labels
    label: str = ""
    help: str = ""
    example: str = ""  # one sentence
    # An option with a default here is in a position only if it was chosen, so adding one changes
    # no view or record of a table without it. `Game.with_defaults` spells out the others.
    default: Value | None = None
    ours: bool = False  # tradition leaves its default open

    def of(self, options: Json) -> Any:
        """Gives its value at a table. A missing option means its default."""
        return options.get(self.name, self.default)

    def schema(self) -> Json:
        about: Json = {"title": self.label, "description": f"{self.help} {self.example}".strip()}
        if self.default is not None:
            about["default"] = self.default
        if isinstance(self.values, range):
            low, high = self.values[0], self.values[-1]
            return about | {"type": ["integer", "null"], "minimum": low, "maximum": high}
        return about | {"enum": [*self.values, None]}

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


@dataclass(frozen=True)
class Preset:
    """A named set of options that the new-table page offers."""

    name: str
    title: str
    summary: str  # one line
    options: Json


def options_schema(known: Sequence[Option]) -> Json:
    """Gives in JSON Schema, for the API's document and the record's."""
    return {
        "properties": {option.name: option.schema() for option in known},
        "additionalProperties": False,
    }


def chosen_options(given: object, known: Sequence[Option]) -> Json:
    """Gives the checked options that were really chosen: absent and null both mean the default."""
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
