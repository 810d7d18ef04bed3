"""Which files Python needs in a browser. Each function returns them by their path in its file system."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path

import clusterwalk
from clusterwalk_app import resources
from clusterwalk_app.static_site.downloads import PYTHON_VERSION
from clusterwalk_app.static_site.lesson_files import lesson_files
from clusterwalk_app.static_site.prepare import Files
from clusterwalk_app.text.languages import LANGUAGES

PACKAGES = f"lib/python{PYTHON_VERSION}/site-packages"
PLOTLY = f"{PACKAGES}/{resources.PLOTLY_IN_PACKAGE}"
_APP = f"{PACKAGES}/clusterwalk_app"
_BUNDLED = f"{_APP}/bundled"
_NOT_IN_BROWSER = ["bundled", "commands", "__main__.py", "notebook.py", "connections.py", "static_site"]

_UNUSED_IN_LIBRARIES = re.compile(
    r"""
    .*\.(pyi|pxd|pyx|c|h|a|typed) | .*-linux-gnu\.so | .*/tests/.*
    | [^/]*\.dist-info/(?!licenses/|LICEN|METADATA).*
    | numpy/(f2py|testing|_pyinstaller|_core/include|_core/lib|random/_examples)/.*
    | numpy/_core/_(\w*_tests|simd)\..*
    | numpy/(fft|polynomial)/.* | numpy/linalg/lapack_lite\..*
    | pydantic/(v1/.*|experimental/.*|mypy\.py)
    | babel/messages/(frontend|setuptools_frontend|extract|jslexer)\.py
    | anyio/(_backends/_trio|pytest_plugin)\.py | starlette/testclient\.py | fastapi/\.agents/.*
    """,
    re.VERBOSE,
)
_UNUSED_IN_STANDARD_LIBRARY = re.compile(
    r"""
    ( _pyrepl | _pydatetime | _pyio | bdb | compileall | dbm | doctest | ftplib | imaplib | mailbox
    | modulefinder | multiprocessing | optparse | pdb | pickletools | plistlib | poplib | pyclbr | pydoc
    | shelve | smtplib | socketserver | symtable | tabnanny | tarfile | trace | unittest | wave | wsgiref
    | xmlrpc | asyncio/windows_\w+ | http/(server|cookiejar) | logging/(config|handlers) | xml/dom
    )[./].*
    """,
    re.VERBOSE,
)


def _zipped(content: bytes) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        yield from (
            (entry.filename, archive.read(entry)) for entry in archive.infolist() if not entry.is_dir()
        )


def standard_library(zipped: bytes) -> Files:
    return {
        name: content for name, content in _zipped(zipped) if not _UNUSED_IN_STANDARD_LIBRARY.fullmatch(name)
    }


def _is_other_locale(name: str) -> bool:
    """Babel has data for a thousand locales. Ours need their own, and what they inherit."""
    ours = [language.identifier for language in LANGUAGES.values()]
    kept = {"root", "en_001", "en_GB", *ours, *(identifier.partition("_")[0] for identifier in ours)}
    return name.startswith("babel/locale-data/") and name.endswith(".dat") and Path(name).stem not in kept


def libraries(wheels: Iterable[Path]) -> Files:
    return {
        # A package's metadata ends with its README, after an empty line.
        f"{PACKAGES}/{name}": content.partition(b"\n\n")[0] if name.endswith("/METADATA") else content
        for wheel in wheels
        for name, content in _zipped(wheel.read_bytes())
        if not (_UNUSED_IN_LIBRARIES.fullmatch(name) or _is_other_locale(name))
    }


def files_in(folder: Path, target: str, skipped: Iterable[str] = ()) -> Files:
    """Read a folder, less its hidden files and the parts named in `skipped`."""
    unwanted = {"__pycache__", *skipped}
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        Path(target, name).as_posix(): (folder / name).read_bytes()
        for name in names
        if not any(part.startswith(".") or part in unwanted for part in name.parts)
    }


def _metadata(name: str) -> Files:
    """Return as much of a package's metadata as `importlib.metadata.version` reads."""
    text = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version(name)}\n"
    return {f"{PACKAGES}/{name}-{version(name)}.dist-info/METADATA": text.encode()}


def _manual() -> Files:
    """The site holds the pictures as plain files. Python needs only their names."""
    files = files_in(resources.MANUAL, f"{_BUNDLED}/{resources.MANUAL.name}")
    return {name: content if name.endswith(".md") else b"" for name, content in files.items()}


def app() -> Files:
    """Return our own packages, laid out as an installed wheel has them."""
    return (
        files_in(Path(clusterwalk.__file__).parent, f"{PACKAGES}/clusterwalk")
        | files_in(Path(resources.__file__).parent, _APP, skipped=_NOT_IN_BROWSER)
        | files_in(resources.TEMPLATES, f"{_BUNDLED}/templates")
        | files_in(resources.STATIC, f"{_BUNDLED}/static")
        | {
            f"{_APP}/static_site/{name}": Path(__file__).with_name(name).read_bytes()
            for name in ("__init__.py", "in_browser.py")
        }
        | _manual()
        | _metadata("clusterwalk")
        | _metadata("plotly")
    )


def lessons(lessons_dir: Path | None, homework_answers: bool) -> Files:
    folders = {resources.LESSONS.name: resources.LESSONS, resources.SITE_LESSONS.name: lessons_dir}
    return {
        f"{_BUNDLED}/{target}/{name}": content
        for target, folder in folders.items()
        if folder
        for name, content in lesson_files(folder, homework_answers).items()
    }
