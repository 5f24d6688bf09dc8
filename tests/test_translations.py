"""Every text has a sound translation. `make translations` mends most failures here."""

import re
import shutil
from gettext import NullTranslations
from pathlib import Path

import allauth
import polib
import pytest
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.conf import settings
from django.contrib import auth
from django.core.management import CommandError, call_command
from django.test import Client, override_settings
from django.utils.translation import trans_real

from games.management.commands.translations import DOMAINS
from tests.conftest import missing
from tests.mailbox import reader

ROOT = Path(__file__).parent.parent
LANGUAGES = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
EXTRACTED = [
    f"config/locale/{language}/LC_MESSAGES/{domain}.po"
    for language in LANGUAGES
    for domain in DOMAINS
]
REWORDED = "accounts/locale/es/LC_MESSAGES/django.po"
PLACEHOLDER_OR_TAG = re.compile(r"%(?:\(\w+\))?[sd%]|<[^>]+>")
JS_CALL = re.compile(r"\b(?:n?gettext\(|n?pgettext\(\s*\"[^\"]*\",)\s*(\"(?:[^\"\\]|\\.)*\")?")

each_catalogue = pytest.mark.parametrize("path", [*EXTRACTED, REWORDED])


def keys(catalogue):
    return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in catalogue}


def forms(entry):
    return [text for _, text in sorted(entry.msgstr_plural.items())] or [entry.msgstr]


def contents(catalogue):
    return {(entry.msgctxt, entry.msgid): forms(entry) for entry in catalogue}


@pytest.fixture(scope="module")
def updated(tmp_path_factory):
    """A copy of the source, after `make translations`."""
    if not shutil.which("xgettext"):
        missing("gettext")
    copy = tmp_path_factory.mktemp("source")
    for folder in ("accounts", "config", "games", "templates"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(copy)
        with override_settings(LOCALE_PATHS=[copy / "config/locale"]):
            call_command("translations")
    return copy


@pytest.mark.parametrize("path", EXTRACTED)
def test_a_catalogue_holds_exactly_the_texts_of_the_source(updated, path):
    assert keys(polib.pofile(ROOT / path)) == keys(polib.pofile(updated / path))


def test_the_command_refuses_to_run_outside_the_source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CommandError, match="root folder"):
        call_command("translations")


def test_no_call_in_a_script_escapes_extraction():
    """xgettext silently passes over a variable, and can lose its way in a template literal."""
    catalogue = polib.pofile(ROOT / "config/locale/es/LC_MESSAGES/djangojs.po")
    known = {f'"{polib.escape(entry.msgid)}"' for entry in catalogue}
    calls = [
        (script.name, call[1])
        for script in (ROOT / "games/static").rglob("*.js")
        for call in JS_CALL.finditer(script.read_text("utf-8"))
    ]
    assert len(calls) >= len(known)
    assert [(name, text) for name, text in calls if text not in known] == []


@each_catalogue
def test_every_entry_is_translated_in_every_plural_form(path):
    catalogue = polib.pofile(ROOT / path)
    plurals = int(re.search(r"nplurals=(\d)", catalogue.metadata["Plural-Forms"])[1])
    unfinished = [
        entry.msgid
        for entry in catalogue
        if not entry.translated()  # empty, fuzzy or obsolete
        or len(forms(entry)) != (plurals if entry.msgid_plural else 1)
    ]
    assert unfinished == []


@each_catalogue
def test_a_translation_keeps_its_placeholders_and_markup(path):
    def marks(text):
        return sorted(PLACEHOLDER_OR_TAG.findall(text))

    differing = [
        text
        for entry in polib.pofile(ROOT / path)
        for text in forms(entry)
        if marks(text) != marks(entry.msgid_plural or entry.msgid)
    ]
    assert differing == []


@each_catalogue
def test_the_compiled_catalogue_is_up_to_date(path):
    source, compiled = polib.pofile(ROOT / path), polib.mofile((ROOT / path).with_suffix(".mo"))
    assert contents(compiled) == contents(source)
    assert compiled.metadata["Plural-Forms"] == source.metadata["Plural-Forms"]


def test_the_libraries_still_have_the_messages_that_we_reword():
    ours = keys(polib.pofile(ROOT / REWORDED))
    for library in (allauth, auth):
        ours -= keys(
            polib.mofile(Path(library.__file__).parent / "locale/es/LC_MESSAGES/django.mo")
        )
    assert ours == set()


class Untranslated(NullTranslations):
    """As a language's last fallback, it hears of each text that no catalogue has."""

    def __init__(self):
        super().__init__()
        self.texts = set()

    def gettext(self, message):
        self.texts.add(message)
        return message

    def ngettext(self, singular, plural, count):
        return self.gettext(singular)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_pages_of_django_and_allauth_are_translated_too(db, language, monkeypatch):
    untranslated = Untranslated()
    monkeypatch.setattr(trans_real.translation(language), "_fallback", untranslated)
    user = reader("ana")
    user.set_password("a long secret")
    user.save()
    browser = Client(headers={"Accept-Language": language})

    def visit(*pages):
        for page in pages:
            assert browser.get(f"/accounts/{page}/").status_code == 200, page

    def submit(page, **form):
        return browser.post(f"/accounts/{page}/", form, follow=True)

    visit("login", "signup", "password/reset", "password/reset/done", "inactive")
    submit("signup", username="", email="nowhere", password1="123")
    submit("password/reset", email=user.email)
    submit("login", login="ana", password="wrong")
    submit("login", login="ana", password="a long secret")
    visit("reauthenticate")
    submit("reauthenticate", password="a long secret")
    visit("email", "password/change", "logout", "2fa", "2fa/totp/activate")
    TOTP.activate(user, generate_totp_secret())
    RecoveryCodes.activate(user)
    visit("2fa", "2fa/totp/deactivate", "2fa/recovery-codes", "2fa/recovery-codes/generate")
    visit("reauthenticate", "2fa/reauthenticate")
    submit("logout")
    submit("login", login="ana", password="a long secret")
    assert submit("2fa/authenticate", code="wrong").context["form"].errors

    assert untranslated.texts == set()
