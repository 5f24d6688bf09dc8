"""Words that come from elsewhere, as the site puts them."""

import re
from pathlib import Path

import allauth
import polib
import pytest
from django.test import Client

from games.matches import visibility
from tests.play import person, start_match

REWORDED = Path(__file__).parents[2] / "accounts/locale/en/LC_MESSAGES/django.po"
CAPTION = re.compile(r"<(?:h1|h2|label|button)\b[^>]*>(?:<input[^>]*>)?([^<]+)")

pytestmark = pytest.mark.django_db


def test_a_bot_is_named_in_the_readers_language_but_not_in_the_view():
    table = start_match(people=1, bots=["plain"])
    browser = Client(headers={"Accept-Language": "ru"})
    browser.force_login(person("ana"))

    for path in ("/matches/mine/", f"/m/{table.match.pk}/replay/"):
        page = browser.get(path).text
        assert "Бот Лис" in page
        assert "Bot 1" not in page
    assert "Bot 1" in [player["name"] for player in visibility.view_for(table, None)["players"]]


@pytest.mark.parametrize(
    "page", ["reauthenticate", "password/change", "password/reset/done", "logout", "2fa"]
)
def test_the_pages_of_allauth_have_no_title_case(client, page):
    user = person("ana")
    user.set_password("a long secret")
    user.save()
    client.force_login(user)

    main = client.get(f"/accounts/{page}/").text.partition("<main")[2]

    captions = [text.strip() for text in CAPTION.findall(main)]
    assert captions
    assert [text for text in captions if re.search(r"[ -][A-Z][a-z]", text)] == []


def test_the_english_rewording_is_compiled_and_allauth_still_has_its_messages():
    def texts(catalogue):
        return {entry.msgid: entry.msgstr for entry in catalogue}

    ours = texts(polib.pofile(REWORDED))
    theirs = texts(polib.mofile(Path(allauth.__file__).parent / "locale/es/LC_MESSAGES/django.mo"))
    assert texts(polib.mofile(REWORDED.with_suffix(".mo"))) == ours
    assert ours.keys() <= theirs.keys()
