"""start.py and the command where Windows, or a moved clone, would break them. Windows is only simulated."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
pytestmark = pytest.mark.slow
# A locale whose encoding is not UTF-8. Python 3.11 reads a .pth file in that encoding, as it does on Windows.
NARROW_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


def environment(**changes):
    return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | changes


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """A clone that start.py has installed. Its app only greets, and pip is played by a function."""
    folder = tmp_path / "Área de Trabalho"
    (folder / "app" / "clusterwalk_app").mkdir(parents=True)
    (folder / "app" / "clusterwalk_app" / "__main__.py").write_text("print('hello')")
    for name in ("start.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    spec = importlib.util.spec_from_file_location("start", folder / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.installs = []

    def as_pip_does(*command):
        if "install" in command:
            start.installs.append(command[-1])
            packages = next((folder / ".venv").rglob("site-packages"))
            (packages / "_editable_impl_clusterwalk.pth").write_text(str(folder / "app"), "utf-8")

    monkeypatch.setattr(start, "run_or_exit", as_pip_does)
    start.install(for_tests=False)
    return start


def test_a_moved_clone_starts_without_installing_again(clone):
    moved = clone.ROOT.rename(clone.ROOT.with_name("聚类 ž"))
    started = subprocess.run([sys.executable, moved / "start.py"], capture_output=True, env=environment())
    assert (started.stdout.strip(), started.stderr) == (b"hello", b"")


def test_an_accented_folder_works_in_a_locale_that_is_not_utf8(clone):
    command = [clone.PYTHON, "-m", "clusterwalk_app"]
    assert subprocess.check_output(command, env=environment(**NARROW_LOCALE)).strip() == b"hello"


def test_the_dependencies_are_installed_only_when_they_change(clone):
    for for_tests in (False, True, True, False):
        clone.install(for_tests)
    assert clone.installs == [".", ".[test]"]
    (clone.ROOT / "constraints.txt").write_text("numpy==2.2.0")
    clone.install(for_tests=False)
    assert clone.installs == [".", ".[test]", "."]


def test_an_environment_whose_python_is_gone_is_made_again(clone):
    Path(clone.PYTHON).unlink()
    clone.install(for_tests=False)
    assert clone.installs == [".", "."]
    assert (
        subprocess.check_output([clone.PYTHON, "-m", "clusterwalk_app"], env=environment()).strip()
        == b"hello"
    )


@pytest.mark.parametrize(
    ("encoding", "arguments", "expected"),
    [
        ("cp1252", ["run", "pam", "ten-points"], "−"),
        ("cp850", ["run", "cure", "nine-points", "--lang", "zh"], "代表"),
        ("gbk", ["run", "pam", "ausência-č.csv"], "ausência-č.csv"),
        ("cp1252", ["run", "cure", "--help"], "α"),
    ],
)
def test_redirected_output_is_utf8_whatever_the_code_page(encoding, arguments, expected):
    command = [sys.executable, "-m", "clusterwalk_app", *arguments]
    settings = os.environ | {"PYTHONIOENCODING": encoding}
    output = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, env=settings
    ).stdout.decode()
    assert expected in output
    assert "Traceback" not in output
