"""The cells of a file as text, before anything is known about what they mean."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike, NDArray

from clusterwalk_app.data.reading.bounds import check_shape, check_size

Cells = Any  # a pyarrow array of strings; pyarrow has no type hints
Mask = NDArray[np.bool_]
Index = slice | Mask | NDArray[np.intp]
CELL_ROWS = pa.list_(pa.string())
_PADDING = " \t\n\xa0\u2009\u202f\u3000\u200b\ufeff"


def mask(flags: Any) -> Mask:
    return np.array(flags.to_numpy(zero_copy_only=False), dtype=np.bool_)


def matches(cells: Cells, pattern: str) -> Mask:
    return mask(pc.match_substring_regex(cells, pattern))


def may_hold(cells: Cells, *texts: str) -> bool:
    """A quick look at the raw bytes, to skip work that would change nothing."""
    buffer = cells.buffers()[2]
    raw = b"" if buffer is None else buffer.to_pybytes()
    return any(text.encode()[0] in raw and text.encode() in raw for text in texts)


@dataclass(frozen=True)
class Grid:
    """Rows and columns are moved and cut in `at`, so the text itself is never copied."""

    cells: Cells  # the first is empty
    at: NDArray[np.int32]  # rows × columns: positions in `cells`, 0 for an empty cell
    lines: NDArray[np.int32]  # each row's number in the file
    widths: NDArray[np.int32]  # how many cells each row was written with, empty ones too
    delimiter: str = ""
    commented_headings: Sequence[Sequence[str]] = ()  # ways to read the comment above the first row
    declared_text: frozenset[str] = field(default=frozenset())  # headings of columns known not to be numbers

    @classmethod
    def of(cls, rows: Any, lines: ArrayLike | None = None) -> "Grid":
        """From lists of cells, without the padding, and without the rows and columns that are empty."""
        rows = pa.array(rows, CELL_ROWS) if isinstance(rows, list) else rows
        cells = rows.flatten()
        if may_hold(cells, *_PADDING):
            cells = pc.utf8_trim(cells, _PADDING)
        widths = pc.list_value_length(rows).to_numpy()
        width = int(widths.max(initial=0))
        # Written out in full, a cell would take a byte at least.
        check_size(len(rows) * width)
        positions = np.arange(1, len(cells) + 1, dtype=np.int32)
        positions[mask(pc.equal(cells, ""))] = 0
        if len(positions) == len(rows) * width:
            at = positions.reshape(len(rows), width)
        else:
            at = np.zeros((len(rows), width), np.int32)
            at[np.arange(width) < widths[:, None]] = positions
        used_rows, used_columns = at.any(axis=1), at.any(axis=0)
        check_shape(int(used_rows.sum()), int(used_columns.sum()))
        if not (used_rows.all() and used_columns.all()):
            at = at[np.ix_(used_rows, used_columns)]
        numbers = np.arange(1, len(rows) + 1) if lines is None else np.asarray(lines)
        cells = pa.concat_arrays([pa.array([""]), cells])
        return cls(cells, at, numbers[used_rows].astype(np.int32), widths[used_rows])

    def __len__(self) -> int:
        return len(self.at)

    @property
    def width(self) -> int:
        return int(self.at.shape[1])

    @property
    def filled(self) -> Mask:
        return self.at > 0

    def rows(self, chosen: Index) -> "Grid":
        return replace(self, at=self.at[chosen], lines=self.lines[chosen], widths=self.widths[chosen])

    def columns(self, chosen: Index) -> "Grid":
        return replace(self, at=self.at[:, chosen])

    def transposed(self) -> "Grid":
        lines = np.arange(1, self.width + 1, dtype=np.int32)
        return Grid(self.cells, self.at.T, lines, np.full(self.width, len(self), np.int32))

    def column(self, place: int | np.intp) -> Cells:
        return self.cells.take(np.ascontiguousarray(self.at[:, place]))

    def flat(self) -> Cells:
        return self.cells.take(self.at.ravel())

    def row(self, place: int) -> list[str]:
        return list(self.cells.take(np.ascontiguousarray(self.at[place])).to_pylist())

    def row_text(self, place: int) -> str:
        return " ".join(filter(None, self.row(place)))
