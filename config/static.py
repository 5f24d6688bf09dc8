"""Static files straight from the packages, compressed and cached, with nothing to build.

Every address has one hash of all the files, as in /static/0123456789/games/site/api.js. Relative
imports inherit it, so browsers may keep every file for ever and never mix two releases. At such
an address, our scripts and stylesheets come joined with their imports. With DEBUG on there is no
hash, and each file comes as it is written.
"""

import gzip
import hashlib
import re
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.i18n import JavaScriptCatalog
from whitenoise.middleware import WhiteNoiseMiddleware

from config import joining

VERSIONED = re.compile(r"^/static/([0-9a-f]{10})/")
COMPRESSIBLE = re.compile(r"text/|.*(javascript|json|xml)")
JOINED = re.compile(r"/static/(games/.+(?<!service-worker)\.(?:js|css))")  # that one is no module
CATALOGUE = re.compile(r"/static/i18n/([\w-]+)\.js")
FOR_EVER = "public, max-age=31536000, immutable"


@cache
def version() -> str:
    paths = {
        name: Path(storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    }
    digest = hashlib.sha256()
    for name in sorted(paths):
        digest.update(name.encode() + paths[name].read_bytes())
    # These too decide what is sent.
    catalogues = [Path(each).glob("*/*/djangojs.mo") for each in settings.LOCALE_PATHS]
    for path in sorted(chain([Path(joining.__file__)], *catalogues)):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name) if settings.DEBUG else _versioned_url(name)


@lru_cache(maxsize=512)
def _versioned_url(name: str | None) -> str:
    return StaticFilesStorage().url(f"{version()}/{name}")


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __call__(self, request: HttpRequest) -> Any:
        address = VERSIONED.sub("/static/", request.path_info)
        # In an upgrade, an old server must not have its file kept under the new address.
        current = request.path_info.startswith(f"/static/{version()}/")
        file = self.find_file(address) if self.autorefresh else self.files.get(address)
        if file is not None:
            response = _answer(request, file)
            if current and response.content and (ours := JOINED.fullmatch(address)):
                response.content = joined(ours[1])
        elif (texts := CATALOGUE.fullmatch(address)) and texts[1] in dict(settings.LANGUAGES):
            response = HttpResponse(_catalogue(texts[1]), "text/javascript; charset=utf-8")
        else:
            return self.get_response(request)
        if response.content:
            _compress(request, response)
        response["Cache-Control"] = FOR_EVER if current else "no-cache"
        response["Vary"] = "Accept-Encoding"
        return response


@cache
def joined(name: str) -> bytes:
    join = joining.script if name.endswith(".js") else joining.stylesheet
    return join(name, lambda part: Path(str(finders.find(part))).read_text("utf-8")).encode()


@cache
def _catalogue(language: str) -> bytes:
    """The scripts' texts in one language, without the admin's."""
    with translation.override(language):
        return JavaScriptCatalog().get(HttpRequest(), packages="games").content


def _answer(request: HttpRequest, file: Any) -> HttpResponse:
    # No ranges: the files are small, and a range would not agree with a compressed body.
    asked = {name: value for name, value in request.META.items() if name != "HTTP_RANGE"}
    found = file.get_response(request.method, asked)
    # In one piece, since Django cannot stream a plain file under ASGI.
    response = HttpResponse(status=found.status, headers=dict(found.headers))
    if found.file:
        with found.file:
            response.content = found.file.read()
    return response


def _compress(request: HttpRequest, response: HttpResponse) -> None:
    """Once a file. WhiteNoise needs a build step for it, and Django does it on every request.

    docs/performance.md has the figures.
    """
    accepted = "gzip" in request.headers.get("Accept-Encoding", "")
    if accepted and COMPRESSIBLE.match(response["Content-Type"]):
        response.content = _gzipped(response.content)
        response["Content-Encoding"] = "gzip"
    response["Content-Length"] = len(response.content)


@lru_cache(maxsize=512)
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)
