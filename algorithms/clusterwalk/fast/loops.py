"""Loops that are quick both as machine code and as plain Python.

    for i in each(count):
        least[i] = lesser(least[i], root(squares[i]))

In machine code `each` is `range`, `lesser` is `min` and `root` is `math.sqrt`. In plain Python the body runs
only once, with `i` as a slice of all the places, so numpy does the looping. Both give the same bits.

The body of such a loop has to suit both ways:

- No turn may depend on another, and no `if` may test a value that depends on `i`. Use `choose` for that.
- In plain Python `a = xs[i]` is a view. Do not read `a` after writing to `xs[i]`.
"""

import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from clusterwalk.fast.jit import inlined_kernel


def each(count: int) -> Iterable[Any]:
    return (slice(count),)


lesser: Callable[[Any, Any], Any] = np.minimum
greater: Callable[[Any, Any], Any] = np.maximum
root: Callable[[Any], Any] = np.sqrt
power: Callable[[Any, Any], Any] = np.float_power  # `np.power` may round differently from `math.pow`.
choose: Callable[[Any, Any, Any], Any] = np.where
how_many: Callable[[Any], Any] = np.count_nonzero
# Numba compiles a function again for each new combination of argument types. So a 32-bit id or a literal is
# converted to 64 bits before it is passed. Plain Python is quickest with its own integers.
as_int64: Callable[[Any], int] = int


@inlined_kernel
def _one_of(condition: bool, if_true: Any, if_false: Any) -> Any:
    return if_true if condition else if_false


@inlined_kernel
def _pow(base: float, exponent: float) -> float:
    return 1.0 if base == 1 else math.pow(base, exponent)  # The test saves time, as 1 is a common base.


# What each of these names means in machine code.
COMPILED_AS: dict[str, Callable[..., Any]] = {
    "each": range,
    "lesser": min,
    "greater": max,
    "root": math.sqrt,
    "power": _pow,
    "choose": _one_of,
    "how_many": int,
    "as_int64": np.int64,
}
