#!/usr/bin/env python3
"""Sets up .venv with the tested versions, then runs the app or the tests.

python3 start.py [ARGUMENTS]         the `clusterwalk` command; with none, the app in the browser
python3 start.py test [ARGUMENTS]    pytest, after installing the browsers and programs that the tests use
python3 start.py test --quick        the tests that need no browser, less those marked as slow
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = str(ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
SOURCES = (ROOT / "algorithms", ROOT / "app")
OLDEST_PYTHON = (3, 11)
# The versions in constraints.txt have wheels up to this Python. A later one gets the latest versions.
NEWEST_TESTED_PYTHON = (3, 15)


def make_source_paths_relative() -> None:
    """Rewrite the .pth file by which .venv finds the sources, where pip has put absolute paths.

    Those break when the clone is moved. Python 3.11 on Windows also misreads any accented letter in them.
    """
    for pattern in ("Lib/site-packages/*clusterwalk.pth", "lib/python*/site-packages/*clusterwalk.pth"):
        for file in ENVIRONMENT.glob(pattern):
            paths = "".join(f"{os.path.relpath(source, file.parent)}\n" for source in SOURCES).encode()
            if file.read_bytes() != paths:
                file.write_bytes(paths)


def run_or_exit(*command: str) -> None:
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed, for the reason above. docs/install.md lists the usual causes.")


def install(for_tests: bool) -> None:
    """Install the dependencies, once for each state of the files that name them."""
    # There is no Python at first, or when the one that made .venv has been removed from this machine.
    if not Path(PYTHON).exists():
        venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt")
    make_source_paths_relative()
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    digest = hashlib.sha256(wanted).hexdigest()
    stamp = ENVIRONMENT / "installed"
    installed = stamp.read_text("utf-8") if stamp.exists() else ""
    if installed == f"{digest}[test]" or (installed == digest and not for_tests):
        return
    print("Installing into .venv; this happens once.", file=sys.stderr)
    stamp.unlink(missing_ok=True)
    extras = "[test]" if for_tests else ""
    pins = ["-c", "constraints.txt"] if sys.version_info[:2] <= NEWEST_TESTED_PYTHON else []
    if subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode:
        run_or_exit(PYTHON, "-m", "ensurepip")
    run_or_exit(PYTHON, "-m", "pip", "install", "--quiet", *pins, "-e", f".{extras}")
    make_source_paths_relative()
    stamp.write_text(digest + extras, "utf-8")


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("clusterwalk needs Python 3.11 or later.")
    for_tests = arguments[:1] == ["test"]
    install(for_tests)
    if for_tests:
        os.chdir(ROOT)
        if "--quick" not in arguments:
            run_or_exit(PYTHON, "-m", "tools.programs_for_tests")
        command = [PYTHON, "-m", "pytest", *arguments[1:]]
        if set(arguments[1:]) <= {"--quick", "--no-skips"}:
            command += ["--numprocesses=2", "--dist=loadfile"]
    else:
        command = [PYTHON, "-m", "clusterwalk_app", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # Signals then reach the command itself.
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the command too, which stops by itself.
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
