"""Joins a page's many stylesheets and modules, so that a browser with an empty cache makes few requests.

On a server, a joined file's address lists its parts, so any worker can make it. Nothing is built beforehand.
"""

import posixpath
import re
from collections.abc import Callable, Sequence
from graphlib import TopologicalSorter

from clusterwalk_app.resources import STATIC

FOLDER = "joined/"

# The static site's own script stays apart, since it must share its modules with the entry page's script.
_TAG = re.compile(
    r'<(?:link rel="stylesheet" href|script (?P<kind>type="module"|defer) src)='
    r'"(?P<static>[./]+static/\w+/)(?!js/site/)(?P<name>[\w./-]+)">(?:</script>)?'
)
_IMPORT = re.compile(r'^import (?:(?P<names>\{[^}]*\}|\* as \w+) from )?"(?P<path>\.[^"]+)";', re.MULTILINE)
_EXPORTED_DECLARATION = re.compile(
    r"^export (?=(?:async function|function\*?|class|const) (\w+))", re.MULTILINE
)
_EXPORT_LIST = re.compile(r"^export \{([^}]*)\};", re.MULTILINE)
_UNSUPPORTED = re.compile(r"^(?:import|export)\b.*|\bimport\.meta|\bawait import\(", re.MULTILINE)
# Only a module that has not finished at once is awaited. WebKit fires DOMContentLoaded at the first `await`.
_RUN_ONCE = """if (!$modules["{name}"]) {{
const $running = (async () => {{
{body}
}})();
if (!$modules["{name}"]) await $running;
}}"""


def with_joined_files(html: str, name_of: Callable[[list[str]], str] = ",".join) -> str:
    """Rewrite a page's tags. The order in which rules apply and scripts run stays the same.

    `name_of` returns the name in FOLDER of the file that joins the given parts.
    """

    def address(tags: Sequence[re.Match[str]]) -> str:
        return tags[0]["static"] + FOLDER + name_of([tag["name"] for tag in tags])

    sheets: list[re.Match[str]] = []
    scripts: list[list[re.Match[str]]] = [[]]
    for tag in _TAG.finditer(html):
        if tag["kind"] == "defer":  # The modules before Plotly go on working while it is still loading.
            scripts.append([])
        else:
            (scripts[-1] if tag["kind"] else sheets).append(tag)
    new_tags = {tag.start(): "" for group in (sheets, *scripts) for tag in group}
    if sheets:
        new_tags[sheets[0].start()] = f'<link rel="stylesheet" href="{address(sheets)}">'
    for group in filter(None, scripts):
        new_tags[group[0].start()] = f'<script type="module" src="{address(group)}"></script>'
    return _TAG.sub(lambda tag: new_tags.get(tag.start(), tag[0]), html)


def joined_styles(sheets: Sequence[str]) -> str:
    return "\n".join((STATIC / sheet).read_text("utf-8") for sheet in sheets)


def joined_script(entries: Sequence[str]) -> str:
    """Return one script that runs those modules and all that they import, each in a scope of its own.

    The scripts of a page share `clusterwalkModules`, which has each module's exports, so none runs twice.
    """
    bodies: dict[str, str] = {}
    imports: dict[str, list[str]] = {}

    def add(name: str) -> None:
        if name not in imports:
            body, imports[name] = _as_function_body(name)
            for imported in imports[name]:
                add(imported)
            bodies[name] = body

    for entry in entries:
        add(entry)
    TopologicalSorter(imports).prepare()  # This raises an error that names any cycle of imports.
    runs = (_RUN_ONCE.format(name=name, body=body) for name, body in bodies.items())
    return "\n".join(["const $modules = (globalThis.clusterwalkModules ??= {});", *runs])


def _as_function_body(name: str) -> tuple[str, list[str]]:
    """Turn a module's imports into variables and its exports into an object. Also list what it imports."""
    imports: list[str] = []

    def as_variables(found: re.Match[str]) -> str:
        imports.append(posixpath.normpath(posixpath.join(posixpath.dirname(name), found["path"])))
        names = (found["names"] or "").removeprefix("* as ").replace(" as ", ": ")
        return f'const {names} = $modules["{imports[-1]}"];' if names else ""

    source = _IMPORT.sub(as_variables, (STATIC / name).read_text("utf-8"))
    exports = _EXPORTED_DECLARATION.findall(source)
    for listed in _EXPORT_LIST.findall(source):
        exports += [re.sub(r"(\w+) as (\w+)", r"\2: \1", each) for each in listed.split(",") if each.strip()]
    source = _EXPORT_LIST.sub("", _EXPORTED_DECLARATION.sub("", source))
    if unsupported := _UNSUPPORTED.search(source):
        raise ValueError(f"{name} cannot be joined with other modules, because of: {unsupported[0]}")
    return f"""{source}$modules["{name}"] ??= {{ {", ".join(exports)} }};""", imports
