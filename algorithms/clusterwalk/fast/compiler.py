"""Turning a kernel into machine code, with numba."""

from collections.abc import Callable
from functools import cache
from types import FunctionType
from typing import Any

import numba

from clusterwalk.fast import loops
from clusterwalk.fast.fingerprint import fingerprint
from clusterwalk.fast.jit import INNER_KERNELS, Kernel
from clusterwalk.fast.machine_code import MachineCodeCache

Signature = tuple[Any, ...]
"""Numba's type for each argument."""


def signature_of(arguments: tuple[Any, ...]) -> Signature:
    return tuple(map(numba.typeof, arguments))


def is_on_disk(kernel: Kernel, signature: Signature) -> bool:
    dispatcher = dispatcher_of(kernel)
    entries = dispatcher._cache
    return isinstance(entries, MachineCodeCache) and entries.has(signature, dispatcher.targetctx.codegen())


def load_or_compile(kernel: Kernel, signature: Signature) -> None:
    """Give the kernel its machine code."""
    for function in INNER_KERNELS:
        _show_to_numba(function)
    dispatcher_of(kernel).compile(signature)
    kernel.machine_code = dispatcher_of(kernel)


@cache
def dispatcher_of(kernel: Kernel) -> Any:
    """Return numba's object for a kernel, which holds the machine code for each signature."""
    dispatcher, module = _dispatcher(kernel.function, **kernel.options), kernel.function.__module__
    if sources := fingerprint(module):
        dispatcher._cache = MachineCodeCache(f"{module}.{kernel.function.__name__}", sources)
    return dispatcher


@cache
def _show_to_numba(function: Callable[..., Any]) -> None:
    """Give an inner kernel the attributes that numba reads when another kernel calls it."""
    dispatcher = _dispatcher(function, _nrt=False, no_cpython_wrapper=True, **INNER_KERNELS[function])
    vars(function).update(
        _numba_type_=dispatcher._numba_type_,
        py_func=dispatcher.py_func,
        targetoptions=dispatcher.targetoptions,
        dispatcher=dispatcher,  # Numba's type holds it only weakly.
    )


def _dispatcher(function: Callable[..., Any], **options: Any) -> Any:
    """Hand numba a copy of the function, in which the names from `loops` have their compiled meaning."""
    names = function.__globals__
    meanings = {
        name: new for name, new in loops.COMPILED_AS.items() if names.get(name) is getattr(loops, name)
    }
    copy = FunctionType(function.__code__, names | meanings, function.__name__)
    options |= {"error_model": "numpy", "nogil": True, "no_cfunc_wrapper": True}
    return numba.njit(copy, **options)
