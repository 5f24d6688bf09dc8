import gzip
import re
from pathlib import Path
from urllib.parse import urljoin

import pytest
from django.contrib.staticfiles import finders
from django.templatetags.static import static

from config import joining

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


def test_every_script_and_stylesheet_comes_with_all_that_it_imports(client):
    root = Path(finders.find("games")).parent
    for path in [*root.rglob("*.js"), *root.rglob("*.css")]:
        address = static(str(path.relative_to(root)))
        text = client.get(address).text
        assert not re.search(r"^@?import |^export (?!const \{)", text, re.MULTILINE), path
        for picture in re.findall(r'url\("([^:"]+)"\)', text):
            assert client.get(urljoin(address, picture)).status_code == 200, path


@pytest.mark.parametrize(
    ("other", "fault"),
    [("export const y = 1;", "b.js does not export x"), ('import "./a.js";', "imports itself")],
)
def test_modules_that_a_browser_could_not_run_joined_are_refused(other, fault):
    with pytest.raises(ValueError, match=fault):
        joining.script("a.js", {"a.js": 'import { x } from "./b.js";', "b.js": other}.get)


def test_the_scripts_texts_are_kept_for_ever_in_each_language(client, db):
    response = client.get(static("i18n/es.js"))
    assert '"Your turn": "Te toca"' in response.text
    assert "immutable" in response["Cache-Control"]
    assert client.get(static("i18n/xx.js")).status_code == 404
