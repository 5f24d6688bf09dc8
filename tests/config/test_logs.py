import logging
import sys

import pytest
from django.urls import resolve

from config.logs import DiscreetFormatter


def logged(message, *values, **details):
    record = logging.makeLogRecord({"msg": message, "args": values, **details})
    return DiscreetFormatter().format(record)


@pytest.mark.parametrize(
    ("message", "kept"),
    [
        (f"bad token tapete_{'aB3-' * 11}", "bad token [hidden]"),
        (f"secret {'0f' * 32}", "secret [hidden]"),
        ("at redis://ana:hunter2@host/0", "at redis://[hidden]@host/0"),
        ("you hold no 12e, '10H' or XR", "you hold no [hidden], '[hidden]' or [hidden]"),
        ("DETAIL:  Failing row contains (1, 2)", "DETAIL:  [hidden]"),
        ("2001:db8::3e GET /m/<id>/ 200 12 ms", "2001:db8::3e GET /m/<id>/ 200 12 ms"),
    ],
)
def test_secrets_and_cards_are_hidden_and_nothing_else(message, kept):
    assert logged(message) == kept


def test_a_users_text_cannot_start_a_line_or_colour_the_terminal():
    assert logged("name %s", "ana\nERROR forged\x1b[2J") == r"name ana\nERROR forged\x1b[2J"


def test_a_traceback_is_kept_but_hides_cards_and_starts_no_line():
    try:
        raise ValueError(f"cannot play {12}o\nERROR forged")
    except ValueError:
        text = logged("failed", exc_info=sys.exc_info())
    assert text.endswith("ValueError: cannot play [hidden]\n  ERROR forged")


def test_a_failed_request_is_named_by_its_route_and_not_its_secret_path(rf):
    request = rf.get("/m/PrivateMatch/")
    request.resolver_match = resolve(request.path)
    text = logged("Internal Server Error: %s", request.path, request=request)
    assert text == f"Internal Server Error: /{request.resolver_match.route}"
