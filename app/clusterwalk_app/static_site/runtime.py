"""Writes the files with which a browser runs the app: Pyodide, the libraries, and our own Python.

Plain file servers compress nothing, so each file is written compressed. static/js/site/python.js loads them.
"""

import gzip
import hashlib
import json
import subprocess
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from clusterwalk_app.refusal import Refusal
from clusterwalk_app.resources import PLOTLY_BUNDLE
from clusterwalk_app.static_site import contents
from clusterwalk_app.static_site.downloads import cache_folder, node_program, pyodide_files, wheels
from clusterwalk_app.static_site.prepare import Files, archive
from clusterwalk_app.text import Message

_HERE = Path(__file__).parent
_KEPT_BUILDS = 30


@dataclass(frozen=True)
class Download:
    name: str  # It changes with the content, so that a browser may keep the file for ever.
    size: int


@dataclass(frozen=True)
class Runtime:
    """The files that were written. The packages are compressed with Zstandard, and the rest with gzip."""

    loader: Download
    glue: Download  # the JavaScript half of Pyodide's Python
    wasm: Download
    stdlib: Download
    packages: list[Download]
    lessons: Download
    plotly: Download  # Python reads it for offline files.
    plotly_path: str
    lock: dict[str, object]

    @property
    def downloads(self) -> list[Download]:
        return [self.loader, self.glue, self.wasm, self.stdlib, *self.packages, self.lessons, self.plotly]

    @property
    def manifest(self) -> dict[str, object]:
        """What `loadPython` takes, as JSON."""
        return asdict(self)


def _cached(make: Callable[[], bytes], *ingredients: bytes) -> bytes:
    """Return what `make` returns. It is called only once for the same ingredients."""
    path = cache_folder() / f"{hashlib.sha256(b''.join(ingredients)).hexdigest()}.built"
    if not path.exists():
        with TemporaryDirectory(dir=path.parent) as scratch:
            Path(scratch, path.name).write_bytes(make())
            Path(scratch, path.name).replace(path)
    path.touch()
    return path.read_bytes()


def _forget_old_builds() -> None:
    builds = sorted(cache_folder().glob("*.built"), key=lambda path: path.stat().st_mtime)
    for path in builds[:-_KEPT_BUILDS]:
        path.unlink(missing_ok=True)


def _gzipped(content: bytes) -> bytes:
    return _cached(partial(gzip.compress, content, mtime=0), content)


def _run_in_pyodide(pyodide: Files, task: str, inputs: tuple[bytes, ...]) -> bytes:
    with TemporaryDirectory() as scratch:
        numbered = {f"input-{number}": content for number, content in enumerate(inputs)}
        for name, content in (pyodide | numbered).items():
            Path(scratch, name).write_bytes(content)
        command = [node_program("node"), str(_HERE / "prepare.mjs"), scratch, task, "output", *numbered]
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, errors="replace")
        if done.returncode:
            message = Message(
                "Node.js could not run Python; it must be version 20 or later. It said: {cause}",
                cause=done.stderr.strip()[-600:],
            )
            raise Refusal(message)
        return Path(scratch, "output").read_bytes()


def _prepared(pyodide: Files, task: str, *inputs: bytes) -> bytes:
    """Return what one of prepare.py's tasks makes of the inputs."""
    recipe = [(_HERE / name).read_bytes() for name in ("prepare.py", "prepare.mjs")]
    return _cached(partial(_run_in_pyodide, pyodide, task, inputs), *recipe, task.encode(), *inputs)


def _write(folder: Path, stem: str, compressed: bytes) -> Download:
    # Some servers would unpack a file whose name ends in .gz, and others would not.
    name = f"{stem}-{hashlib.sha256(compressed).hexdigest()[:10]}.bin"
    (folder / name).write_bytes(compressed)
    return Download(name, len(compressed))


def write_runtime(
    folder: Path, lessons_dir: Path | None = None, *, homework_answers: bool = False
) -> Runtime:
    """Write the runtime into the folder. It raises a Refusal if a program or a download is missing."""
    pyodide = pyodide_files()
    stdlib = archive(contents.standard_library(pyodide["python_stdlib.zip"]))
    libraries = _prepared(pyodide, "libraries", archive(contents.libraries(wheels())))
    lessons = archive(contents.lessons(lessons_dir, homework_answers))
    folder.mkdir(parents=True, exist_ok=True)
    write = partial(_write, folder)
    runtime = Runtime(
        loader=write("loader", _gzipped(pyodide["pyodide.mjs"])),
        glue=write("glue", _gzipped(pyodide["pyodide.asm.mjs"])),
        wasm=write("wasm", _gzipped(pyodide["pyodide.asm.wasm"])),
        stdlib=write("stdlib", _prepared(pyodide, "standard_library", stdlib)),
        packages=[
            write("libraries", libraries),
            write("app", _prepared(pyodide, "app", archive(contents.app()), libraries)),
        ],
        lessons=write("lessons", gzip.compress(lessons, mtime=0)),
        plotly=write("plotly", _gzipped(PLOTLY_BUNDLE.read_bytes())),
        plotly_path=contents.PLOTLY,
        # With no packages in its lock file, Pyodide never asks another host for one.
        lock=json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}},
    )
    _forget_old_builds()
    return runtime
