"""Static files straight from the packages, compressed and cached, with nothing to build.

Every address has one hash of all the files, as in /static/0123456789/games/site/api.js. Relative
imports inherit it, so browsers may keep every file for ever and never mix two releases.
"""

import gzip
import hashlib
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse
from whitenoise.middleware import WhiteNoiseMiddleware

VERSIONED = re.compile(r"^/static/([0-9a-f]{10})/")
COMPRESSIBLE = re.compile(r"text/|.*(javascript|json|xml)")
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
    return digest.hexdigest()[:10]


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name if settings.DEBUG else f"{version()}/{name}")


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __call__(self, request: HttpRequest) -> Any:
        address = VERSIONED.sub("/static/", request.path_info)
        file = self.find_file(address) if self.autorefresh else self.files.get(address)
        if file is None:
            return self.get_response(request)
        # No ranges: the files are small, and a range would not agree with a compressed body.
        asked = {name: value for name, value in request.META.items() if name != "HTTP_RANGE"}
        found = file.get_response(request.method, asked)
        # In one piece, since Django cannot stream a plain file under ASGI.
        response = HttpResponse(status=found.status, headers=dict(found.headers))
        if found.file:
            with found.file:
                response.content = found.file.read()
            _compress(request, response)
        # In an upgrade, an old server must not have its file kept under the new address.
        current = request.path_info.startswith(f"/static/{version()}/")
        response["Cache-Control"] = FOR_EVER if current else "no-cache"
        response["Vary"] = "Accept-Encoding"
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
