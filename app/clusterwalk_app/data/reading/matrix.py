"""Whether a square of numbers is meant as distances, and whether it is sound."""

from dataclasses import replace
from typing import NoReturn

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk_app.data.dataset import Dataset
from clusterwalk_app.data.reading.bounds import MARGIN, too_wide
from clusterwalk_app.data.reading.grid import Grid
from clusterwalk_app.data.reading.headings import AXIS
from clusterwalk_app.data.reading.layout import note_skipped
from clusterwalk_app.data.reading.log import Log, excerpt
from clusterwalk_app.data.reading.names import object_names, some
from clusterwalk_app.data.reading.numerals import read_numbers
from clusterwalk_app.data.reading.options import ReadingOptions
from clusterwalk_app.data.reading.pairs import pairs_as_square, with_names_in_front
from clusterwalk_app.data.reading.squares import Square, squares_in
from clusterwalk_app.limits import MATRIX_OBJECTS
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message


def read_matrix(grid: Grid, title: str | Message, options: ReadingOptions, log: Log) -> Dataset | None:
    """None if the grid is better read as points."""
    if listed := pairs_as_square(grid):
        log.note(Message("Each row is read as two objects and the distance between them."))
        grid, options = listed, replace(options, kind="matrix", header=1, footer=0)
    demanded = options.kind == "matrix"
    may_be_square = 1 < len(grid) <= grid.width + MARGIN
    grid = with_names_in_front(grid) if may_be_square else grid
    for square in squares_in(grid, options) if may_be_square else ():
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
        if square.other_columns:
            log.note(
                Message(
                    "Columns beside the matrix are left out: {columns}.", columns=some(square.other_columns)
                )
            )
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


def _looks_like_distances(values: Floats, square: Square) -> bool:
    """Nearly a distance matrix is enough: its flaw is then named, where points would be a silent mistake."""
    n, diagonal = len(values), np.diagonal(values)
    if square.triangular:
        # Three numbers are a triangle by chance too, unless a name heads both a row and a column.
        is_chance = n == 3 and (square.at > 0).sum() == 3 and len(square.row_names) < 3
        return not is_chance or bool(set(square.row_names) & set(square.column_names))
    same_names = bool(square.row_names) and sorted(square.row_names) == sorted(square.column_names[-n:])
    pairs = np.triu_indices(n, 1)
    mirrored = np.isclose(values[pairs], values.T[pairs]).mean()
    zeros = ((diagonal == 0) | np.isnan(diagonal)).mean()
    if not same_names and n <= 3 and square.column_names and all(c in AXIS for c in square.column_names[-n:]):
        # V1, V2, V3 may head objects as well as features; x, y, z do not.
        return bool(n == 3 and square.column_names[-1].lower() != "z" and zeros == 1 and mirrored == 1)
    if (
        same_names
        and not square.row_names[0].isdecimal()
        and (diagonal == np.nanmax(values, initial=0)).all()
    ):
        return True  # similarities, even if they are not symmetric
    if n == 2:
        return bool(zeros == 1 and mirrored == 1 and (same_names or not square.column_names))
    stems = [{name[:3].casefold() for name in names} for names in (square.row_names, square.column_names)]
    if all(stems) and not stems[0] & stems[1] and mirrored < 0.9:
        return False
    is_sparse = (values[pairs] == 0).mean() > 0.5 and (values.T[pairs] == 0).mean() > 0.5
    if is_sparse and not same_names:
        return bool(zeros == 1 and mirrored == 1)
    # 1 2 3, 2 3 4, 3 4 5 is symmetric too, but has the diagonal of neither distances nor similarities.
    is_chance = not (zeros or same_names or np.ptp(diagonal) == 0 or (diagonal[:, None] >= values).all())
    return bool(zeros == 1 or (mirrored == 1 and not is_chance) or (zeros > 0.5 and mirrored > 0.5))


class _Checker:
    def __init__(self, grid: Grid, square: Square, values: Floats, names: list[str]) -> None:
        self.grid, self.names, self.at, self.values = grid, names, square.at, values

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
