"""The loops that measure distances. `measure` is the only one that knows how a metric is defined.

The data is stored by column, d×n. Each loop can then run over many objects at once, which the compiler
vectorises without changing the order of any sum. A kernel creates no arrays, so its caller passes in the
working memory as `scratch`.

Kernels add 0.0 to a running minimum or maximum. That stops the compiler from using a masked store, which is
slow on AMD processors.
"""

import math
from typing import Any

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk.fast.jit import bare_kernel, inner_kernel
from clusterwalk.fast.loops import choose, each, greater, power, root

EUCLIDEAN, SQEUCLIDEAN, MANHATTAN, MINKOWSKI, CHEBYSHEV, COSINE, JACCARD, GOWER, PRECOMPUTED = range(9)
CodedMetric = tuple[int, float, Floats]
"""A metric as kernels take it: one of the codes above, Minkowski's p, and Gower's divisor for each column."""

# These are numpy's booleans, because numba would compile `measure` again for each Python literal.
WITH_ROOT, WITHOUT_ROOT = np.True_, np.False_
# A tile is this many objects, measured together. That is enough to vectorise, and fits the processor's cache.
TILE = 512
# Rows that point the same way can have a cosine distance up to this, only through rounding.
COSINE_ROUNDING = 1e-28


@inner_kernel
def measure(
    metric: CodedMetric,
    source: Floats,
    row: int,
    targets: Floats,
    start: int,
    out: Floats,
    scratch: Floats,
    take_root: np.bool_,
) -> None:
    """Fill `out` with the distances from object `row` of `source` to the `targets` from `start` on.

    Without `take_root`, Euclidean distances stay squared. `scratch` must be at least as long as `out`.
    """
    code, p, divisors = metric
    count, width = len(out), len(source)
    if code <= MANHATTAN:
        squared, odd = code != MANHATTAN, width % 2
        if odd:
            x, xs = source[0, row], targets[0, start:]
            for i in each(count):
                out[i] = abs(xs[i] - x)
            if squared:
                for i in each(count):
                    out[i] *= out[i]
        for j in range(odd, width, 2):  # Taking two columns in one pass halves the writes to memory.
            x, xs, y, ys = source[j, row], targets[j, start:], source[j + 1, row], targets[j + 1, start:]
            for i in each(count):
                a, b, so_far = xs[i] - x, ys[i] - y, out[i] if j else 0.0
                out[i] = so_far + a * a + b * b if squared else so_far + abs(a) + abs(b)
        if take_root and code == EUCLIDEAN:
            for i in each(count):
                out[i] = root(out[i])
    elif code == PRECOMPUTED:
        xs = targets[row, start:]
        for i in each(count):
            out[i] = xs[i]
    elif code == GOWER:
        _measure_gower(divisors, source, row, targets, start, out, scratch)
    elif code == CHEBYSHEV:
        _measure_chebyshev(source, row, targets, start, out)
    elif code == COSINE:
        _measure_cosine(source, row, targets, start, out, scratch)
    elif code == JACCARD:
        _measure_jaccard(source, row, targets, start, out, scratch)
    else:
        _measure_minkowski(p, source, row, targets, start, out, scratch)


@inner_kernel
def _measure_chebyshev(source: Floats, row: int, targets: Floats, start: int, out: Floats) -> None:
    for i in each(len(out)):
        out[i] = 0.0
    for j in range(len(source)):
        x, xs = source[j, row], targets[j, start:]
        for i in each(len(out)):
            out[i] = greater(out[i], abs(xs[i] - x)) + 0.0


@inner_kernel
def _measure_cosine(
    source: Floats, row: int, targets: Floats, start: int, out: Floats, scales: Floats
) -> None:
    """Scale both rows to length 1, and halve their squared distance.

    That equals 1 − cos, but keeps its digits when the angle is small. A position of length 0, which only a
    centre can have, is at distance 1 from everything.
    """
    scale = 0.0
    for i in each(len(out)):
        out[i] = scales[i] = 0.0
    for j in range(len(source)):
        x, xs = source[j, row], targets[j, start:]
        scale += x * x
        for i in each(len(out)):
            scales[i] += xs[i] * xs[i]
    scale = 1 / math.sqrt(scale) if scale else 0.0
    for i in each(len(out)):
        scales[i] = choose(scales[i] != 0, 1 / root(scales[i]), 0.0)
    for j in range(len(source)):
        x, xs = source[j, row] * scale, targets[j, start:]
        for i in each(len(out)):
            gap = xs[i] * scales[i] - x
            out[i] += gap * gap
    for i in each(len(out)):
        half = choose((scale != 0) & (scales[i] != 0), out[i] / 2, 1.0)
        out[i] = choose(half > COSINE_ROUNDING, half, 0.0)


@inner_kernel
def _measure_jaccard(
    source: Floats, row: int, targets: Floats, start: int, out: Floats, in_either: Floats
) -> None:
    """Of the columns in which either object has a 1, find the share in which only one of them has."""
    for i in each(len(out)):
        out[i] = in_either[i] = 0.0
    for j in range(len(source)):
        x, xs = source[j, row], targets[j, start:]
        for i in each(len(out)):
            out[i] += abs(xs[i] - x)
            in_either[i] += greater(xs[i], x)
    for i in each(len(out)):
        out[i] /= greater(in_either[i], 1.0)


@inner_kernel
def _measure_gower(
    divisors: Floats, source: Floats, row: int, targets: Floats, start: int, out: Floats, compared: Floats
) -> None:
    """Average the terms of the columns in which both objects have a value. `compared` counts them."""
    for i in each(len(out)):
        out[i] = compared[i] = 0.0
    for j in range(len(source)):
        x, xs, divisor = source[j, row], targets[j, start:], divisors[j]
        for i in each(len(out)):
            gap = abs(xs[i] - x)
            term = gap / divisor if divisor else choose(gap > 0, 1.0, 0.0)
            out[i] += choose(gap >= 0, term, 0.0)  # A missing value is NaN, which fails this test.
            compared[i] += choose(gap >= 0, 1.0, 0.0)
    for i in each(len(out)):
        out[i] /= compared[i]


@inner_kernel
def _measure_minkowski(
    p: float, source: Floats, row: int, targets: Floats, start: int, out: Floats, largest: Floats
) -> None:
    """Divide the differences by the largest one first, so that their p-th powers cannot all underflow."""
    _measure_chebyshev(source, row, targets, start, largest[: len(out)])
    for i in each(len(out)):
        out[i] = 0.0
    for j in range(len(source)):
        x, xs = source[j, row], targets[j, start:]
        for i in each(len(out)):
            gap = abs(xs[i] - x)
            out[i] += _power(choose(gap == largest[i], 1.0, gap / largest[i]), p)
    for i in each(len(out)):
        out[i] = largest[i] * power(out[i], 1 / p)


@inner_kernel
def _power(base: Any, p: float) -> Any:
    """Raise `base` to p. If p is a small multiple of ½, multiplying is several times quicker than `pow`."""
    if p > 16 or 2 * p != int(2 * p):
        return power(base, p)
    result = 1.0 if p == int(p) else root(base)
    for _ in range(int(p)):
        result *= base
    return result


@bare_kernel
def fill_distances(
    metric: CodedMetric,
    source: Floats,
    targets: Floats,
    start: int,
    stop: int,
    first_target: int,
    table: Floats,
    scratch: Floats,
) -> None:
    """Fill rows `start` to `stop` of the source × targets table of distances, from `first_target` on."""
    for low in range(first_target, table.shape[1], len(scratch)):
        for row in range(start, stop):
            measure(
                metric, source, row, targets, low, table[row, low : low + len(scratch)], scratch, WITH_ROOT
            )
