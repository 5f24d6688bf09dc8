import gzip
from pathlib import Path

from django.contrib.staticfiles import finders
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
