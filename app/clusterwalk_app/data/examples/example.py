"""The kinds of example: one with fixed values, one of real data, and one that is generated from a seed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Literal

import numpy as np

from clusterwalk.arrays import Floats, Rows
from clusterwalk.randomness import Stream, stream
from clusterwalk_app.data.dataset import Coded, Column, Dataset, RowNumbers
from clusterwalk_app.limits import POINTS
from clusterwalk_app.refusal import about_limit
from clusterwalk_app.text import Message

# For each algorithm that an example suits, the settings that it opens with, as a link has them.
Openings = Mapping[str, Mapping[str, str]]
XY = (Column("x", "feature"), Column("y", "feature"))


@dataclass(frozen=True)
class _Described:
    name: str
    title: Message
    summary: Message
    openings: Openings


@dataclass(frozen=True)
class FixedExample(_Described):
    rows: Mapping[str, Sequence[float]]
    kind: Literal["points", "matrix"] = "points"

    @property
    def size(self) -> int:
        return len(self.rows)

    def dataset(self) -> Dataset:
        values = np.array(list(self.rows.values()), dtype=np.float64)
        columns = XY[: values.shape[1]] if self.kind == "points" else ()
        return Dataset(self.title, self.kind, list(self.rows), values, columns)


@dataclass(frozen=True)
class RealExample(_Described):
    """Its data are read from the package when they are first needed."""

    read: Callable[[], Dataset]
    credit: Message

    @cached_property
    def _dataset(self) -> Dataset:
        return replace(self.read(), title=self.title, credit=self.credit)

    @property
    def size(self) -> int:
        return self._dataset.n

    @property
    def kind(self) -> str:
        return self._dataset.kind

    def dataset(self) -> Dataset:
        return self._dataset


@dataclass(frozen=True)
class GeneratedExample(_Described):
    """`generate` returns the points and each one's true group, −1 for noise."""

    generate: Callable[[Stream, int], tuple[Floats, Rows]]
    size: int
    kind: ClassVar[str] = "points"

    @property
    def smaller_size(self) -> int | None:
        """The size at which it opens, if its usual size is past the limit here."""
        return POINTS.value if self.size > POINTS.value else None

    def dataset(self, n: int | None = None, seed: int = 0) -> Dataset:
        n = n or self.smaller_size or self.size
        random = stream(seed)
        points, groups = self.generate(random, n)
        order = random.permutation(len(points))
        # Four decimals can be read on a page, and hide the last bits in which machines' sines differ.
        values = np.round(points[order], 4)
        levels = [str(group + 1) for group in range(groups.max() + 1)]
        known = Coded("group", groups[order].astype(np.int32), levels)
        notices = (self._smaller_notice(),) if n == self.smaller_size else ()
        return Dataset(
            self.title, "points", RowNumbers(len(values)), values, XY, known_labels=known, notices=notices
        )

    def _smaller_notice(self) -> Message:
        message = Message(
            "This example has {n} points here, instead of its usual {usual}.",
            n=self.smaller_size,
            usual=self.size,
        )
        return about_limit(message, POINTS)
