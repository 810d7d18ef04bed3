"""Storing all the distances in a matrix, where that is quicker than measuring them again and again."""

import numpy as np

from clusterwalk.arrays import frozen
from clusterwalk.distances import Space
from clusterwalk.fast.cores import in_halves
from clusterwalk.fast.distance_kernels import TILE, fill_distances
from clusterwalk.pauses import in_pieces

# The matrix of this many objects takes 200 MB.
MOST_STORED = 5000
# With fewer objects, the matrix saves nothing.
FEWEST_STORED = 33
# A distance that takes fewer arithmetic operations than this is quicker to measure than to fetch from memory.
LEAST_EFFORT = 12


def is_worth_storing(space: Space, n: int) -> bool:
    """Say whether to store the distances among n of these objects."""
    return space.effort >= LEAST_EFFORT and FEWEST_STORED <= n <= MOST_STORED


def stored_if_worthwhile(space: Space) -> Space:
    """Return a space with exactly the same distances, which looks them up in a matrix if that is quicker."""
    if not is_worth_storing(space, space.n):
        return space
    matrix, band = np.empty((space.n, space.n)), 64
    # Each band of rows is measured from the diagonal on, and then mirrored. Later bands are shorter, so one
    # core takes the even bands and the other takes the odd ones.
    starts = [*range(0, space.n, 2 * band), *range(band, space.n, 2 * band)]

    def fill(first: int, last: int) -> None:
        for low in starts[first:last]:
            high, scratch = min(low + band, space.n), np.empty(TILE)
            for piece in in_pieces(low, high, band * (space.n - low) * space.effort):
                fill_distances(space.coded_metric, space.columns, space.columns, *piece, low, matrix, scratch)
            matrix[high:, low:high] = matrix[low:high, high:].T

    in_halves(fill, len(starts), matrix.size * space.effort)
    return Space(frozen(matrix), "precomputed", stored_metric=space.metric)
