"""Distance matrices: full or triangular, with or without the diagonal, and with or without names."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from clusterwalk.arrays import Floats
from clusterwalk_app.data.dataset import Dataset
from clusterwalk_app.data.reading.bounds import MARGIN, too_wide
from clusterwalk_app.data.reading.grid import Grid, Mask, matches
from clusterwalk_app.data.reading.headings import AXIS
from clusterwalk_app.data.reading.layout import note_skipped
from clusterwalk_app.data.reading.log import Log, excerpt
from clusterwalk_app.data.reading.names import object_names
from clusterwalk_app.data.reading.numerals import numbers_and_words, read_numbers
from clusterwalk_app.data.reading.options import ReadingOptions
from clusterwalk_app.limits import MATRIX_OBJECTS
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message

_MOST_TITLE_ROWS = 8


@dataclass(frozen=True)
class _Square:
    """One way to see a grid as a matrix."""

    at: NDArray[np.int32]  # n × n positions in the grid's cells, 0 where none is given
    top: int
    bottom: int
    row_names: list[str]
    column_names: list[str]
    triangular: bool

    @property
    def names(self) -> list[str]:
        n, rows, columns = len(self.at), self.row_names, self.column_names
        if len(rows) == n - 1 and columns:
            # Without the diagonal, the rows lack one end of the list and the columns the other.
            is_lower = not self.at[0].any()
            return [columns[-n:][0], *rows] if is_lower else [*rows, columns[-1]]
        return next((names for names in (rows, columns[-n:]) if len(names) == n), [""] * n)


def read_matrix(grid: Grid, title: str | Message, options: ReadingOptions, log: Log) -> Dataset | None:
    """None if the grid is better read as points."""
    demanded = options.kind == "matrix"
    for square in _squares(grid, options) if len(grid) <= grid.width + MARGIN else ():
        n, trial = len(square.at), Log()
        cells = grid.cells.take(square.at.ravel())
        values = read_numbers([cells], ["1"], options.decimal, grid.delimiter, trial)[0].reshape(n, n)
        if not (demanded or _looks_like_distances(values, square)):
            continue
        log.guesses |= trial.guesses | {
            "kind": "matrix",
            "header": str(square.top),
            "footer": str(square.bottom),
        }
        if n > MATRIX_OBJECTS.value:
            raise too_wide()
        log.notices += trial.notices
        titles = range(square.top - bool(square.column_names))
        note_skipped(grid, [*titles, *range(len(grid) - square.bottom, len(grid))], log)
        names = object_names(square.names, log)
        distances = _Checker(grid, square, values, list(names)).distances(log)
        if not demanded and not square.triangular and not square.row_names:
            log.note(Message("The table is read as a distance matrix; if its rows are points, set the kind."))
        return Dataset(title, "matrix", names, distances, notices=tuple(log.notices))
    if demanded:
        log.guesses["kind"] = "matrix"
        message = Message(
            "The table is neither square nor triangular, so it is no matrix; read it as points."
        )
        raise Refusal(message, field="kind")
    return None


def _squares(grid: Grid, options: ReadingOptions) -> Iterator[_Square]:
    numbers, words = numbers_and_words(grid)
    crosses = matches(grid.flat(), r"^[xX×*\\]$").reshape(words.shape)
    crosses[:, 0] &= not words[:, 0].sum() > crosses[:, 0].sum() + 1
    given = numbers | (words & ~crosses)
    notes = 0
    while notes < len(grid) - 1 and _is_note(grid, numbers, len(grid) - notes - 1):
        notes += 1
    bottoms = dict.fromkeys([notes, max(0, notes - 1)]) if options.footer is None else [options.footer]
    tops = range(min(_MOST_TITLE_ROWS, len(grid))) if options.header is None else [options.header]
    for top in tops:
        above = [cell for cell in grid.row(top - 1) if cell] if 0 < top <= len(grid) else []
        if options.header is None and _repeats_first_column(grid, top):
            continue
        for bottom in reversed(list(bottoms)):
            rows = slice(top, max(0, len(grid) - bottom))
            body = grid.rows(rows)
            if len(body) < 2:
                continue
            used = np.flatnonzero(body.filled.any(axis=0))
            for side in (used[0], used[-1], None):
                names = [] if side is None else body.column(side).to_pylist()
                if side is not None and not _are_names(names, words[rows, side], above, side == used[0]):
                    continue
                inside = (np.arange(grid.width) != side) & (np.arange(grid.width) >= used[0])
                inside &= np.arange(grid.width) <= used[-1]
                held = given[rows][:, inside]
                if words[rows][:, inside][held].sum() > 1 or not held.any():
                    continue
                for at, triangular in _arrangements(grid, body.at[:, inside] * held):
                    is_header = len(at) - 1 <= len(above) <= len(at) + 1 and len(above) > 1
                    yield _Square(at, top, bottom, names, above if is_header else [], triangular)
        if options.header is None and not _may_be_above(grid, top, numbers[top], words[top]):
            return


def _is_note(grid: Grid, numbers: Mask, row: int) -> bool:
    return not numbers[row].any() and bool(grid.filled[row].sum() < max(2, grid.width))


def _is_numbering(cells: list[str]) -> bool:
    return any(cells == [str(start + place) for place in range(len(cells))] for start in (0, 1, 2))


def _are_names(cells: list[str], words: Mask, above: list[str], in_front: bool) -> bool:
    if 2 * words.sum() > len(cells):
        return True
    return in_front and (cells == above[-len(cells) :] or _is_numbering(cells))


def _may_be_above(grid: Grid, row: int, numbers: Mask, words: Mask) -> bool:
    """A title, a count of the objects, or a header, whose names may be numbers."""
    figures = [cell for cell, is_number in zip(grid.row(row), numbers, strict=True) if is_number]
    if len(figures) < max(1, words.sum()) or figures == [str(len(grid) - row - 1)]:
        return True
    follows_a_header = row > 0 and grid.filled[row - 1].sum() == grid.filled[row].sum()
    return len(figures) > 1 and _is_numbering(figures) and not follows_a_header


def _repeats_first_column(grid: Grid, row: int) -> bool:
    """A header of names that are numbers: with the row names, it would pass for a symmetric matrix."""
    corner, *headings = grid.row(row)
    return not corner and len(headings) > 1 and headings == grid.column(0).to_pylist()[row + 1 :]


def _arrangements(grid: Grid, block: NDArray[np.int32]) -> Iterator[tuple[NDArray[np.int32], bool]]:
    """The n × n matrices that rows of these lengths could be part of, and whether each is a triangle."""
    m, given = len(block), block > 0
    counts, entries = given.sum(axis=1), block[given]

    def placed(where: Mask) -> NDArray[np.int32]:
        at = np.zeros(where.shape, np.int32)
        at[where] = entries
        return at

    for lower in (True, False):
        rising = counts if lower else counts[::-1]
        triangle = np.tri(m + 1, k=-1, dtype=bool) if lower else ~np.tri(m + 1, dtype=bool)
        if (rising == np.arange(m)).all() and m > 2:
            yield placed(triangle[:m, :m]), True
            return
        if (rising == np.arange(1, m + 1)).all():
            at = placed(np.tri(m, dtype=bool) if lower else np.tri(m, dtype=bool).T)
            diagonal = grid.cells.take(np.diagonal(at).copy())
            zeros = matches(diagonal, r"^[0.,]+$").sum()
            if 2 * zeros > m or (m > 2 and matches(diagonal, r"^(1|100)([.,]0*)?$").all()):
                yield at, True
            else:
                yield placed(triangle), True
            return
    if block.shape[1] == m:
        yield block, False
    elif (counts == m).all():
        yield placed(np.ones((m, m), bool)), False


def _looks_like_distances(values: Floats, square: _Square) -> bool:
    """Nearly a distance matrix is enough: its flaw is then named, where points would be a silent mistake."""
    n, diagonal = len(values), np.diagonal(values)
    if square.triangular:
        # Three numbers are a triangle by chance too, unless a name heads both a row and a column.
        is_chance = n == 3 and (square.at > 0).sum() == 3 and len(square.row_names) < 3
        return not is_chance or bool(set(square.row_names) & set(square.column_names))
    same_names = bool(square.row_names) and sorted(square.row_names) == sorted(square.column_names[-n:])
    if not same_names and n <= 3 and square.column_names and all(c in AXIS for c in square.column_names[-n:]):
        return False
    if same_names and square.row_names != square.column_names[-n:]:
        return True
    pairs = np.triu_indices(n, 1)
    mirrored = np.isclose(values[pairs], values.T[pairs]).mean()
    zeros = ((diagonal == 0) | np.isnan(diagonal)).mean()
    if n == 2:
        return bool(zeros == 1 and mirrored == 1 and (same_names or not square.column_names))
    is_sparse = (values[pairs] == 0).mean() > 0.5 and (values.T[pairs] == 0).mean() > 0.5
    if is_sparse and not same_names:
        return bool(zeros == 1 and mirrored == 1)
    return bool(zeros == 1 or mirrored == 1 or (zeros > 0.5 and mirrored > 0.5))


class _Checker:
    def __init__(self, grid: Grid, square: _Square, values: Floats, names: list[str]) -> None:
        self.grid, self.names, self.at, self.values = grid, names, square.at, values
        columns = square.column_names[-len(names) :]
        if columns != square.row_names and sorted(columns) == sorted(names) and not square.triangular:
            order = [columns.index(name) for name in names]
            self.at, self.values = square.at[:, order], values[:, order]

    def cell(self, row: int, column: int) -> Message:
        return Message(
            "row {row}, column {column} holds “{cell}”",
            row=excerpt(self.names[row]),
            column=excerpt(self.names[column]),
            cell=excerpt(self.grid.cells[self.at[row, column]].as_py()),
        )

    def refuse(self, message: Message) -> NoReturn:
        raise Refusal(message, field="kind")

    def distances(self, log: Log) -> Floats:
        values = self.values.copy()
        for row, column in np.argwhere(np.isnan(values) & (self.at > 0))[:1]:
            cell = self.cell(row, column)
            self.refuse(Message("In the matrix, {cell}, which is not a number; correct it.", cell=cell))
        diagonal = np.nan_to_num(np.diagonal(values))
        largest = np.nanmax(np.abs(values), initial=0)
        for row in np.flatnonzero(np.abs(diagonal) > 1e-7 * largest)[:1]:
            cell = self.cell(row, row)
            if (diagonal >= largest).all():
                self.refuse(
                    Message(
                        "This looks like a similarity matrix: {cell}, where a distance would be 0; "
                        "convert it to distances, such as 1 − similarity, or read it as points.",
                        cell=cell,
                    )
                )
            self.refuse(
                Message(
                    "In the matrix, {cell}, but an object's distance to itself is 0; "
                    "correct it, or read the table as points.",
                    cell=cell,
                )
            )
        np.fill_diagonal(values, 0)
        for half in (np.tri(len(values), k=-1, dtype=bool), ~np.tri(len(values), dtype=bool)):
            if (values[half] == 0).all() and (values.T[half] > 0).any():
                values[half] = np.nan
                log.note(Message("One half of the matrix is all zeros, so the other half is used."))
        values = np.where(np.isnan(values), values.T, values)
        for row, column in np.argwhere(np.isnan(values))[:1]:
            first, second = excerpt(self.names[row]), excerpt(self.names[column])
            self.refuse(
                Message(
                    "The matrix has no distance between {first} and {second}; fill it in.",
                    first=first,
                    second=second,
                )
            )
        for row, column in np.argwhere((values < 0) & (self.at > 0))[:1]:
            self.refuse(
                Message(
                    "In the matrix, {cell}, but no distance is negative; "
                    "correct it, or read the table as points.",
                    cell=self.cell(row, column),
                )
            )
        for row, column in np.argwhere(~np.isclose(values, values.T, rtol=1e-9, atol=0))[:1]:
            self.refuse(
                Message(
                    "The matrix is not symmetric: {cell}, but {mirror}; "
                    "make them equal, or read the table as points.",
                    cell=self.cell(row, column),
                    mirror=self.cell(column, row),
                )
            )
        return np.minimum(values, values.T)
