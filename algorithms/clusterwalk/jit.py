"""The one way in which inner loops are compiled."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])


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


class Kernel:
    """Stands in for numba's dispatcher, so that numba, which is slow to import, waits for the first call."""

    def __init__(self, function: Callable[..., Any], **options: bool) -> None:
        update_wrapper(self, function)
        self._function = function
        self._options: dict[str, Any] = {"nogil": True, "no_cfunc_wrapper": True, **options}

    @cached_property
    def dispatcher(self) -> Any:
        import numba

        dispatcher: Any = numba.njit(self._function, error_model="numpy", **self._options)
        with suppress(RuntimeError):  # No folder is writable, so each process compiles for itself.
            dispatcher.enable_caching()
        return dispatcher

    @property
    def _numba_type_(self) -> Any:
        """What lets one kernel call another."""
        return self.dispatcher._numba_type_

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self.dispatcher(*arguments, **keywords)
