import gzip
import re
from pathlib import Path
from urllib.parse import urljoin

from django.contrib.staticfiles import finders
from django.template import Context, Template
from django.templatetags.static import static

NAME = "games/decks/spanish.svg"
CONTENT = Path(finders.find(NAME)).read_bytes()


def test_a_file_is_compressed_and_kept_for_ever_at_its_versioned_address(client):
    response = client.get(static(NAME), headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(response.content) == CONTENT
    assert int(response["Content-Length"]) == len(response.content) < len(CONTENT) / 2
    assert "immutable" in response["Cache-Control"]
    assert response["Vary"] == "Accept-Encoding"


def test_any_other_address_of_a_file_is_revalidated(client):
    for address in (f"/static/{NAME}", f"/static/0000000000/{NAME}"):
        response = client.get(address)
        assert (response.content, response["Cache-Control"]) == (CONTENT, "no-cache")
        assert client.get(address, headers={"If-None-Match": response["ETag"]}).status_code == 304


def test_nothing_outside_the_static_folders_is_served(client, db):
    assert client.get("/static/../config/settings.py").status_code == 404


def test_a_page_of_another_release_is_refused_this_ones_scripts(client):
    response = client.get("/static/0000000000/games/site/api.js")
    assert (response.status_code, response["Cache-Control"]) == (404, "no-cache")


def test_a_missing_file_is_not_remembered_and_a_range_is_ignored(client):
    missing = client.get(static("games/site/missing.js"))
    assert (missing.status_code, missing["Cache-Control"]) == (404, "no-cache")
    assert client.get(static(NAME), headers={"Range": "bytes=0-9"}).content == CONTENT


def test_scripts_and_stylesheets_come_as_they_are_written(client):
    root = Path(finders.find("games")).parent
    for path in [*root.rglob("*.js"), *root.rglob("*.css")]:
        assert client.get(static(str(path.relative_to(root)))).content == path.read_bytes()


def test_a_stylesheet_names_only_pictures_that_exist_and_no_other_stylesheet(client):
    root = Path(finders.find("games")).parent
    for path in root.rglob("*.css"):
        address, text = static(str(path.relative_to(root))), path.read_text()
        assert "@import" not in text, f"{path} would cost a round trip: link both in the page"
        for picture in re.findall(r'url\("([^:"]+)"\)', text):
            assert client.get(urljoin(address, picture)).status_code == 200, path


def test_a_module_is_named_with_what_it_imports_however_deep():
    tags = Template("{% load site %}{% module 'games/lobby/queue.js' %}").render(Context())
    assert f'<script type="module" src="{static("games/lobby/queue.js")}">' in tags
    imports = ("lobby/tickets", "site/api", "site/dom", "site/me", "site/text")
    preloaded = re.findall(r'rel="modulepreload" href="(.+?)"', tags)
    assert sorted(preloaded) == [static(f"games/{name}.js") for name in imports]


def test_the_scripts_texts_are_kept_for_ever_in_each_language(client, db):
    response = client.get(static("i18n/es.js"))
    assert '"Your turn": "Te toca"' in response.text
    assert "immutable" in response["Cache-Control"]
    assert client.get(static("i18n/xx.js")).status_code == 404
