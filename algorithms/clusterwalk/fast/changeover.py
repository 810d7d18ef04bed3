"""When a kernel changes over from plain Python to machine code.

Machine code is far quicker, but loading it takes half a second and compiling it takes many seconds. How long
a run will last is not known in advance. So a process begins in plain Python, and pays for machine code only
after plain Python has cost it a comparable time. This is the break-even rule for the ski rental problem.
"""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from clusterwalk.fast.jit import Kernel

# After so many seconds in plain Python, a process loads machine code from the disk, or compiles it.
LOAD_AFTER, COMPILE_AFTER = 0.1, 5.0
# A call cannot change over halfway. So it counts in advance, at this rate per value in its largest array.
SECONDS_PER_VALUE = 5e-6
SECONDS_BETWEEN_LOOKS = 0.2

compile_elsewhere: Callable[[str], bool] | None = None
"""Asks another process to compile, beginning with the named module. It returns False if none can."""

_plain_seconds = 0.0
_has_loaded = _has_compiled = False
_missed: dict["Kernel", tuple[Any, ...]] = {}  # The signature of each kernel that was not on the disk.
_next_look: dict["Kernel", float] = {}
_fetching = threading.Lock()


class _ThisThread(threading.local):
    seconds = 0.0
    is_eager = False


_this_thread = _ThisThread()


def seconds_without_machine_code() -> float:
    """Return the processor time that this thread has spent in plain kernels, in loading and in compiling."""
    return _this_thread.seconds


def has_changed_over() -> bool:
    """Say whether this process uses machine code, and has it for every kernel that it has looked for."""
    return _has_loaded and all(kernel.machine_code is not None for kernel in list(_missed))


@contextmanager
def eagerly() -> Iterator[None]:
    """Let this thread go for the machine code of each kernel that it calls, however small the work."""
    _this_thread.is_eager = True
    try:
        yield
    finally:
        _this_thread.is_eager = False


def run(kernel: "Kernel", arguments: tuple[Any, ...]) -> Any:
    """Make one call of a kernel whose machine code this process does not have yet."""
    global _plain_seconds
    began = time.thread_time()
    _fetch_if_worthwhile(kernel, arguments)
    fetched = time.thread_time()
    _this_thread.seconds += fetched - began
    if kernel.machine_code is not None:
        return kernel.machine_code(*arguments)
    result = kernel.run_plain(*arguments)
    taken = time.thread_time() - fetched
    _this_thread.seconds += taken
    _plain_seconds += taken
    return result


def _fetch_if_worthwhile(kernel: "Kernel", arguments: tuple[Any, ...]) -> None:
    this_call = math.inf if _this_thread.is_eager else SECONDS_PER_VALUE * _most_values(arguments)
    is_short, seconds = this_call < LOAD_AFTER, _plain_seconds + this_call
    if seconds < LOAD_AFTER and not _has_loaded:
        return
    if is_short and time.monotonic() < _next_look.get(kernel, 0):
        return
    if not _fetching.acquire(blocking=not is_short):  # A short call does not wait for another thread.
        return
    try:
        _fetch(kernel, arguments, may_compile=seconds >= COMPILE_AFTER)
    finally:
        _fetching.release()


def _fetch(kernel: "Kernel", arguments: tuple[Any, ...], may_compile: bool) -> None:
    global _has_loaded, _has_compiled
    from clusterwalk.fast import compiler  # This imports numba, which is slow.

    signature = compiler.signature_of(arguments)
    if compiler.is_on_disk(kernel, signature):
        compiler.load_or_compile(kernel, signature)
        _has_loaded = True
        return
    _missed[kernel], _next_look[kernel] = signature, time.monotonic() + SECONDS_BETWEEN_LOOKS
    if compile_elsewhere is not None and compile_elsewhere(kernel.__module__):
        return
    if may_compile or _has_compiled:
        # If only the slowest kernel were compiled, later programs would never find the others worth it.
        _has_loaded = _has_compiled = True
        while _missed:
            compiler.load_or_compile(*_missed.popitem())


def _most_values(arguments: tuple[Any, ...]) -> int:
    """Return the size of the largest array among the arguments, which may be nested in tuples."""
    most = 0
    for argument in arguments:
        if isinstance(argument, np.ndarray):
            most = max(most, argument.size)
        elif isinstance(argument, tuple):
            most = max(most, _most_values(argument))
    return most
