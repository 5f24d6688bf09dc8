"""Sentences that pure code can build and an adapter can translate later."""

from collections.abc import Callable


def gettext_noop(template: str) -> str:
    """Marks text for `makemessages` without importing Django."""
    return template


class Phrase:
    """An English template and its values, which may be phrases themselves."""

    def __init__(self, template: str, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, translate: Callable[[str], str]) -> str:
        return translate(self.template) % {
            name: value.render(translate) if isinstance(value, Phrase) else value
            for name, value in self.values.items()
        }

    def __str__(self) -> str:
        return self.render(str)
