"""Compiling in a child process of low priority, while this process goes on in plain Python.

The child fills the cache on disk, and `changeover` loads each kernel from there as it appears. The library
never starts the child by itself: a program asks for it with `compiling_in_background`.
"""

import gc
import os
import sqlite3
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from clusterwalk.fast import changeover
from clusterwalk.fast.cache_folder import FOLDER_VARIABLE, cache_folder
from clusterwalk.fast.precompile import call_every_kernel

_NICENESS = 10
# The child's exit status if another process took the lock just before it.
_CAME_SECOND = 3


class BackgroundCompiler:
    """Starts the child when machine code is first missed. For one cache, one process compiles at a time."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._private_folder: tempfile.TemporaryDirectory[str] | None = None
        self._chosen_folder = os.environ.get(FOLDER_VARIABLE, "")
        self._is_closed = False
        self._lock = threading.Lock()
        self._was_asked = False

    @property
    def is_at_work(self) -> bool:
        """Whether this process has missed machine code that some process is compiling now."""
        with suppress(OSError, sqlite3.Error):
            is_ours = self._child is not None and self._child.poll() is None
            return is_ours or (self._was_asked and _is_lock_taken())
        return False

    def ask(self, module: str) -> bool:
        """See that compiling is under way. Return False if it cannot be, or if the child has had its turn."""
        with self._lock:
            self._was_asked = True
            if self._is_closed:
                return True  # The program is ending, so it must not begin to compile for itself.
            if self._child is not None and self._child.poll() != _CAME_SECOND:
                return self._child.returncode is None
            try:
                self._find_a_writable_folder()
                if not _is_lock_taken():
                    self._child = _start_child(module)
            except (OSError, sqlite3.Error):
                return False
            return True

    def close(self, let_it_finish: bool) -> None:
        with self._lock:
            self._is_closed = True
        if (child := self._child) is not None and child.stdin is not None:
            with suppress(OSError), child.stdin:  # The child may have ended already.
                if let_it_finish and self._private_folder is None:
                    child.stdin.write(b"finish")
                else:
                    child.kill()
                    child.wait()
        if self._private_folder is not None:
            os.environ[FOLDER_VARIABLE] = self._chosen_folder
            self._private_folder.cleanup()

    def _find_a_writable_folder(self) -> None:
        try:
            cache_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=cache_folder()).close()
        except OSError:
            self._private_folder = tempfile.TemporaryDirectory(prefix="clusterwalk-")
            os.environ[FOLDER_VARIABLE] = self._private_folder.name
            cache_folder().mkdir(parents=True)


_compilers: list[BackgroundCompiler] = []  # One for each open block. The last one is asked.


@contextmanager
def compiling_in_background(outlive: bool = False) -> Iterator[None]:
    """Leave any compiling to a child process, which ends when this block or this process does.

    With `outlive`, the child finishes its work after a block that ends without an exception. That is for a
    program whose runs are too short for the child to get anywhere.
    """
    compiler, has_ended_well = BackgroundCompiler(), False
    _compilers.append(compiler)
    changeover.compile_elsewhere = compiler.ask
    try:
        yield
        has_ended_well = True
    finally:
        compiler.close(let_it_finish=outlive and has_ended_well)
        _compilers.remove(compiler)
        changeover.compile_elsewhere = _compilers[-1].ask if _compilers else None


def is_compiling() -> bool:
    """Say whether this process runs some kernels as plain Python while their machine code is being made."""
    return any(compiler.is_at_work for compiler in _compilers)


def _is_lock_taken() -> bool:
    with _turn_to_compile(patience=0) as is_free:
        return not is_free


@contextmanager
def _turn_to_compile(patience: float) -> Iterator[bool]:
    """Take the cache's lock if it is free. SQLite's lock works on every system, and ends with its process."""
    with closing(sqlite3.connect(cache_folder() / ".lock", timeout=patience)) as lock:
        try:
            lock.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        yield lock.in_transaction


def _start_child(module: str) -> subprocess.Popen[bytes]:
    chosen = os.environ.get(FOLDER_VARIABLE)
    return subprocess.Popen(
        [sys.executable, "-m", __name__, module],
        # Python looks for modules in this folder first. So it finds this library, and no file of the user.
        cwd=Path(__file__).parents[2],
        env={**os.environ, FOLDER_VARIABLE: str(Path(chosen).absolute()) if chosen else ""},
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )


def _end_with_the_parent(pipe: int) -> None:
    """However the parent ends, its pipe closes. If it wrote nothing first, this process ends too."""
    if not os.read(pipe, 1):
        os._exit(1)


def _be_the_child(module: str) -> int:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    # On Windows, loading a library can hang while a thread reads the standard input. So the pipe is moved.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_end_with_the_parent, args=[pipe], daemon=True).start()
    gc.set_threshold(100_000)  # Numba makes millions of objects, and collecting them less often saves time.
    with _turn_to_compile(patience=1) as is_free:  # Others take the lock for a moment, to test it.
        if not is_free:
            return _CAME_SECOND
        call_every_kernel(first=module)
    return 0


if __name__ == "__main__":
    sys.exit(_be_the_child(sys.argv[1]))
