"""The table of swap costs, TC, kept up to date from one iteration to the next.

With `first` and `second` an object's distances to its two nearest medoids, and d to a candidate:

    gain = min(d − first, 0)                 whichever medoid leaves (case 4, or case 3's 0)
    loss = min(d, second) − first − gain     more, if its own medoid leaves (cases 1 and 2)

So TC[leaving, entering] = gains[entering] + losses[leaving, entering], each summed over objects. A swap
changes `first` or `second` for few objects, and only their terms are taken out and put in again.
"""

import math
from typing import NamedTuple

import numpy as np

from clusterwalk import kernels
from clusterwalk.arrays import ROUNDING, Floats, Rows, frozen
from clusterwalk.assignment import Assignment, Neighbours
from clusterwalk.cores import in_halves
from clusterwalk.distances import Space
from clusterwalk.partitioning import blocks

# Taking a term out leaves its rounding behind. Sums that have been this many times the cost are begun
# again, which keeps what is left far below a tie.
MOST_SHRINKAGE = 32


class Swap(NamedTuple):
    leaving: int
    entering: int
    cost: float


class CandidateSums:
    """Every candidate's gains, and its losses for each of k slots. Candidates stand in block order."""

    def __init__(self, space: Space, k: int) -> None:
        self.space = space
        self.blocks = blocks.make_blocks(space)
        self.places = np.empty(space.n, np.intp)
        self.places[self.blocks.order] = np.arange(space.n)
        self.gains, self.losses = np.zeros(space.n), np.zeros((k, space.n))
        self._standing: kernels.Standing | None = None
        self._largest = 0.0

    def update(self, now: Neighbours, cost: float) -> None:
        """Bring the sums up to date. `now.labels` are slots."""
        new = (frozen(now.labels), frozen(now.first), frozen(now.second))
        old, self._standing = self._standing, new
        largest = max(cost, np.bincount(now.labels, now.second - now.first).max())
        self._largest = max(self._largest, largest)
        if old is not None and self._largest <= MOST_SHRINKAGE * cost:
            changed = ((old[0] != new[0]) | (old[1] != new[1]) | (old[2] != new[2])).nonzero()[0]
            if len(changed) < 0.7 * self.space.n:
                self._add(changed, old, new, replace=True)
                return
        self._largest = largest
        self.gains.fill(0)
        self.losses.fill(0)
        self._add(np.arange(self.space.n), new, new, replace=False)

    def _add(self, rows: Rows, old: kernels.Standing, new: kernels.Standing, *, replace: bool) -> None:
        space, (_, candidates, boxes) = self.space, self.blocks
        width = len(space.columns) if len(boxes) else 0
        # Blocks at a time: the candidates' columns should stay in the processor's cache.
        tile = max(8, 1024 // (width + 4))

        def add(first: int, last: int) -> None:
            for start in range(first, last, tile):
                count = min(tile, last - start)
                corners = np.empty((width, count))
                kernels.update_sums(
                    space.rule,
                    space.columns,
                    rows,
                    old,
                    new,
                    replace,
                    candidates,
                    boxes,
                    blocks.SIZE,
                    start,
                    start + count,
                    self.gains,
                    self.losses,
                    np.zeros((len(self.losses), count)),
                    (corners, frozen(corners.view())),
                    np.empty((3, count * blocks.SIZE)),
                )

        in_halves(add, math.ceil(space.n / blocks.SIZE), len(rows) * space.n * space.effort)


class SwapCosts:
    """TC for one run. A medoid keeps its slot in the sums until it leaves it to the entering object."""

    def __init__(self, space: Space, medoids: Rows) -> None:
        self._sums = CandidateSums(space, len(medoids))
        self._slots = {medoid: slot for slot, medoid in enumerate(medoids.tolist())}

    def lowest(self, assignment: Assignment) -> tuple[Swap | None, int]:
        """The lowest TC's swap, and how many tie for it. The lowest leaving, then entering, row wins."""
        if len(assignment.medoids) == assignment.space.n:
            return None, 0
        sums, slots = self._sums, self._update(assignment)
        by_candidate = sums.losses.min(axis=0) + sums.gains
        by_candidate[sums.places[assignment.medoids]] = np.inf
        bar = tie_bar(assignment, float(by_candidate.min()))
        places = (by_candidate <= bar).nonzero()[0]
        costs = sums.losses[slots[:, None], places] + sums.gains[places]
        labels, columns = (costs <= bar).nonzero()
        entering = sums.blocks.order[places[columns]]
        won = (labels * assignment.space.n + entering).argmin()
        cost = assignment.settled(float(costs[labels[won], columns[won]]))
        return Swap(int(assignment.medoids[labels[won]]), int(entering[won]), cost), len(labels)

    def table(self, assignment: Assignment) -> Floats:
        """TC[label of the leaving medoid, entering row], NaN in the medoids' columns."""
        sums, slots = self._sums, self._update(assignment)
        table: Floats = (sums.losses[slots] + sums.gains).take(sums.places, axis=1)
        table[np.abs(table) <= ROUNDING * assignment.cost] = 0.0
        table[:, assignment.medoids] = np.nan
        return table

    def _update(self, assignment: Assignment) -> Rows:
        medoids = assignment.medoids.tolist()
        for left, entered in zip(self._slots.keys() - medoids, medoids - self._slots.keys(), strict=True):
            self._slots[entered] = self._slots.pop(left)
        slots = np.array([self._slots[medoid] for medoid in medoids], np.intp)
        labels, first, second = assignment.neighbours
        self._sums.update(Neighbours(slots[labels], first, second), assignment.cost)
        return slots


def tie_bar(assignment: Assignment, lowest: float) -> float:
    """The highest TC that ties with the lowest."""
    return lowest + ROUNDING * (assignment.cost + max(lowest, 0.0))
