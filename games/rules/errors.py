from games.rules.phrase import Phrase

QUOTE_LENGTH = 24


class RefusalError(Exception):
    """A no that a person can read. The message names the cause, and never a hidden card."""

    code: str

    def __init__(self, template: str, **values: object) -> None:
        self.phrase = Phrase(template, **values)
        super().__init__(str(self.phrase))


class RuleError(RefusalError):
    """The rules themselves refuse."""


class MalformedError(RuleError):
    """It could not be right in any position."""

    code = "malformed"


class IllegalError(RuleError):
    """It is well formed, but not allowed in this position."""

    code = "illegal"


def quoted(value: object) -> str:
    """Gives someone's input, made short and printable enough to repeat in a message."""
    text = repr(value)
    return text if len(text) <= QUOTE_LENGTH else f"{text[:QUOTE_LENGTH]}…"
