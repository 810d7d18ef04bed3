"""One pass over all pairs of points of two clusters, without a matrix of their distances."""

import math

from clusterwalk.arrays import ROUNDING, Floats, Rows
from clusterwalk.fast.jit import bare_kernel
from clusterwalk.fast.loops import each, how_many, root
from clusterwalk.hierarchy.fast.vectorised import squared_distances
from clusterwalk.hierarchy.geometry import tie_limit


@bare_kernel
def nearest_and_farthest_pair(
    a: Floats,
    columns: Floats,
    squares: Floats,
    sums: Floats,
    tolerance: float,
    pairs: Rows,
    to_win: Floats,
    first: int,
    stop: int,
) -> None:
    """Update `pairs` from some points of `a`: the nearest pair, then the farthest. The first wins a tie.

    `columns` holds the second cluster, with one axis in each row. `squares` is scratch space. Unless `sums`
    is empty, it receives the sum of the distances to each point of the second cluster. A squared distance
    must pass one of the two in `to_win` to win by more than rounding. They start as infinity and 0.
    """
    below, above = to_win[0], to_win[1]
    for i in range(first, stop):
        squared_distances(a, i, columns, len(squares), squares)
        winners = 0  # The compiler vectorises this count, and it is usually 0.
        for j in each(len(squares)):
            winners += how_many((squares[j] < below) | (squares[j] > above))
        for j in range(len(squares) if winners else 0):
            if squares[j] < below:
                below = max(0.0, math.sqrt(squares[j]) * (1 - ROUNDING) - tolerance) ** 2
                pairs[0], pairs[1] = i, j
            if squares[j] > above:
                above, pairs[2], pairs[3] = tie_limit(math.sqrt(squares[j]), tolerance) ** 2, i, j
        for j in each(len(sums)):
            sums[j] += root(squares[j])
    to_win[0], to_win[1] = below, above
