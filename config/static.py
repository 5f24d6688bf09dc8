"""Static files as they are written, straight from the packages, with nothing to build.

Every address has one hash of all the files, as in /static/0123456789/games/site/api.js. Relative
imports inherit it, so browsers may keep every file for ever and never mix two releases. With DEBUG
on there is no hash.
"""

import gzip
import hashlib
import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.utils import translation
from django.views.i18n import JavaScriptCatalog
from whitenoise.middleware import WhiteNoiseMiddleware

ADDRESS = re.compile(r"/static/(?:(?P<version>[0-9a-f]{10})/)?(?P<name>.*)")
CATALOGUE = re.compile(r"/static/i18n/([\w-]+)\.js")
COMPRESSIBLE = re.compile(r"text/|.*(javascript|json|xml)")
FOR_EVER = "public, max-age=31536000, immutable"


@cache
def version() -> str:
    """Returns a hash of all the static files, and of the scripts' translations."""
    paths = {
        name: Path(storage.path(name))
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    }
    digest = hashlib.sha256()
    for name in sorted(paths):
        digest.update(name.encode() + paths[name].read_bytes())
    catalogues = [Path(each).glob("*/*/djangojs.mo") for each in settings.LOCALE_PATHS]
    for path in sorted(chain(*catalogues)):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name if settings.DEBUG else f"{version()}/{name}")


class StaticFiles:
    """Has WhiteNoise serve a file by its plain name, and then compresses the answer."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response
        self.whitenoise = WhiteNoiseMiddleware(get_response=_catalogue_or_404)

    def __call__(self, request: HttpRequest) -> HttpResponse:
        asked = ADDRESS.fullmatch(request.path_info)
        if not asked:
            return self.get_response(request)
        is_current = asked["version"] == version()
        if asked["version"] and not is_current and asked["name"].endswith(".js"):
            # A page of another release would run this beside its own modules. It asks for a reload.
            response: HttpResponse = HttpResponseNotFound()
        else:
            response = self._file(request, asked["name"])
        is_final = is_current and response.status_code < 400
        response["Cache-Control"] = FOR_EVER if is_final else "no-cache"
        response["Vary"] = "Accept-Encoding"
        if response.content:
            _compress(request, response)
        return response

    def _file(self, request: HttpRequest, name: str) -> HttpResponse:
        request.path_info = f"/static/{name}"
        request.META.pop("HTTP_RANGE", None)  # a range would not agree with a compressed body
        found = self.whitenoise(request)
        # In one piece, since Django cannot stream a plain file under ASGI.
        body = getattr(found, "file_to_stream", None) or found.getvalue()
        return HttpResponse(body, status=found.status_code, headers=found.headers)


def _catalogue_or_404(request: HttpRequest) -> HttpResponse:
    asked = CATALOGUE.fullmatch(request.path_info)
    if asked and asked[1] in dict(settings.LANGUAGES):
        return HttpResponse(_catalogue(asked[1]), "text/javascript; charset=utf-8")
    return HttpResponseNotFound()


@cache
def _catalogue(language: str) -> bytes:
    """Returns the scripts' texts in one language, without the admin's."""
    with translation.override(language):
        return JavaScriptCatalog().get(HttpRequest(), packages="games").content


def _compress(request: HttpRequest, response: HttpResponse) -> None:
    """Compresses each file once. WhiteNoise would need a build step for that."""
    accepted = "gzip" in request.headers.get("Accept-Encoding", "")
    if accepted and COMPRESSIBLE.match(response["Content-Type"]):
        response.content = _gzipped(response.content)
        response["Content-Encoding"] = "gzip"
    response["Content-Length"] = len(response.content)


@lru_cache(maxsize=512)
def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)
