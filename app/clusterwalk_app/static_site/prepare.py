"""Does in advance what would slow every start in a browser. prepare.mjs runs this file in Pyodide.

Each task takes an archive of source files, and returns a compressed file for the site.
"""

import gzip
import io
import json
import marshal
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

Files = dict[str, bytes]  # by their path in the browser's file system, without the first slash

# These read their own source to learn what they can import later.
_KEPT_AS_SOURCE = {"anyio/__init__.py", "anyio/abc/__init__.py"}
_WITHOUT_DOCSTRINGS = 2
_ZSTD_LEVEL = 19


def archive(files: Files) -> bytes:
    """Write a line of JSON with each file's path and size, and then the files one after another."""
    names = sorted(files)
    listing = json.dumps([(name, len(files[name])) for name in names])
    return b"".join([listing.encode(), b"\n", *(files[name] for name in names)])


def unarchive(content: bytes) -> Files:
    stream = io.BytesIO(content)
    return {name: stream.read(size) for name, size in json.loads(stream.readline())}


def _compiled(files: Files, optimize: int) -> Files:
    """Replace each source file with its bytecode."""
    compiled = {}
    for name, content in files.items():
        shown = name.rpartition("site-packages/")[2]
        if name.endswith(".py") and shown not in _KEPT_AS_SOURCE:
            code = compile(content, shown, "exec", dont_inherit=True, optimize=optimize)
            compiled[f"{name}c"] = MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        else:
            compiled[name] = content
    return compiled


def _zstd(files: Files) -> bytes:
    """Bytecode comes out a quarter smaller with Zstandard than with gzip. Pyodide's Python can unpack it."""
    return bytes(import_module("compression.zstd").compress(archive(files), _ZSTD_LEVEL))


def standard_library(sources: bytes) -> bytes:
    """Python imports its standard library from a zip file, which is quickest if it is not compressed."""
    zipped = io.BytesIO()
    with zipfile.ZipFile(zipped, "w") as library:
        for name, content in _compiled(unarchive(sources), _WITHOUT_DOCSTRINGS).items():
            library.writestr(zipfile.ZipInfo(name), content)
    return gzip.compress(zipped.getvalue(), mtime=0)


def libraries(sources: bytes) -> bytes:
    return _zstd(_compiled(unarchive(sources), _WITHOUT_DOCSTRINGS))


def app(sources: bytes, compressed_libraries: bytes) -> bytes:
    """Compile our Python, our templates and our catalogues of translations."""
    files = _compiled(unarchive(sources), optimize=0)
    needed = unarchive(import_module("compression.zstd").decompress(compressed_libraries))
    # The templates are compiled at the path that they will have, because their cache is keyed by it.
    for name, content in (needed | files).items():
        Path("/", name).parent.mkdir(parents=True, exist_ok=True)
        Path("/", name).write_bytes(content)
    from clusterwalk_app.resources import PREPARED

    PREPARED.mkdir()
    from clusterwalk_app.text.languages import ENGLISH, LANGUAGES
    from clusterwalk_app.text.markup import templates

    for language in set(LANGUAGES.values()) - {ENGLISH}:
        (PREPARED / f"{language.identifier}.mo").write_bytes(language.compiled_catalogue())
    for name in templates.list_templates():
        templates.get_template(name)
    # The catalogues' sources stay as empty files, since their names say which languages there are.
    emptied = {name: b"" for name in files if name.endswith(".po")}
    return _zstd(files | emptied | {str(path).lstrip("/"): path.read_bytes() for path in PREPARED.iterdir()})
