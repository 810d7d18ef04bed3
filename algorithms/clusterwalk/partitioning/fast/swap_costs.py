"""PAM's table of swap costs, TC, kept up to date from one iteration to the next.

The table is split as in FastPAM1 (Schubert and Rousseeuw, 2019). Take one object. Let `first` and `second` be
its distances to its two nearest medoids, and let d be its distance to a candidate, which is an object that
might enter. The object adds two terms to that candidate's swaps:

    gain = min(d − first, 0)                 whichever medoid leaves (cases 3 and 4)
    loss = min(d, second) − first − gain     in addition, if its own medoid leaves (cases 1 and 2)

Summed over all objects, TC[leaving, entering] = gains[entering] + losses[leaving, entering]. A swap changes
`first` or `second` for only some of the objects, so only their terms are taken out and put in again.

Labels follow the order of the medoids' rows, so a swap can renumber them. The rows of `losses` are therefore
numbered by slot. A medoid keeps its slot until it leaves, and the entering object then takes that slot over.
"""

import math

import numpy as np

from clusterwalk.arrays import ROUNDING, Floats, Rows, frozen
from clusterwalk.assignment import Assignment, Swap
from clusterwalk.distances import Space
from clusterwalk.fast.cores import in_halves
from clusterwalk.fast.stored_distances import is_worth_storing
from clusterwalk.partitioning.fast import swap_kernels
from clusterwalk.partitioning.fast.blocks import BLOCK_SIZE, make_blocks
from clusterwalk.partitioning.fast.swap_kernels import NearestMedoids

# Taking a term out of a sum leaves its rounding error behind. If a sum has been this many times the present
# cost, all sums are computed afresh. That keeps the error far below a tie.
MOST_SHRINKAGE = 32
# If more than this fraction of the objects changed, computing the sums afresh is quicker.
MOST_CHANGED = 0.8


class SwapCosts:
    """The TC of every swap, for one run of PAM."""

    def __init__(self, space: Space, medoids: Rows) -> None:
        self._sums = _CandidateSums(space, len(medoids))
        self._slot_of = {medoid: slot for slot, medoid in enumerate(medoids.tolist())}

    def lowest(self, assignment: Assignment) -> tuple[Swap | None, int]:
        """Return the swap with the lowest TC, and the number of swaps that have that TC.

        A tie goes to the lowest leaving row, and then to the lowest entering row. If every object is a
        medoid, there is no swap.
        """
        medoids, n = assignment.medoids, assignment.space.n
        if len(medoids) == n:
            return None, 0
        sums, slots = self._sums, self._update(assignment)
        label, entering, cost, tied = swap_kernels.find_lowest(
            sums.gains,
            sums.losses,
            slots,
            sums.blocks.order,
            sums.places[medoids],
            assignment.cost,
            np.empty(n),
        )
        return Swap(medoids.item(label), int(entering), assignment.settled(cost)), tied

    def table(self, assignment: Assignment, best: Swap | None) -> Floats:
        """Return TC[label of the leaving medoid, entering row], with NaN in the medoids' own columns.

        Every cell that ties with the `best` swap gets exactly its TC.
        """
        sums, slots = self._sums, self._update(assignment)
        table: Floats = (sums.losses[slots] + sums.gains).take(sums.places, axis=1)
        table[np.abs(table) <= ROUNDING * assignment.cost] = 0.0
        table[:, assignment.medoids] = np.nan
        if best is not None:
            table[table <= swap_kernels.highest_tied(assignment.cost, best.cost)] = best.cost
        return table

    def _update(self, assignment: Assignment) -> Rows:
        """Bring the sums up to date, and return the slot of each label."""
        medoids, slot_of = assignment.medoids.tolist(), self._slot_of
        for left, entered in zip(slot_of.keys() - medoids, medoids - slot_of.keys(), strict=True):
            slot_of[entered] = slot_of.pop(left)
        slots = np.array([slot_of[medoid] for medoid in medoids], np.intp)
        labels, first, second = assignment.neighbours
        self._sums.update((frozen(slots[labels]), first, second), assignment.cost)
        return slots


class BuildGains:
    """How much each object would lower the cost as one more medoid, for one run of BUILD."""

    def __init__(self, space: Space) -> None:
        self._sums = _CandidateSums(space, 1)

    def given(self, distances: Floats) -> Floats:
        """Return every object's gain, given each object's distance to its nearest medoid so far."""
        cost, one_slot = float(distances.sum()), frozen(np.zeros(len(distances), np.intp))
        self._sums.update((one_slot, frozen(distances), distances), cost)
        gains = -self._sums.gains[self._sums.places]
        gains[gains <= ROUNDING * cost] = 0.0
        return gains


def pam_working_nbytes(space: Space, n: int, k: int) -> int:
    """Estimate PAM's memory on n of these objects: the sums, and a matrix or the data in block order."""
    width = n if is_worth_storing(space, n) else 0 if space.metric == "precomputed" else len(space.columns)
    return 8 * n * (width + k + 8)


class _CandidateSums:
    """Each candidate's sum of gains, and its sum of losses for each of k slots, all in block order."""

    def __init__(self, space: Space, k: int) -> None:
        self.space = space
        self.blocks = make_blocks(space)
        self.places = np.empty(space.n, np.intp)
        self.places[self.blocks.order] = np.arange(space.n)
        self.gains, self.losses = np.zeros(space.n), np.zeros((k, space.n))
        self._zeros = frozen(np.zeros(space.n))
        self._summed = (frozen(np.zeros(space.n, np.intp)), self._zeros, self._zeros)
        self._largest_sum = math.inf

    def update(self, new: NearestMedoids, cost: float) -> None:
        """Bring the sums up to date. The three arrays in `new` must be read-only."""
        n, old = self.space.n, self._summed
        changed = np.empty(n, np.intp)
        count, largest_loss = swap_kernels.list_changed(old, new, changed, np.zeros(len(self.losses)))
        self._summed, self._largest_sum = new, max(self._largest_sum, largest_loss, cost)
        if self._largest_sum <= MOST_SHRINKAGE * cost and count < MOST_CHANGED * n:
            self._replace_terms(changed[:count], old, new)
        else:
            self._largest_sum = max(largest_loss, cost)
            self.gains.fill(0)
            self.losses.fill(0)
            self._replace_terms(np.arange(n), (new[0], self._zeros, self._zeros), new)

    def _replace_terms(self, rows: Rows, old: NearestMedoids, new: NearestMedoids) -> None:
        space, (_, candidates, boxes) = self.space, self.blocks
        width = len(space.columns) if len(boxes) else 0
        # The columns of this many blocks of candidates fit in the processor's cache.
        blocks_at_once = max(4, 512 // (width + 4))

        def update(first: int, last: int) -> None:
            for start in range(first, last, blocks_at_once):
                count = min(blocks_at_once, last - start)
                corners = np.empty((width, count))
                swap_kernels.update_sums(
                    space.coded_metric,
                    space.columns,
                    rows,
                    old,
                    new,
                    candidates,
                    boxes,
                    BLOCK_SIZE,
                    start,
                    start + count,
                    self.gains,
                    self.losses,
                    np.zeros((len(self.losses), count)),
                    (corners, frozen(corners.view())),
                    np.empty((3, count * BLOCK_SIZE)),
                )

        in_halves(update, math.ceil(space.n / BLOCK_SIZE), len(rows) * space.n * space.effort)
