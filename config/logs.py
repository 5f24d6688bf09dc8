"""Keeps secrets, cards and forged lines out of the log, whoever wrote the message."""

import copy
import logging
import re

from django.http import HttpRequest

_HIDDEN = "[hidden]"
_SECRETS = re.compile(
    r"""
      tapete_[\w-]{40,}                          # an API token
    | \b[0-9a-f]{64}\b                           # a shuffle's secret or seed
    | (?<=://)[^/@\s]*:[^/@\s]*(?=@)             # the password in an address
    | (?<=DETAIL:\ \ ).* | (?<=CONTEXT:\ \ ).*   # PostgreSQL quotes the row that it refused
    | (?<![\w%/.:-])(?:1[0-2]|[1-9])[oceb]\b     # a Spanish card
    | (?<![\w%/.:-])(?:(?:10|[2-9JQKA])[SHDC]|X[RB])\b  # a French card
    """,
    re.VERBOSE,
)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record, message = copy.copy(record), record.getMessage()
        # A path may be a password-reset link, or the invitation to a private match.
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            found = request.resolver_match
            message = message.replace(request.path, f"/{found.route}" if found else _HIDDEN)
        record.msg, record.args = _CONTROL.sub(lambda each: ascii(each[0])[1:-1], message), None
        # Only a record's first line starts at the margin, so no quoted text can pose as one.
        return _SECRETS.sub(_HIDDEN, super().format(record)).replace("\n", "\n  ")
