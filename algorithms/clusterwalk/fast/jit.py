"""The inner loops, which run as plain Python or as machine code. Such a function is called a kernel.

A kernel is written once, and gives the same bits both ways. `changeover` decides which way it runs, and
`compiler` compiles it with numba. `loops` has the loops that are quick both ways.

No kernel uses numba's `parallel`, which can abort the process when two threads call it at once. None uses
`fastmath`, which changes the rounding and so the ties.
"""

from collections.abc import Callable
from functools import update_wrapper
from importlib.util import find_spec
from typing import Any, TypeVar, cast

import numpy as np

from clusterwalk.fast import changeover

Function = TypeVar("Function", bound=Callable[..., Any])

# Some platforms have no numba. There every kernel runs as plain Python.
HAS_COMPILER = find_spec("numba") is not None
if HAS_COMPILER:
    # It reads the sources on import, so that an upgrade while the program runs cannot mislead it.
    import clusterwalk.fast.fingerprint  # noqa: F401

# Numba's options for each function that only kernels call. In plain Python it is an ordinary function.
INNER_KERNELS: dict[Callable[..., Any], dict[str, Any]] = {}


def kernel(function: Function) -> Function:
    """Make a kernel that Python calls. Its machine code is kept on disk."""
    return cast(Function, Kernel(function))


def bare_kernel(function: Function) -> Function:
    """Make a kernel that creates no arrays. It needs no reference counting, so its slices cost nothing."""
    return cast(Function, Kernel(function, _nrt=False))


def inner_kernel(function: Function) -> Function:
    """Make a bare kernel that only other kernels call. It compiles sooner, and is cached as part of them."""
    INNER_KERNELS[function] = {}
    return function


def inlined_kernel(function: Function) -> Function:
    """Make an inner kernel that is copied into its callers, because a call would cost more than its work."""
    INNER_KERNELS[function] = {"forceinline": True}
    return function


def single_use_kernel(function: Function) -> Function:
    """Make an inner kernel that has one caller, and is pasted into that caller before either is compiled.

    Numba compiles a kernel together with all that it calls, so each layer of calls compiles the layers below
    it again. With this, a long kernel can be split into named parts and still be compiled only once.
    """
    INNER_KERNELS[function] = {"inline": "always"}
    return function


class Kernel:
    """A function that runs as plain Python until this process has its machine code."""

    def __init__(self, function: Callable[..., Any], **options: bool) -> None:
        update_wrapper(self, function)
        self.function, self.options = function, options
        self.machine_code: Any = None

    def __call__(self, *arguments: Any) -> Any:
        if self.machine_code is not None:
            return self.machine_code(*arguments)
        return changeover.run(self, arguments) if HAS_COMPILER else self.run_plain(*arguments)

    def run_plain(self, *arguments: Any) -> Any:
        with np.errstate(all="ignore"):  # Machine code does not warn of an infinity or a NaN either.
            return self.function(*arguments)
