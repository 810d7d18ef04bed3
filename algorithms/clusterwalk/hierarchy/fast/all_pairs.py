"""One pass over all pairs of points of two clusters, without a matrix of their distances."""

import math

from clusterwalk.arrays import ROUNDING, Floats
from clusterwalk.fast.jit import bare_kernel
from clusterwalk.fast.loops import each, how_many, root
from clusterwalk.hierarchy.fast.vectorised import squared_distances
from clusterwalk.hierarchy.geometry import tie_limit


@bare_kernel
def nearest_and_farthest_pair(
    a: Floats, columns: Floats, squares: Floats, sums: Floats, tolerance: float
) -> tuple[int, int, int, int]:
    """Return the positions of the nearest pair, and then of the farthest. The first pair wins a tie.

    `columns` holds the second cluster, with one axis in each row. `squares` is scratch space. Unless `sums`
    is empty, it receives the sum of the distances to each point of the second cluster.
    """
    near_i = near_j = far_i = far_j = 0
    below, above = math.inf, 0.0  # A squared distance must pass one of these to win by more than rounding.
    for i in range(len(a)):
        squared_distances(a, i, columns, len(squares), squares)
        winners = 0  # The compiler vectorises this count, and it is usually 0.
        for j in each(len(squares)):
            winners += how_many((squares[j] < below) | (squares[j] > above))
        for j in range(len(squares) if winners else 0):
            if squares[j] < below:
                below = max(0.0, math.sqrt(squares[j]) * (1 - ROUNDING) - tolerance) ** 2
                near_i, near_j = i, j
            if squares[j] > above:
                above, far_i, far_j = tie_limit(math.sqrt(squares[j]), tolerance) ** 2, i, j
        for j in each(len(sums)):
            sums[j] += root(squares[j])
    return near_i, near_j, far_i, far_j
