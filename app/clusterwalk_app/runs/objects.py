"""A data set as one run sees it: incomplete rows left out, and the columns scaled."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from clusterwalk.arrays import Floats, Rows
from clusterwalk.binary import yes_or_no
from clusterwalk.distances import OF_CATEGORIES
from clusterwalk.offsets import Origin, remove_offsets
from clusterwalk_app.data.dataset import Coded, Dataset
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message

# Scaling is advised when one column's spread is this many times the median spread of the others.
_DOMINANT_SPREAD = 20
_ROWS_TO_JUDGE_SPREAD = 20_000
_VALUES_LIKE_AN_OBJECT = 50
# Under these metrics the objects have other columns, or another plot, than under the rest.
PREPARED_METRICS = (*OF_CATEGORIES, "jaccard", "cosine")


@dataclass(frozen=True, eq=False)
class Scaling:
    """How the columns were scaled: an offset was removed, a power of two divided out, and then the rest."""

    offsets: Origin
    exponents: NDArray[np.intc]
    origin: Floats
    unit: Floats  # It is infinite for a constant column, which becomes 0.

    def applied_to(self, positions: Floats) -> Floats:
        return (np.ldexp(self.offsets.remove(positions), -self.exponents) - self.origin) / self.unit

    def undone(self, positions: Floats) -> Floats:
        unit = np.nan_to_num(self.unit, posinf=0)
        return self.offsets.restore(np.ldexp(positions * unit + self.origin, self.exponents))


@dataclass(frozen=True, eq=False)
class Objects:
    """The objects that a run clusters. A step's row i is `values[i]`, which is row `rows[i]` of the data."""

    dataset: Dataset
    rows: Rows
    values: Floats
    columns: tuple[str, ...] = ()
    categorical: tuple[int, ...] = ()  # the columns that are categories, for Gower and Hamming
    notices: tuple[Message, ...] = ()
    scaling: Scaling | None = None
    metric: str = ""  # the one of `PREPARED_METRICS` that they were prepared for, if any

    @property
    def n(self) -> int:
        return len(self.rows)

    @property
    def is_matrix(self) -> bool:
        return self.dataset.kind == "matrix"

    @property
    def weight(self) -> int:
        """As many objects in a few columns would take about as much work. It tells small jobs from large."""
        return self.n if self.is_matrix else max(self.n, self.values.size // _VALUES_LIKE_AN_OBJECT)

    @property
    def categories(self) -> list[Coded]:
        """The data set's columns of words that the run uses. In `columns` they follow those of numbers."""
        return [category for category in self.dataset.categories if category.name in self.columns]

    @property
    def nbytes(self) -> int:
        """Roughly their memory, with room for the projections that are cached for them."""
        return self.values.nbytes + 40 * self.n

    def name(self, row: int) -> str:
        return self.dataset.names[int(self.rows[row])]

    def names(self, rows: Iterable[int]) -> list[str]:
        return [self.name(row) for row in rows]

    def row(self, name: str, field: str = "") -> int:
        try:
            original = self.dataset.names.index(name)
        except ValueError:
            message = Message(
                "There is no object called “{name}”; the names run from {first} to {last}.",
                name=name[:80],
                first=self.name(0),
                last=self.name(-1),
            )
            raise Refusal(message, field=field) from None
        row = int(np.searchsorted(self.rows, original))
        if row == self.n or self.rows[row] != original:
            message = Message("{name} is left out of this run; choose another object.", name=name)
            raise Refusal(message, field=field)
        return row

    def subset(self, rows: Rows) -> "Objects":
        """Keep only those rows, which must be in ascending order. They are then counted from 0 again."""
        values = self.values[np.ix_(rows, rows)] if self.is_matrix else self.values[rows]
        return replace(self, rows=self.rows[rows], values=values)

    def labels_for_dataset(self, labels: Rows) -> Rows:
        """Return one label for every row of the data set, with −1 for a row that was left out."""
        all_labels = np.full(self.dataset.n, -1, np.intp)
        all_labels[self.rows] = labels
        return all_labels


def prepare(dataset: Dataset, scale: str = "none", metric: str = "") -> Objects:
    rows = np.arange(dataset.n)
    if dataset.kind == "matrix":
        if scale != "none":
            raise Refusal(Message("A distance matrix has no columns to scale; choose none."), field="scale")
        return Objects(dataset, rows, dataset.values)
    values, columns = dataset.values, dataset.feature_names
    if metric in OF_CATEGORIES:
        codes = [np.where(category.codes < 0, np.nan, category.codes) for category in dataset.categories]
        categorical = tuple(range(len(columns), len(columns) + len(codes)))
        columns += [category.name for category in dataset.categories]
        values = np.column_stack([values, *codes])
        return Objects(dataset, rows, values, tuple(columns), categorical, metric=metric)
    notices = []
    if metric == "jaccard":
        answers = _yes_or_no_columns(dataset)
        if unused := [category.name for category in dataset.categories if category.name not in answers]:
            message = Message("Jaccard leaves out the columns that are not yes or no: {names}.", names=unused)
            notices.append(message)
        values, columns, scale = np.column_stack([values, *answers.values()]), [*columns, *answers], "none"
    if not columns:
        raise Refusal(Message("This table has no numeric column; choose the Gower distance."), field="metric")
    missing = np.isnan(values)
    if missing.any():
        incomplete = missing.any(axis=1)
        if incomplete.all():
            message = Message("Every row has a missing value; leave out a column, or choose Gower.")
            raise Refusal(message, field="metric")
        names = [dataset.names[row] for row in np.flatnonzero(incomplete).tolist()]
        notices.append(Message("Left out for a missing value, and labelled −1: {names}.", names=names))
        rows, values = rows[~incomplete], values[~incomplete]
    if scale == "none":
        notices += _scaling_advice(values, columns)
    values, scaling = _scaled(values, scale)
    return Objects(dataset, rows, values, tuple(columns), (), tuple(notices), scaling, metric)


def _yes_or_no_columns(dataset: Dataset) -> dict[str, Floats]:
    """Return each category that holds only words for yes and no, as 1 and 0. A missing value is NaN."""
    found = {}
    for category in dataset.categories:
        meanings = [yes_or_no(level) for level in category.levels]
        if None not in meanings:
            found[category.name] = np.array([*meanings, np.nan])[category.codes]
    return found


def _exponents(values: Floats) -> NDArray[np.intc]:
    """Return a power of two for each column. Dividing by it is exact, and keeps squares from overflowing."""
    exponents: NDArray[np.intc] = np.frexp(np.maximum(values.max(axis=0), -values.min(axis=0)))[1]
    return exponents


def _scaled(values: Floats, scale: str) -> tuple[Floats, Scaling | None]:
    if scale == "none":
        return values, None
    # One copy is changed in place, as a table can take 200 MB.
    values = values.copy()
    offsets = remove_offsets(values.T)  # Otherwise values such as 5000.1 would lose their ties to rounding.
    exponents = _exponents(values)
    np.ldexp(values, -exponents, out=values)
    extent = np.ptp(values, axis=0)
    if scale == "zscore" and len(values) > 1:
        origin, unit = values.mean(axis=0), values.std(axis=0, ddof=1)
    else:
        origin, unit = values.min(axis=0), extent
    values -= origin
    values /= np.where(extent > 0, unit, 1)
    values[:, extent == 0] = 0
    return values, Scaling(offsets, exponents, origin, np.where(extent > 0, unit, np.inf))


def _scaling_advice(values: Floats, columns: list[str]) -> list[Message]:
    sample = values[:: 1 + len(values) // _ROWS_TO_JUDGE_SPREAD]
    exponents = _exponents(sample)
    spreads = np.ldexp(np.ldexp(sample, -exponents).std(axis=0), exponents)
    varying = np.sort(spreads[spreads > 0])
    if len(varying) < 2 or varying[-1] / _DOMINANT_SPREAD < np.median(varying[:-1]):
        return []
    return [
        Message(
            "“{column}” varies much more than the other columns, so it decides the distances. Set the "
            "scaling to z-score or range to make every column count.",
            column=columns[int(spreads.argmax())],
        )
    ]
