"""The objects that a problem is about, exactly as its sheet prints them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_uppercase

import numpy as np
from numpy.typing import ArrayLike

from clusterwalk.arrays import Floats
from clusterwalk.distances import Space, make_space
from clusterwalk_app.data.inline import inline_reference
from clusterwalk_app.frames.arithmetic import formula
from clusterwalk_app.questions.diagram import Diagram
from clusterwalk_app.questions.misconceptions import Misconception
from clusterwalk_app.questions.question import QuestionTable
from clusterwalk_app.questions.symbols import comes_to
from clusterwalk_app.runs.objects import PREPARED_METRICS, Objects
from clusterwalk_app.text import Precision, _, exact, listed
from clusterwalk_app.text.precision import USUAL_DECIMALS

_LONGEST_DRAWN_NAME = 10
_EXACT_DECIMALS = 4  # `exact` prints this many decimals more than the data set needs.


def rounded_by_hand(values: Floats, decimals: int) -> Floats:
    """Round halves away from zero, as `number` does when it prints them."""
    return np.round(values + np.copysign(1e-7 * 10.0**-decimals, values), decimals) + 0.0


@dataclass(frozen=True, eq=False)
class ProblemData:
    names: Sequence[str]
    values: Floats  # coordinates, or the matrix if the metric is "precomputed"
    columns: Sequence[str]
    metric: str
    p: float = 2

    @classmethod
    def lettered(cls, points: ArrayLike, metric: str) -> "ProblemData":
        values = np.asarray(points, np.float64)
        return cls(list(ascii_uppercase[: len(values)]), values, ("x", "y"), metric)

    @classmethod
    def of(cls, objects: Objects, metric: str, p: float = 2) -> "ProblemData":
        """Take an instructor's data. Values too long to print, such as z-scores, are rounded for good."""
        names = objects.names(range(objects.n))
        if objects.is_matrix:
            data = cls(names, objects.values, (), "precomputed")
        elif metric in PREPARED_METRICS:
            # So many of these distances are too slow to work out by hand, so the sheet gives them.
            rows, space = np.arange(objects.n), make_space(objects.values, metric, 2, objects.categorical)
            data = cls(names, space.between(rows, rows).round(2), (), "precomputed")
        else:
            data = cls(names, objects.values, objects.columns, metric, p)
        printed = rounded_by_hand(data.values, data.precision.decimals + _EXACT_DECIMALS)
        if not np.allclose(printed, data.values, rtol=1e-14, atol=0):
            printed = data.rounded(data.values)
        return replace(data, values=printed)

    @cached_property
    def precision(self) -> Precision:
        # A matrix has no coordinates, but the distances from one object show the size of its numbers.
        return Precision.of(self.values[:, :1] if self.metric == "precomputed" else self.values)

    def rounded(self, positions: Floats) -> Floats:
        """Round positions to the decimals that this data set needs."""
        return rounded_by_hand(positions, self.precision.decimals)

    @property
    def n(self) -> int:
        return len(self.names)

    @cached_property
    def space(self) -> Space:
        return make_space(self.values, self.metric, self.p)

    @cached_property
    def distances(self) -> Floats:
        return self.space.between(np.arange(self.n), np.arange(self.n))

    def cost(self, medoids: Iterable[int], left_out: int | None = None) -> float:
        """Return the sum of each object's distance to the nearest of those medoids."""
        nearest = self.distances[list(medoids)].min(axis=0)
        return float(nearest.sum() - (0 if left_out is None else nearest[left_out]))

    @cached_property
    def _remeasured(self) -> dict[Misconception, "ProblemData"]:
        return {}

    def under(self, misconception: Misconception | None) -> "ProblemData":
        """Return the data as a student with that misconception measures them."""
        if misconception is None or not (misconception.metric or misconception.decimals):
            return self
        if misconception not in self._remeasured:
            if misconception.decimals:
                rounded = rounded_by_hand(self.distances, misconception.decimals)
                data = ProblemData(self.names, rounded, (), "precomputed")
            else:
                data = ProblemData(self.names, self.values, self.columns, misconception.metric)
            self._remeasured[misconception] = data
        return self._remeasured[misconception]

    @property
    def reference(self) -> str:
        """The value of `data=` in a link to these objects."""
        kind = "matrix" if self.metric == "precomputed" else "points"
        return inline_reference(self.names, self.values, kind, self.columns)  # type: ignore[arg-type]

    def named(self, rows: Iterable[int]) -> list[str]:
        return [self.names[row] for row in rows]

    def listed(self, rows: Iterable[int]) -> str:
        return listed(self.named(rows), self.n)

    def options(self, rows: Iterable[int]) -> dict[str, str]:
        return {str(row): self.names[row] for row in rows}

    def metric_sentence(self) -> str:
        if self.metric == "minkowski":
            return _("Use the Minkowski distance with p = {p}.", p=exact(self.p))
        if self.metric == "euclidean" and self.precision.decimals > USUAL_DECIMALS:
            return _("Use the Euclidean distance. Keep two decimals, and at least three significant digits.")
        return {
            "manhattan": _("Use the Manhattan distance."),
            "euclidean": _("Use the Euclidean distance, to two decimals."),
            "sqeuclidean": _("Use the squared Euclidean distance."),
            "chebyshev": _("Use the Chebyshev distance, which is the largest difference in any column."),
            "precomputed": _("The table gives the distances."),
        }[self.metric]

    def worked_distance(self, a: int, b: int) -> str:
        pair = f"d({self.names[a]}, {self.names[b]})"
        if self.metric != "precomputed":
            pair += f" = {formula(self.values[a], self.values[b], self.metric, self.p)}"
        return f"{pair} {comes_to(self.distances[a, b])}"

    def table(self) -> QuestionTable:
        head = self.names if self.metric == "precomputed" else self.columns
        rows = [[name, *map(exact, row)] for name, row in zip(self.names, self.values, strict=True)]
        return QuestionTable([_("Point"), *head], rows)

    @property
    def is_in_a_plane(self) -> bool:
        return self.metric != "precomputed" and len(self.columns) == 2

    def diagram(
        self,
        medoids: Iterable[int] = (),
        *,
        entering: int | None = None,
        spokes: Iterable[tuple[Floats, Floats]] = (),
        representatives: Iterable[Floats] = (),
    ) -> Diagram | None:
        """Return None unless the objects lie in a plane and have names that fit on it."""
        if not self.is_in_a_plane or max(map(len, self.names)) > _LONGEST_DRAWN_NAME:
            return None
        return Diagram(
            self.values, self.names, self.columns, [*medoids], entering, [*spokes], [*representatives]
        )
