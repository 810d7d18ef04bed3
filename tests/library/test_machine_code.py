import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import clusterwalk
from clusterwalk.fast import compiler, machine_code
from clusterwalk.fast.fingerprint import fingerprint
from clusterwalk.fast.jit import kernel

CALLER = """
from clusterwalk import between
from clusterwalk.fast.jit import kernel

@kernel
def scaled(x):
    return between.FACTOR * x
"""
SCRIPT = """
from clusterwalk.caller import scaled
from clusterwalk.fast.changeover import eagerly
with eagerly():
    print(scaled(21), len(scaled.machine_code.stats.cache_hits))
"""


def double(x):
    return 2 * x


def cached_kernel(version="1"):
    compiled = compiler.dispatcher_of(kernel(double))
    compiled._cache = machine_code.MachineCodeCache("double", version)
    return compiled


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(machine_code, "cache_folder", lambda: tmp_path / "cache" / "kernels")
    return machine_code.cache_folder()


@pytest.mark.slow
def test_machine_code_follows_the_sources_and_not_the_checkout(tmp_path):
    def run(checkout, factor, unrelated):
        library = tmp_path / checkout / "clusterwalk"
        shutil.copytree(Path(clusterwalk.__file__).parent, library, ignore=shutil.ignore_patterns("__py*"))
        (library / "caller.py").write_text(CALLER)
        (library / "between.py").write_text("from .constants import FACTOR")
        (library / "constants.py").write_text(f"FACTOR = {factor}")
        (library / "unrelated.py").write_text(unrelated)
        env = {**os.environ, "PYTHONPATH": str(library.parent), "NUMBA_CACHE_DIR": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", SCRIPT], env=env, text=True).split()

    assert run("old", 2, "") == ["42", "0"]
    assert run("upgraded", 3, "") == ["63", "0"]
    assert run("copy", 2, "A = 1") == ["42", "1"]


def test_code_from_outside_the_library_is_not_cached():
    assert fingerprint(__name__) is None


def test_a_kernel_runs_where_the_folder_cannot_be_made(folder):
    folder.parent.write_text("A file is in the way.")
    assert cached_kernel()(21) == 42


def test_an_entry_that_was_cut_short_is_compiled_again(folder):
    cached_kernel()(1)
    (entry,) = folder.iterdir()
    entry.write_bytes(entry.read_bytes()[:100])
    assert cached_kernel()(21) == 42
    assert entry.stat().st_size > 100


def test_the_least_recently_used_entry_is_evicted_and_its_kernel_still_runs(folder, monkeypatch):
    monkeypatch.setattr(machine_code, "MOST_ENTRIES", 2)
    cached_kernel("used again")(1)
    (used_again,) = folder.iterdir()
    running = cached_kernel("unused")
    running(1)
    (unused,) = set(folder.iterdir()) - {used_again}
    os.utime(used_again, (1, 1))
    os.utime(unused, (2, 2))

    cached_kernel("used again")(1)
    cached_kernel("new")(1)
    assert used_again.exists() and not unused.exists()
    assert running(21) == 42
