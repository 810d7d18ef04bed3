"""The cells of a file as text, before anything is known about what they mean."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, repeat

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clusterwalk.pauses import pause_point
from clusterwalk_app.data.reading.bounds import check_shape, check_size
from clusterwalk_app.data.reading.cells import Cells, Mask, as_cells

Index = slice | Mask | NDArray[np.intp]
CellIds = NDArray[np.int32]  # places in a grid's `cells`, where 0 stands for an empty cell
Batch = tuple[list[str], list[int]]  # the cells of some rows, one after another, and each row's width
_PADDING = " \t\n\xa0\u2009\u202f\u3000\u200b\ufeff"


def batch_of(rows: Sequence[Sequence[str]]) -> Batch:
    return list(chain.from_iterable(rows)), list(map(len, rows))


def _without_padding(cells: list[str]) -> list[str]:
    text = "\0".join(["", *cells, ""])
    if any(blank in text and (f"\0{blank}" in text or f"{blank}\0" in text) for blank in _PADDING):
        cells = list(map(str.strip, cells, repeat(_PADDING)))
    return [cell.replace("\n", " ") for cell in cells] if "\n" in text else cells


@dataclass(frozen=True)
class RaggedRows:
    """Rows of cells that may differ in width. The cells have lost their padding."""

    with_blank: Cells  # an empty cell, then all the rows' cells
    widths: NDArray[np.int32]

    @classmethod
    def of(cls, batches: Iterable[Batch]) -> "RaggedRows":
        parts, widths = [as_cells([""])], []
        for cells, some_widths in batches:
            parts.append(as_cells(_without_padding(cells)))
            widths += some_widths
        return cls(np.concatenate(parts), np.array(widths, np.int32))

    @property
    def cells(self) -> Cells:
        return self.with_blank[1:]

    def tolist(self) -> list[list[str]]:
        cells, ends = self.cells.tolist(), np.cumsum(self.widths).tolist()
        return [cells[start:end] for start, end in zip([0, *ends], ends, strict=False)]


@dataclass(frozen=True)
class Grid:
    """A rectangle of cells. Rows and columns are moved and cut in `ids`, so the text is never copied."""

    cells: Cells  # the first is empty
    ids: CellIds  # rows × columns
    lines: NDArray[np.int32]  # each row's number in the file
    widths: NDArray[np.int32]  # how many cells each row was written with, empty ones too
    delimiter: str = ""
    commented_headings: Sequence[Sequence[str]] = ()  # ways to read the comment above the first row
    declared_text: frozenset[str] = field(default=frozenset())  # headings of columns known not to be numbers

    @classmethod
    def of(cls, rows: RaggedRows | Sequence[Sequence[str]], lines: ArrayLike | None = None) -> "Grid":
        """Make a grid of the rows, without the rows and columns that are empty."""
        rows = rows if isinstance(rows, RaggedRows) else RaggedRows.of([batch_of(rows)])
        widths, height = rows.widths, len(rows.widths)
        width = int(widths.max(initial=0))
        # Written out in full, a cell would take a byte at least.
        check_size(height * width)
        in_order = np.arange(1, len(rows.cells) + 1, dtype=np.int32)
        in_order[~rows.cells.astype(np.bool_)] = 0
        if len(in_order) == height * width:
            ids = in_order.reshape(height, width)
        else:
            ids = np.zeros((height, width), np.int32)
            ids[np.arange(width) < widths[:, None]] = in_order
        used_rows, used_columns = ids.any(axis=1), ids.any(axis=0)
        check_shape(int(used_rows.sum()), int(used_columns.sum()))
        if not (used_rows.all() and used_columns.all()):
            ids = ids[np.ix_(used_rows, used_columns)]
        numbers = np.arange(1, height + 1) if lines is None else np.asarray(lines)
        return cls(rows.with_blank, ids, numbers[used_rows].astype(np.int32), widths[used_rows])

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def width(self) -> int:
        return int(self.ids.shape[1])

    @property
    def filled(self) -> Mask:
        return self.ids > 0

    def rows(self, chosen: Index) -> "Grid":
        return replace(self, ids=self.ids[chosen], lines=self.lines[chosen], widths=self.widths[chosen])

    def columns(self, chosen: Index) -> "Grid":
        return replace(self, ids=self.ids[:, chosen])

    def transposed(self) -> "Grid":
        lines = np.arange(1, self.width + 1, dtype=np.int32)
        return Grid(self.cells, self.ids.T, lines, np.full(self.width, len(self), np.int32))

    def texts(self, ids: CellIds) -> Cells:
        """Return the cells that have these ids, as a flat array."""
        return self.cells[ids.ravel()]

    def column(self, place: int | np.intp) -> Cells:
        pause_point()
        return self.texts(self.ids[:, place])

    def flat(self) -> Cells:
        return self.texts(self.ids)

    def row(self, place: int) -> list[str]:
        return list(self.texts(self.ids[place]).tolist())

    def row_text(self, place: int) -> str:
        return " ".join(filter(None, self.row(place)))
