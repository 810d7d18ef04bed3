"""Squared distances from one point to many, in loops that the compiler turns into vector instructions.

The many points are given as `columns`, an array with one axis in each row, so that each loop reads
consecutive memory. Every sum takes the axes in order, so it equals `squared_distance` to the last bit.
"""

from clusterwalk.arrays import Floats
from clusterwalk.fast.jit import inlined_kernel, inner_kernel
from clusterwalk.fast.loops import each


@inlined_kernel
def squared_distances(a: Floats, i: int, columns: Floats, count: int, out: Floats) -> None:
    """Write the squared distances from a[i] to the first `count` points of `columns` into `out`."""
    for j in each(count):
        difference = a[i, 0] - columns[0, j]
        out[j] = difference * difference
    single_axes = 1 + (a.shape[1] - 1) % 4
    for axis in range(1, single_axes):
        value = a[i, axis]
        for j in each(count):
            difference = value - columns[axis, j]
            out[j] += difference * difference
    if single_axes < a.shape[1]:
        add_axes_in_fours(a, i, columns, count, out, single_axes)


@inner_kernel
def add_axes_in_fours(a: Floats, i: int, columns: Floats, count: int, out: Floats, start: int) -> None:
    """Add the axes from `start` on. The loop is unrolled four times, which saves writes to `out`."""
    for axis in range(start, a.shape[1], 4):
        p, q, r, s = a[i, axis], a[i, axis + 1], a[i, axis + 2], a[i, axis + 3]
        ps, qs, rs, ss = columns[axis], columns[axis + 1], columns[axis + 2], columns[axis + 3]
        for j in each(count):
            dp, dq, dr, ds = p - ps[j], q - qs[j], r - rs[j], s - ss[j]
            out[j] = out[j] + dp * dp + dq * dq + dr * dr + ds * ds
