"""The one way in which inner loops are compiled."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
HANDFUL = 32


def kernel(function: Function) -> Function:
    """Compile on first use, and keep the machine code on disk.

    Not `parallel`, which can abort the process under concurrent calls, and not `fastmath`, which
    changes ties. The cache notices edits to a kernel's own file only: after editing a kernel that
    other files call, delete their `__pycache__`.
    """
    return cast(Function, Kernel(function))


def bare_kernel(function: Function) -> Function:
    """A kernel that creates no arrays, so that its slices need no reference counts and cost nothing."""
    return cast(Function, Kernel(function, _nrt=False))


def inner_kernel(function: Function) -> Function:
    """A bare kernel that only other kernels call. It compiles sooner, and is cached as part of them."""
    return cast(Function, Kernel(function, _nrt=False, no_cpython_wrapper=True))


def inlined_kernel(function: Function) -> Function:
    """An inner kernel copied into its callers, where passing its arguments costs more than its work."""
    return cast(Function, Kernel(function, _nrt=False, no_cpython_wrapper=True, forceinline=True))


class Kernel:
    """Stands in for numba's dispatcher, so that numba, which is slow to import, waits for the first call."""

    def __init__(self, function: Callable[..., Any], **options: bool) -> None:
        update_wrapper(self, function)
        self.function = function
        self._inner = "no_cpython_wrapper" in options
        self._options: dict[str, Any] = {"nogil": True, "no_cfunc_wrapper": True, **options}

    @cached_property
    def dispatcher(self) -> Any:
        import numba

        dispatcher: Any = numba.njit(self.function, error_model="numpy", **self._options)
        if not self._inner:
            with suppress(RuntimeError):  # No folder is writable, so each process compiles for itself.
                dispatcher.enable_caching()
        return dispatcher

    @property
    def ready(self) -> bool:
        return "dispatcher" in vars(self) and bool(self.dispatcher.overloads)

    @property
    def _numba_type_(self) -> Any:
        """What lets one kernel call another."""
        return self.dispatcher._numba_type_

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        # An inner kernel has no compiled entry, so from Python it runs as Python.
        return (self.function if self._inner else self.dispatcher)(*arguments, **keywords)


def soonest(kernel: Function, n: int) -> Function:
    """For a handful of objects, run a kernel as Python rather than wait for it to be compiled."""
    stand_in = cast(Kernel, kernel)
    return kernel if n > HANDFUL or stand_in.ready else cast(Function, stand_in.function)
