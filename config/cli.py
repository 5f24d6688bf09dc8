"""The `tapete` command, which is also `manage.py`."""

import atexit
import gc
import logging
import os
import sys
import threading
from importlib import import_module
from tempfile import TemporaryDirectory
from types import TracebackType

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

_NEED_NO_SITE = {"arena", "replay"}


def main() -> None:
    # At Python's own threshold, looking for garbage is a fifth of importing and of migrating.
    gc.set_threshold(20_000, 5, 5)
    if sys.argv[1:2] == ["serve"] and "--lan" in sys.argv:  # the settings load before the command
        os.environ["TAPETE_PRIVATE_NETWORK"] = "on"
    if _NEED_NO_SITE.isdisjoint(sys.argv[1:2]):
        _run()
        return
    # Loading the settings makes a data folder and a key, which these must not need or leave.
    with TemporaryDirectory() as scratch:
        os.environ["TAPETE_DATA_DIR"] = scratch
        _run()


def _run() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    if not any(argument.startswith("--settings") for argument in sys.argv):
        try:
            import_module(os.environ["DJANGO_SETTINGS_MODULE"])
        except (ImproperlyConfigured, OSError, ValueError) as error:
            # Django would hide this behind "Unknown command", or a traceback.
            sys.exit(f"The settings cannot be used: {error}")
    # Python would print these itself, past the formatter that hides secrets and cards.
    sys.excepthook = _log_uncaught
    threading.excepthook = lambda each: _log_uncaught(*each[:3])
    atexit.register(gc.freeze)  # collecting garbage on the way out is a third of a short command
    execute_from_command_line()


def _log_uncaught(
    kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
) -> None:
    if not issubclass(kind, KeyboardInterrupt | SystemExit):
        logging.getLogger(__name__).critical("Stopped by an error", exc_info=error)
