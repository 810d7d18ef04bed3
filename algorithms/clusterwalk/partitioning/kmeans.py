"""k-means by Lloyd's algorithm, to compare with the medoid algorithms. Its cost sums squared distances."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from clusterwalk.arrays import Floats, Rows, frozen
from clusterwalk.assignment import count_distinct
from clusterwalk.chance import Stream, stream
from clusterwalk.checks import check_k, check_whole
from clusterwalk.distances import Space, make_space
from clusterwalk.errors import InputError
from clusterwalk.partitioning.centres import Grouping, Refill
from clusterwalk.partitioning.starts import Start, check_start, choose_start
from clusterwalk.step import Step


@dataclass(frozen=True, eq=False)
class CentreStep(Step):
    """`centres` is k×d. Cluster j is the one that started from the j-th lowest of the starting rows."""

    grouping: Grouping
    centres: Floats
    sizes: Rows
    cost: float

    @property
    def labels(self) -> Rows:
        return self.grouping.labels

    def labels_of(self, rows: ArrayLike) -> Rows:
        """`labels[rows]`, in time that does not depend on n."""
        return self.grouping.labels_of(rows)

    @property
    def nbytes(self) -> int:
        return 512 + self.centres.nbytes + self.sizes.nbytes


@dataclass(frozen=True, eq=False)
class CentresChosen(CentreStep):
    """The centres stand on the starting rows. Labels and cost are those of the first assignment."""

    kind: ClassVar[str] = "started"
    start: Start

    @property
    def nbytes(self) -> int:
        return 1024 + self.centres.nbytes + self.grouping.space.nbytes


@dataclass(frozen=True, eq=False)
class Assigned(CentreStep):
    """Each object has joined its nearest centre. `changed` of them are in another cluster than before."""

    kind: ClassVar[str] = "assigned"
    iteration: int
    changed: int
    previous: Grouping | None


@dataclass(frozen=True, eq=False)
class Moved(CentreStep):
    """Each centre has moved to its cluster's mean, after any emptied cluster took a point."""

    kind: ClassVar[str] = "moved"
    iteration: int

    @property
    def previous_centres(self) -> Floats:
        return self.grouping.centres

    @property
    def refills(self) -> tuple[Refill, ...]:
        return self.grouping.refills


@dataclass(frozen=True, eq=False)
class KMeansFinished(CentreStep):
    """`converged` is false if `max_iterations` ran out while objects were still changing cluster."""

    kind: ClassVar[str] = "finished"
    iterations: int
    converged: bool
    distinct: int | None


KMeansStep = CentresChosen | Assigned | Moved | KMeansFinished


def kmeans_steps(
    space: Space, k: int, how: Start | str, max_iterations: int, random: Stream
) -> Iterator[KMeansStep]:
    # 1. Choose k objects as the centres.
    start = choose_start(space, k, how, random)
    centres = frozen(space.columns.T[np.sort(start.picks)].copy())

    squared = replace(space, metric="sqeuclidean")
    previous, labels = None, np.full(space.n, -1)
    for iteration in count(1):
        # 2. Each object joins its nearest centre.
        grouping = Grouping(squared, centres)
        sizes, cost = _sizes(grouping), float(grouping.neighbours.first.sum())
        if previous is None:
            yield CentresChosen(grouping, centres, sizes, cost, start)
        changed = int(np.count_nonzero(grouping.labels != labels))
        yield Assigned(grouping, centres, sizes, cost, iteration, changed, previous)

        if not sizes.all():
            grouping = grouping.without_empties(sizes)
            sizes, changed = _sizes(grouping), int(np.count_nonzero(grouping.labels != labels))
        # 3. Stop if no object changed its cluster.
        if not changed or iteration > max_iterations:
            break

        # 4. Each centre moves to its cluster's mean. Go back to 2.
        previous, labels, centres = grouping, grouping.labels, grouping.means(sizes)
        yield Moved(grouping, centres, sizes, grouping.cost(centres), iteration)

    if grouping.refills:
        cost = grouping.cost(centres)
    yield KMeansFinished(
        grouping, centres, sizes, cost, iteration, not changed, count_distinct(space, start.picks)
    )


def kmeans(
    data: ArrayLike,
    k: int,
    *,
    metric: str = "euclidean",
    init: str = "random",
    medoids: Iterable[int] | None = None,
    max_iterations: int = 300,
    seed: int = 0,
) -> Iterator[KMeansStep]:
    """Cluster the rows of `data` around k means, step by step.

    With the same `metric`, `init`, `medoids` and `seed`, it starts from the same rows as `pam`. The
    centres move at most `max_iterations` times.
    """
    if metric not in ("euclidean", "sqeuclidean"):
        raise InputError(
            "metric", "k-means works only with the Euclidean distance. Choose that, or use PAM instead."
        )
    space = make_space(data, metric)
    k = check_k(k, space.n)
    how = check_start(init, medoids, k, space.n)
    return kmeans_steps(space, k, how, check_whole("max_iterations", max_iterations), stream(seed))


def _sizes(grouping: Grouping) -> Rows:
    return frozen(np.bincount(grouping.labels, minlength=len(grouping.centres)))
