"""A script or a stylesheet in one piece with all that it imports, so that it takes one request.

Names are paths among the static files. ESLint keeps the scripts to the forms that are known here.
"""

import posixpath
import re
from collections.abc import Callable

Reader = Callable[[str], str]

IMPORT = re.compile(
    r"^(?P<verb>import|export) (?:(?:\{(?P<names>[^}]*)\}|\* as (?P<whole>\w+)) from )?"
    r'"(?P<path>.+)";',
    re.MULTILINE,
)
EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+))", re.MULTILINE)
CSS_ADDRESS = re.compile(r'@import url\("(?P<sheet>.+?)"\);|url\("(?P<picture>[\w./-]+)"\)')

# All the scripts of a page share one table, so a module that two of them hold still runs once.
PREAMBLE = """const $modules = (globalThis.tapeteModules ??= {});
const $import = (base, path) => import(new URL(path, base));
"""


def script(name: str, read: Reader) -> str:
    """Each module becomes a function that returns its exports, after those that it needs."""
    parts: list[str] = []
    exports: dict[str, list[str]] = {}

    def add(module: str, importers: tuple[str, ...]) -> None:
        if module in importers:
            raise ValueError(f"{module} imports itself, by way of {importers[-1]}")
        if module in exports:
            return
        source = read(module)
        offered = EXPORT.findall(source)

        def bind(line: re.Match[str]) -> str:
            other = _beside(module, line["path"])
            add(other, (*importers, module))
            names = re.findall(r"\w+", line["names"] or "")
            if unknown := set(names) - set(exports[other]):
                raise ValueError(f"{module}: {other} does not export {', '.join(sorted(unknown))}")
            if line["verb"] == "export":
                offered.extend(names)
            return f'const {line["whole"] or _braced(names)} = $modules["{other}"];'

        body = EXPORT.sub("", IMPORT.sub(bind, source))
        body = re.sub(r"\bimport\(", "$import($url, ", body).replace("import.meta.url", "$url")
        exports[module] = offered
        # Nothing waits for a module that exports nothing, so only such a one may await.
        parts.append(
            f'$modules["{module}"] ??= ({"" if offered else "async "}($url) => {{\n'
            f"{body}return {_braced(offered)};\n"
            f'}})(new URL("{_seen_from(name, module)}", import.meta.url).href);\n'
        )

    add(name, ())
    return (
        f'{PREAMBLE}{"".join(parts)}export const {_braced(exports[name])} = $modules["{name}"];\n'
    )


def stylesheet(name: str, read: Reader) -> str:
    def text_of(sheet: str) -> str:
        def resolve(address: re.Match[str]) -> str:
            if address["sheet"]:
                return text_of(_beside(sheet, address["sheet"]))
            return f'url("{_seen_from(name, _beside(sheet, address["picture"]))}")'

        return CSS_ADDRESS.sub(resolve, read(sheet))

    return text_of(name)


def _beside(name: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), path))


def _seen_from(name: str, other: str) -> str:
    return "../" * name.count("/") + other


def _braced(names: list[str]) -> str:
    return f"{{ {', '.join(names)} }}"
