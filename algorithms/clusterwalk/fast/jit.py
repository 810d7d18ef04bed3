"""Just-in-time compilation of the inner loops, with numba. A function that is compiled is called a kernel.

No kernel uses numba's `parallel`, which can abort the process when two threads call it at once. None uses
`fastmath`, which changes the rounding and so the ties.
"""

from collections.abc import Callable
from functools import cached_property, update_wrapper
from importlib.util import find_spec
from typing import Any, TypeVar, cast

import numpy as np

# Some platforms have no numba. There every kernel runs as plain Python, with the same results.
HAS_COMPILER = find_spec("numba") is not None
if HAS_COMPILER:
    from clusterwalk.fast.fingerprint import fingerprint

Function = TypeVar("Function", bound=Callable[..., Any])
# Up to this many objects, plain Python finishes sooner than compiled code can be loaded.
HANDFUL = 32


def kernel(function: Function) -> Function:
    """Compile the function when it is first called, and keep the machine code on disk."""
    return cast(Function, Kernel(function))


def bare_kernel(function: Function) -> Function:
    """Make a kernel that creates no arrays. It needs no reference counting, so its slices cost nothing."""
    return cast(Function, Kernel(function, _nrt=False))


def inner_kernel(function: Function) -> Function:
    """Make a bare kernel that only other kernels call. It compiles sooner, and is cached as part of them."""
    return cast(Function, Kernel(function, _nrt=False, no_cpython_wrapper=True))


def inlined_kernel(function: Function) -> Function:
    """Make an inner kernel that is copied into its callers, because a call would cost more than its work."""
    return cast(Function, Kernel(function, _nrt=False, no_cpython_wrapper=True, forceinline=True))


def single_use_kernel(function: Function) -> Function:
    """Make an inner kernel that has one caller, and is pasted into that caller before either is compiled.

    Numba compiles a kernel together with all that it calls, so each layer of calls compiles the layers below
    it again. With this, a long kernel can be split into named parts and still be compiled only once.
    """
    return cast(Function, SingleUseKernel(function, _nrt=False, no_cpython_wrapper=True))


def compiled_if_worthwhile(kernel: Function, n: int) -> Function:
    """Return the kernel, or its plain Python function if n is small and it is not loaded yet."""
    wrapper = cast(Kernel, kernel)
    return kernel if n > HANDFUL or wrapper.ready else cast(Function, wrapper.run_plain)


class Kernel:
    """A lazy wrapper around numba's dispatcher. Numba is slow to import, so that waits for the first call."""

    def __init__(self, function: Callable[..., Any], **options: bool) -> None:
        update_wrapper(self, function)
        self.function = function
        self._inner = "no_cpython_wrapper" in options
        self._options: dict[str, Any] = {"nogil": True, "no_cfunc_wrapper": True, **options}

    @cached_property
    def dispatcher(self) -> Any:
        import numba

        from clusterwalk.fast.machine_code import MachineCodeCache

        dispatcher: Any = numba.njit(self.function, error_model="numpy", **self._options)
        module = self.function.__module__
        if not self._inner and (sources := fingerprint(module)):
            dispatcher._cache = MachineCodeCache(f"{module}.{self.function.__name__}", sources)
        return dispatcher

    @property
    def ready(self) -> bool:
        """Whether this process has already compiled or loaded the machine code."""
        return "dispatcher" in vars(self) and bool(self.dispatcher.overloads)

    @property
    def _numba_type_(self) -> Any:
        """Numba reads this attribute when one kernel calls another."""
        return self.dispatcher._numba_type_

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        # Python cannot call the machine code of an inner kernel, so it runs the plain function.
        if self._inner:
            return self.function(*arguments, **keywords)
        return (self.dispatcher if HAS_COMPILER else self.run_plain)(*arguments, **keywords)

    def run_plain(self, *arguments: Any, **keywords: Any) -> Any:
        with np.errstate(all="ignore"):  # Machine code does not warn of an infinity or a NaN either.
            return self.function(*arguments, **keywords)


class SingleUseKernel(Kernel):
    """Has the two attributes by which numba knows a function that it must inline at the source level."""

    def __init__(self, function: Callable[..., Any], **options: bool) -> None:
        super().__init__(function, **options)
        self.py_func = function
        self.targetoptions = {"inline": "always"}
