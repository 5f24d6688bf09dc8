"""Names a script's imports in the page, so that the browser asks for all of them at once."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

# An import that this misses still works, a round trip later. A browser test watches for that.
IMPORT = re.compile(r'^(?:import|export)\b[^;"=]*"(\.[^"]+)";', re.MULTILINE)


def module(name: str) -> SafeString:
    """Runs the static file `name` as a module, and preloads all that it imports."""
    return _tags(name) if settings.DEBUG else _cached_tags(name)


def _tags(name: str) -> SafeString:
    imports = [(static(each),) for each in _imported_by(name)]
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', imports)
    return format_html('<script type="module" src="{}"></script>{}', static(name), preloads)


_cached_tags = cache(_tags)


def _imported_by(name: str) -> list[str]:
    """Lists the modules that must arrive before this one can run."""
    found = [name]
    for importer in found:  # which grows as it is read
        if not (path := finders.find(importer)):
            raise FileNotFoundError(f"{name} needs {importer}, which is not a static file")
        for relative in IMPORT.findall(Path(path).read_text("utf-8")):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(importer), relative))
            if imported not in found:
                found.append(imported)
    return found[1:]
