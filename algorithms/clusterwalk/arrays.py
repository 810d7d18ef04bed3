"""Array types, and the rounding below which two numbers are a tie."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Rows = NDArray[np.intp]
AnyArray = TypeVar("AnyArray", bound=NDArray[Any])

# Relative to the numbers' scale, so a table in tenths behaves like the same table times ten.
ROUNDING = 1e-12


def frozen(array: AnyArray) -> AnyArray:
    """Make an array read-only, so that a kept step cannot be changed through it."""
    array.setflags(write=False)
    return array
