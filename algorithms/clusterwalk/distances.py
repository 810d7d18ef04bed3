"""A `Space`: the objects of a data set, together with the way to measure the distance between them."""

import math
import numbers
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from clusterwalk.arrays import Floats, frozen
from clusterwalk.binary import read_binary
from clusterwalk.checks import SMALLEST_SPREAD, as_columns, check_choice
from clusterwalk.errors import InputError, Row
from clusterwalk.fast import distance_kernels as kernels
from clusterwalk.fast.cores import in_halves
from clusterwalk.fast.recent import RecentResults
from clusterwalk.gower import column_ranges, read_mixed
from clusterwalk.matrices import DistanceFunction, as_distance_matrix, matrix_from_function
from clusterwalk.offsets import Origin, remove_offsets

METRICS = {
    "euclidean": kernels.EUCLIDEAN,
    "manhattan": kernels.MANHATTAN,
    "minkowski": kernels.MINKOWSKI,
    "sqeuclidean": kernels.SQEUCLIDEAN,
    "chebyshev": kernels.CHEBYSHEV,
    "cosine": kernels.COSINE,
    "hamming": kernels.GOWER,  # It is Gower's distance with every column taken as a category.
    "jaccard": kernels.JACCARD,
    "gower": kernels.GOWER,
    "precomputed": kernels.PRECOMPUTED,
}
Metric = str | DistanceFunction
"""The name of a distance, or a function of two rows."""
# These grow with the difference in each column, and do not change if all the data is shifted.
OF_DIFFERENCES = ("euclidean", "manhattan", "minkowski", "sqeuclidean", "chebyshev")
# These can also measure to a position between the objects, such as a mean.
OF_POSITIONS = (*OF_DIFFERENCES, "cosine")
OF_CATEGORIES = ("gower", "hamming")
LARGEST_P = 100
NO_RANGES = frozen(np.empty(0))


def distance_effort(metric: str, p: float, width: int) -> int:
    """Return roughly the number of arithmetic operations in one distance between rows of that width."""
    if metric == "precomputed":
        return 2
    if metric == "minkowski" and p not in (1, 2):
        is_multiplied = p <= 16 and (2 * float(p)).is_integer()  # That is quicker than `pow`.
        return 4 + width * (20 if is_multiplied else 100)
    return 4 + width * {"gower": 4, "hamming": 4, "cosine": 3, "jaccard": 2}.get(metric, 1)


@dataclass(frozen=True, eq=False)
class Space:
    """Objects and their metric. A distance is computed when it is asked for."""

    columns: Floats = field(repr=False)
    """The data, d×n, measured from `origin`. For `precomputed`, the distance matrix."""
    metric: str
    p: float = 2.0
    categorical: tuple[int, ...] = ()
    ranges: Floats = field(default_factory=lambda: NO_RANGES, repr=False)
    """For Gower and Hamming, each column's range. It is NaN if values are only compared for equality."""
    origin: Origin = field(default_factory=Origin, repr=False)
    stored_metric: str = ""
    """The metric that filled the matrix, if this space only stores another one's distances."""
    recent_assignments: RecentResults = field(
        init=False, repr=False, default_factory=lambda: RecentResults(2)
    )
    recent_tables: RecentResults = field(init=False, repr=False, default_factory=lambda: RecentResults(2))

    @cached_property
    def n(self) -> int:
        return int(self.columns.shape[1])

    @cached_property
    def points(self) -> Floats:
        """The data as it was given, n×d."""
        return frozen(self.origin.restore(self.columns.T))

    @property
    def is_squared(self) -> bool:
        return "sqeuclidean" in (self.metric, self.stored_metric)

    @property
    def nbytes(self) -> int:
        """The memory for the data, and for the two assignments that may be cached."""
        return self.columns.nbytes + 2 * 3 * 8 * self.n

    @cached_property
    def coded_metric(self) -> kernels.CodedMetric:
        """The metric in the form that the compiled loops take."""
        code = METRICS[self.metric]
        if code == kernels.MINKOWSKI:
            code = {1.0: kernels.MANHATTAN, 2.0: kernels.EUCLIDEAN}.get(self.p, code)
        # A divisor of 0 means "compare for equality", which suits both a category and a constant column.
        return code, self.p, np.fmax(self.ranges, 0.0)

    @cached_property
    def effort(self) -> int:
        """Roughly the number of arithmetic operations in one distance."""
        return distance_effort(self.metric, self.p, len(self.columns))

    def between(self, rows: ArrayLike, columns: ArrayLike) -> Floats:
        """Return the table of distances from each object in `rows` to each object in `columns`."""
        rows, columns = np.asarray(rows, np.intp).ravel(), np.asarray(columns, np.intp).ravel()
        if self.metric == "precomputed":
            return self.columns[np.ix_(rows, columns)]
        source, targets = frozen(self.columns.take(rows, axis=1)), frozen(self.columns.take(columns, axis=1))
        return self._table(source, targets)

    def between_positions(self, sources: Floats, targets: Floats) -> Floats:
        """Return the table of distances between two lists of positions, which need not be objects."""
        return self._table(frozen(sources.T.copy()), frozen(targets.T.copy()))

    def _table(self, source: Floats, targets: Floats) -> Floats:
        """Measure between the columns of two arrays."""
        table = np.empty((source.shape[1], targets.shape[1]))

        def fill(start: int, stop: int) -> None:
            kernels.fill_distances(
                self.coded_metric, source, targets, start, stop, 0, table, np.empty(kernels.TILE)
            )

        in_halves(fill, len(table), table.size * self.effort)
        return table

    def terms(self, a: int, b: int) -> Floats:
        """Return each column's term in d(a, b), before any root, mean or maximum. It is NaN if it is skipped.

        The terms of the cosine distance are the products of the two rows' values.
        """
        if self.metric == "precomputed":
            return self.columns[a, [b]]
        gaps: Floats = np.abs(self.columns[:, a] - self.columns[:, b])
        if self.metric == "cosine":
            products: Floats = self.columns[:, a] * self.columns[:, b]
            return products
        if self.metric == "jaccard":
            return np.where(self.columns[:, [a, b]].any(axis=1), gaps, np.nan)
        if self.metric in OF_CATEGORIES:
            terms: Floats = np.divide(gaps, self.ranges, out=np.sign(gaps), where=self.ranges > 0)
            return terms
        return gaps ** {"manhattan": 1.0, "chebyshev": 1.0, "minkowski": self.p}.get(self.metric, 2.0)

    def subset(self, rows: ArrayLike) -> "Space":
        """Return a space of those objects alone, renumbered from 0. Gower keeps the whole set's ranges."""
        rows = np.asarray(rows, np.intp)
        kept = self.between(rows, rows) if self.metric == "precomputed" else self.columns.take(rows, axis=1)
        return replace(self, columns=frozen(kept))


def make_space(
    data: ArrayLike, metric: Metric = "euclidean", p: float = 2.0, categorical: Iterable[int] | None = None
) -> Space:
    """Check that the data suits the metric, and make a space from a private copy of it."""
    if callable(metric):
        return Space(matrix_from_function(data, metric), "precomputed")
    check_choice("metric", metric, METRICS)
    if metric in OF_CATEGORIES:
        table, categories = read_mixed(data, categorical)
        columns = table.T.copy()
        if metric == "hamming":
            ranges = frozen(np.full(len(columns), np.nan))
            return Space(frozen(columns), metric, categorical=categories, ranges=ranges)
        origin = remove_offsets(columns)
        ranges = frozen(column_ranges(columns.T, categories))
        return Space(frozen(columns), metric, categorical=categories, ranges=ranges, origin=origin)
    if metric == "jaccard":
        return Space(frozen(read_binary(data)), metric)
    if categorical is not None and np.size(np.array(categorical, dtype=object)):
        raise InputError(
            "metric",
            "Only the Gower and Hamming distances can compare categories. "
            "Choose one, or leave those columns out.",
        )
    if metric == "precomputed":
        return Space(as_distance_matrix(data), metric)
    columns = as_columns(data)
    if metric == "cosine":
        _check_directions(columns)
        return Space(frozen(columns), metric)  # Removing an offset would change the angles.
    origin = remove_offsets(columns)
    return Space(
        frozen(columns), metric, _check_p(p, columns) if metric == "minkowski" else 2.0, origin=origin
    )


def _check_directions(columns: Floats) -> None:
    for row in np.flatnonzero(np.abs(columns).max(axis=0) < SMALLEST_SPREAD)[:1]:
        raise InputError(
            "metric",
            "Every value of {row} is 0, so it has no direction and no cosine. "
            "Leave it out, or choose another distance.",
            row=Row(row),
        )


def _check_p(p: object, columns: Floats) -> float:
    if not isinstance(p, numbers.Real) or not 1 <= float(p) <= LARGEST_P:
        raise InputError("p", "Minkowski's p must be a number from 1 to {most}.", most=LARGEST_P)
    if float(p) * math.log10(max(np.ptp(columns, axis=1).max(), 1.0)) > 300:
        raise InputError(
            "p",
            "These differences are too large to raise to the power {p}. Lower p, or scale the data.",
            p=f"{float(p):g}",
        )
    return float(p)
