"""Drops the devices that were added without "Remember me", whose pushes outlast their sessions."""

from contextlib import suppress
from typing import Any

from django.core import signing
from django.db import migrations


def drop_them(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    devices = apps.get_model("accounts", "Device").objects.using(alias)
    sessions = apps.get_model("sessions", "Session").objects.using(alias)
    if not devices.exists():
        return
    for stored in sessions.values_list("session_data", flat=True):
        with suppress(signing.BadSignature):  # of another key, and so no longer a session
            session = signing.loads(stored, salt="django.contrib.sessions.SessionStore")
            if session.get("_session_expiry") == 0 and "push_browser" in session:
                devices.filter(browser=session["push_browser"]).delete()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_letters_and_failed_pushes"), ("sessions", "0001_initial")]

    operations = [migrations.RunPython(drop_them, migrations.RunPython.noop)]
