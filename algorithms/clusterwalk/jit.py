"""The one way in which inner loops are compiled."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use, and keep the machine code on disk.

    Not `parallel`, which can abort the process under concurrent calls, and not `fastmath`, which
    changes ties. The cache notices edits to a kernel's own file only: after editing a kernel that
    other files call, delete their `__pycache__`.
    """
    return _compiled(function)


def bare_kernel(function: Function) -> Function:
    """A kernel that creates no arrays, so that its slices need no reference counts and cost nothing."""
    return _compiled(function, _nrt=False)


def _compiled(function: Function, **options: bool) -> Function:
    compiled = numba.njit(function, nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)
    with suppress(RuntimeError):  # No folder is writable, so each process compiles for itself.
        compiled.enable_caching()
    return cast(Function, compiled)
