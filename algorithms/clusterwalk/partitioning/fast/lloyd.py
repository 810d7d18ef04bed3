"""The steps of k-means, with the same outcome as measuring everything but a fraction of the work.

Two ideas save the work:

- An object's margin is a lower bound on how much farther the second-nearest centre is than its own. When the
  centres move, the margin shrinks by no more than the distances that they move (Hamerly, 2010). Only an
  object with no margin left is measured again.
- A cluster's tally holds the sums from which its mean and its cost follow. Only the objects that leave or
  join the cluster change its tally.
"""

import math
from dataclasses import replace

import numpy as np

from clusterwalk.arrays import Floats, Rows, frozen
from clusterwalk.distances import Space
from clusterwalk.fast.cores import in_halves
from clusterwalk.partitioning.centres import Grouping
from clusterwalk.partitioning.fast import lloyd_kernels as kernels

# Taking an object out of a tally leaves its rounding error behind. If a sum of squares has been this many
# times larger than it is now, all tallies are computed afresh. That keeps the error below a tie.
MOST_SHRINKAGE = 128
# For up to this many objects the tallies are always computed afresh, because that costs little.
FEW_OBJECTS = 512


class LloydClusters:
    """The clusters of ordinary k-means. `PlainClusters` says what each method does, for every form."""

    grouping: Grouping
    """The latest assignment of the objects to centres."""
    changed: int
    """The number of objects that changed cluster in that assignment."""
    sizes: Rows
    cost: float
    repeats = None
    """The cost never rises, so no earlier clusters can come back."""
    _centres: Floats

    def __init__(self, space: Space, centres: Floats) -> None:
        n, k, width = space.n, len(centres), len(space.columns)
        self._space = replace(space, metric="sqeuclidean")
        self._place_centres(centres)
        self.previous: Grouping | None = None
        """The assignment from which the centres last moved."""
        self._labels, self._margins = np.zeros(n, np.intp), np.zeros(n)
        self._centre_columns, self._margin_losses = self._centres.T.copy(), np.zeros(k)
        self._tallies, self._peak_squares = np.zeros((k, width + 2)), np.zeros(k)
        # Each chunk of objects is tallied apart, and the chunks are added up in order. A second thread
        # therefore changes no result.
        self._chunk_size = math.ceil(n / math.ceil(n / max(4096, 256 * k)))
        self._chunk_tallies = np.zeros((math.ceil(n / self._chunk_size), k, width + 2))
        self._thread_scratch = [self._make_scratch() for _ in self._chunk_tallies[:2]]
        self._is_tallied, self._expected_work = False, n * (k + 8) * (width + 8)

    @property
    def state(self) -> tuple[Grouping, Floats, None, Rows, float]:
        return self.grouping, self._restored_centres, None, self.sizes, self.cost

    @property
    def nbytes(self) -> int:
        arrays = [self._labels, self._margins, self._centre_columns, self._tallies, self._chunk_tallies]
        for _, gathered, integers, floats in self._thread_scratch:
            arrays += [gathered, integers, floats]
        return sum(array.nbytes for array in arrays)

    def assign_to_nearest(self) -> None:
        """Put each object with its nearest centre."""
        space, centre_columns, outcomes = self._space, frozen(self._centre_columns.view()), []
        second_half = max(1, len(self._chunk_tallies) // 2)

        def reassign(start: int, stop: int) -> None:
            outcome = kernels.reassign(
                space.coded_metric,
                space.columns,
                self._centres,
                centre_columns,
                self._margin_losses,
                self._labels,
                self._margins,
                self._is_tallied,
                self._chunk_size,
                start,
                stop,
                self._chunk_tallies,
                self._thread_scratch[start >= second_half],
            )
            outcomes.append(outcome)

        in_halves(reassign, len(self._chunk_tallies), self._expected_work)
        changed, self._expected_work = map(sum, zip(*outcomes, strict=True))
        self.grouping, self.changed, self._is_tallied = Grouping(space, self._centres), int(changed), True
        self._update_tallies()

    def refill_empty_clusters(self) -> None:
        """Give each empty cluster one object, by the rule in `Grouping.without_empties`."""
        if np.count_nonzero(self.sizes) == len(self.sizes):
            return
        self.grouping = self.grouping.without_empties(self.sizes)
        # A tally is most accurate around a centre near its objects, so it is taken around the new member.
        # The steps still show the old centre until it moves, and so the cost includes the way to that one.
        old_centres, centres = self._centres, self._centres.copy()
        for label, row, _ in self.grouping.refills:
            self._labels[row], self._margins[row], centres[label] = label, 0.0, self._space.columns[:, row]
        self._centres = frozen(centres)
        self._tally_afresh()
        self.cost += float(np.square(centres - old_centres).sum())
        if self.previous is not None:
            self.changed = int(np.count_nonzero(self._labels != self.previous.labels))

    def move_centres(self) -> None:
        """Move each centre to the mean of its cluster."""
        means = np.empty(self._centres.shape)
        kernels.move_centres(self._centres, self._tallies, means, self._centre_columns, self._margin_losses)
        self._place_centres(means)
        self.previous = self.grouping
        self._update_tallies()

    def finish(self) -> None:
        """Hand the labels over to the last grouping, so that reading them takes no more work."""
        self.grouping.remember(self._labels)

    def _place_centres(self, centres: Floats) -> None:
        self._centres = frozen(centres)
        self._restored_centres = frozen(self._space.origin.restore(centres))

    def _update_tallies(self) -> None:
        if self._space.n <= FEW_OBJECTS or self._add_up_chunks() > MOST_SHRINKAGE:
            self._tally_afresh()

    def _tally_afresh(self) -> None:
        space = self._space
        for sums in (self._chunk_tallies, self._tallies, self._peak_squares):
            sums.fill(0)

        def tally(start: int, stop: int) -> None:
            kernels.tally_chunks(
                space.columns, self._labels, self._centres, self._chunk_size, start, stop, self._chunk_tallies
            )

        in_halves(tally, len(self._chunk_tallies), 8 * space.n * space.effort)
        self._add_up_chunks()

    def _add_up_chunks(self) -> float:
        """Update the sizes and the cost. Return the largest factor by which a sum of squares has shrunk."""
        sizes = np.empty(len(self._centres), np.intp)
        cost, shrinkage = kernels.add_up_chunks(self._chunk_tallies, self._tallies, self._peak_squares, sizes)
        self.sizes, self.cost = frozen(sizes), float(cost)
        return shrinkage

    def _make_scratch(self) -> kernels.LloydScratch:
        k, width = self._centres.shape
        # Each row is an odd number of cache lines long, so that the rows do not evict each other.
        gathered = np.empty((width, (self._chunk_size + 15) // 16 * 16 + 8))
        integers = np.empty((4, self._chunk_size + 1), np.intp)
        return gathered, frozen(gathered.view()), integers, np.empty((4, max(k, kernels.LONGEST_BATCH)))
