"""Gets Pyodide through npm and the libraries through pip, at pinned versions, and keeps them in a cache."""

import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from collections.abc import Iterable
from importlib.metadata import PathDistribution
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from clusterwalk_app.refusal import Refusal
from clusterwalk_app.resources import CONSTRAINTS, PROJECT
from clusterwalk_app.text import Message

PYODIDE_VERSION = "314.0.8"
PYTHON_VERSION = "3.14"
_PLATFORM = "pyemscripten_2026_0_wasm32"
_MARKERS = {
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "platform_machine": "wasm32",
    "os_name": "posix",
    "python_version": PYTHON_VERSION,
    "python_full_version": f"{PYTHON_VERSION}.0",
    "extra": "",
}
# Of Plotly, the browser needs only the script, which is copied from this installation.
_NOT_IN_BROWSER = {"httptools", "numba", "packaging", "plotly", "psutil", "uvicorn"}
# The tested version of numpy has no wheel for the browser.
_OWN_PINS = {"numpy": "2.6.0"}
# markupsafe has no wheel for the browser either, but it works without its compiled file.
_OTHER_PLATFORMS = {"markupsafe": "manylinux_2_28_x86_64"}


def cache_folder() -> Path:
    folder = platformdirs.user_cache_path("clusterwalk") / f"pyodide-{PYODIDE_VERSION}"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def node_program(name: str) -> str:
    """Return the path of node or npm."""
    if path := shutil.which(name):
        return path
    message = Message(
        "Making a site needs the program {name}, which was not found; install Node.js 20 or later.", name=name
    )
    raise Refusal(message)


def _download(command: list[str], program: str, wanted: str, folder: Path) -> None:
    """Run the command in an empty folder, and move what it wrote into `folder` only if it succeeded."""
    with TemporaryDirectory(dir=folder) as scratch:
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, errors="replace")
        if done.returncode:
            lines = done.stderr.strip().splitlines()
            message = Message(
                "{program} could not download {wanted}; check the network, and try again. It said: {cause}",
                program=program,
                wanted=wanted,
                cause=next((line for line in lines if "error" in line.lower()), " ".join(lines[-1:])),
            )
            raise Refusal(message)
        for path in Path(scratch).iterdir():
            path.replace(folder / path.name)


def pyodide_files() -> dict[str, bytes]:
    """Return the files of Pyodide's npm package, by name."""
    package, wanted = cache_folder() / f"pyodide-{PYODIDE_VERSION}.tgz", f"pyodide@{PYODIDE_VERSION}"
    if not package.exists():
        _download([node_program("npm"), "pack", wanted], "npm", wanted, package.parent)
    with tarfile.open(package) as archive:
        return {
            Path(entry.name).name: file.read() for entry in archive if (file := archive.extractfile(entry))
        }


def _in_browser(lines: Iterable[str]) -> dict[str, Requirement]:
    """Return the requirements that hold in a browser, by name."""
    requirements = (Requirement(text) for line in lines if (text := line.partition("#")[0].strip()))
    return {
        name: requirement
        for requirement in requirements
        if (name := canonicalize_name(requirement.name)) not in _NOT_IN_BROWSER
        and (requirement.marker is None or requirement.marker.evaluate(_MARKERS))
    }


def _pinned_versions() -> dict[str, str]:
    pins = _in_browser(CONSTRAINTS.read_text("utf-8").splitlines())
    return {name: str(pin.specifier).removeprefix("==") for name, pin in pins.items()} | _OWN_PINS


def _cached_wheel(name: str, version: str) -> Path | None:
    wheels = cache_folder().glob(f"*-{version}-*.whl")
    return next((path for path in wheels if canonicalize_name(path.name.partition("-")[0]) == name), None)


def _wheel(name: str, version: str) -> Path:
    if cached := _cached_wheel(name, version):
        return cached
    wanted = f"{name}=={version}"
    command = [sys.executable, "-m", "pip", "--disable-pip-version-check", "download", "--no-deps", wanted]
    target = ["--python-version", PYTHON_VERSION, "--platform", _OTHER_PLATFORMS.get(name, _PLATFORM)]
    _download([*command, "--only-binary", ":all:", *target], "pip", wanted, cache_folder())
    wheel = _cached_wheel(name, version)
    assert wheel is not None
    return wheel


def _requirements_of(wheel: Path) -> list[str]:
    with zipfile.ZipFile(wheel) as archive:
        metadata = next(path for path in zipfile.Path(archive).iterdir() if path.name.endswith(".dist-info"))
        return PathDistribution(metadata).requires or []


def wheels() -> list[Path]:
    """Return a wheel for each of the project's dependencies, and for theirs.

    Pip is not left to find these, because it would choose them for this machine and not for a browser.
    """
    versions, found = _pinned_versions(), dict[str, Path]()
    waiting = list(_in_browser(tomllib.loads(PROJECT.read_text("utf-8"))["project"]["dependencies"]))
    while waiting:
        if (name := waiting.pop()) not in found:
            found[name] = _wheel(name, versions[name])
            waiting.extend(_in_browser(_requirements_of(found[name])))
    return sorted(found.values())
