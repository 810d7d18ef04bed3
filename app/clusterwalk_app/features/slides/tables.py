"""Fits a table into a box: whole if it can, and otherwise in parts that repeat its headings."""

from collections.abc import Sequence
from dataclasses import replace

from clusterwalk_app.features.slides.content import Cell, Paragraph, Table
from clusterwalk_app.features.slides.slide import CELL_SIDE, CELL_TOP, TableBox
from clusterwalk_app.features.slides.typesetting import (
    height_of,
    line_height,
    shortened,
    widest_word,
    width_of,
)
from clusterwalk_app.frames.still.box import Box

# These are multiples of the size of the text.
_WIDEST_WORD = 12  # A longer word is broken.
_MOST_STRETCH = 5  # The most that is added to a column's width to fill the box.


def _padded(width: float, size: float) -> float:
    return max(width, size / 2) + 2 * CELL_SIDE * size


def _single_cells(table: Table) -> list[list[Cell]]:
    return [[cell for cell in column if cell.span == 1] for column in zip(*table.rows, strict=True)]


def _natural_widths(table: Table, size: float) -> list[float]:
    return [
        _padded(max((width_of(cell.paragraph, size) for cell in column), default=0), size)
        for column in _single_cells(table)
    ]


def _least_widths(table: Table, size: float, *, wraps_all: bool) -> list[float]:
    def least(cell: Cell) -> float:
        measure = widest_word if cell.wraps or wraps_all else width_of
        return min(measure(cell.paragraph, size), _WIDEST_WORD * size)

    return [_padded(max(map(least, column), default=0), size) for column in _single_cells(table)]


def least_width(table: Table, size: float) -> float:
    """Return the width at which only the cells that are meant to wrap do."""
    return sum(_least_widths(table, size, wraps_all=False))


def wanted_width(table: Table, size: float) -> float:
    """Return a width at which the table reads well: its headings may wrap, and so may long cells."""
    body = replace(table, rows=table.rows[table.heading_rows :] or table.rows)
    pairs = zip(_least_widths(table, size, wraps_all=False), _natural_widths(body, size), strict=True)
    return sum(max(least, min(natural, 1.5 * _WIDEST_WORD * size)) for least, natural in pairs)


def _column_widths(table: Table, size: float, room: float) -> list[float] | None:
    natural = _natural_widths(table, size)
    if sum(natural) <= room:
        return [width + min((room - sum(natural)) / len(natural), _MOST_STRETCH * size) for width in natural]
    # Headings wrap first, then the cells that are meant to, and then all.
    body = _natural_widths(replace(table, rows=table.rows[table.heading_rows :] or table.rows), size)
    usual, tightest = (_least_widths(table, size, wraps_all=each) for each in (False, True))
    with_whole_cells = list(map(max, usual, body))
    for least, most in ((with_whole_cells, natural), (usual, with_whole_cells), (tightest, usual)):
        if sum(least) <= room:
            share = (room - sum(least)) / (sum(most) - sum(least))
            return [low + share * (high - low) for low, high in zip(least, most, strict=True)]
    return None


def _text_widths(row: Sequence[Cell], widths: Sequence[float], size: float) -> list[float]:
    return [sum(widths[at : at + (cell.span or 1)]) - 2 * CELL_SIDE * size for at, cell in enumerate(row)]


def _row_height(row: Sequence[Cell], widths: Sequence[float], size: float) -> float:
    cells = zip(row, _text_widths(row, widths, size), strict=True)
    return max(height_of([cell.paragraph], size, width) for cell, width in cells) + 2 * CELL_TOP * size


def _placed(
    rows: list[list[Cell]], heading_rows: int, widths: list[float], size: float, box: Box
) -> TableBox:
    heights = [_row_height(row, widths, size) for row in rows]
    taken = box._replace(right=box.left + sum(widths), bottom=box.top + sum(heights))
    return TableBox(taken, rows, heading_rows, widths, heights, size)


def whole_table(table: Table, size: float, box: Box) -> TableBox | None:
    """Place all of the table at the top of the box, or return None if it does not fit."""
    if len(table.rows) * line_height(size) > box.height or not (
        widths := _column_widths(table, size, box.width)
    ):
        return None
    placed = _placed(table.rows, table.heading_rows, widths, size, box)
    return placed if placed.box.height <= box.height else None


def _groups(sizes: Sequence[float], room: float) -> list[range]:
    """Divide items into the fewest groups that fit the room, and make those about equally large."""

    def filled(most: float) -> list[range]:
        starts, taken = [0], 0.0
        for place, size in enumerate(sizes):
            if taken and taken + size > most:
                starts.append(place)
                taken = 0
            taken += size
        return list(map(range, starts, [*starts[1:], len(sizes)]))

    fullest = filled(room)
    even = filled(min(room, sum(sizes) / len(fullest) + max(sizes, default=0)))
    return even if len(even) == len(fullest) else fullest


def _window(sizes: Sequence[float], room: float, focus: int) -> range:
    """Return as many items on both sides of the focus as fit the room."""
    start, end = focus, focus + 1
    while True:
        before, after = (start - 1, end), (start, end + 1)
        for low, high in (before, after) if focus - start < end - focus else (after, before):
            if low >= 0 and high <= len(sizes) and sum(sizes[low:high]) <= room:
                start, end = low, high
                break
        else:
            return range(start, end)


def _parts(sizes: Sequence[float], room: float, first: int, focus: int | None) -> list[list[int]]:
    """Choose the rows or the columns of each part. All parts have the headings, before `first`."""
    room, others = room - sum(sizes[:first]), sizes[first:]
    has_focus = focus is not None and focus >= first
    groups = [_window(others, room, (focus or 0) - first)] if has_focus else _groups(others, room)
    return [[*range(first), *(first + place for place in group)] for group in groups]


def _in_columns(row: Sequence[Cell], columns: Sequence[int]) -> list[Cell]:
    """Pick a row's cells. One that spans several columns stays, over those of them that are kept."""
    owners = [next(at for at in range(column, -1, -1) if row[at].span) for column in columns]
    return [
        row[owner]._replace(span=owners.count(owner))
        if owners.index(owner) == place
        else Cell(Paragraph(()), 0)
        for place, owner in enumerate(owners)
    ]


def _within(row: Sequence[Cell], widths: Sequence[float], size: float, height: float) -> list[Cell]:
    cells = zip(row, _text_widths(row, widths, size), strict=True)
    return [cell._replace(paragraph=shortened(cell.paragraph, size, width, height)) for cell, width in cells]


def table_parts(table: Table, size: float, box: Box) -> list[TableBox]:
    """Divide a table into parts that fit the box. If it has a focus, make only the part around that."""
    parts, fits_across = [], _column_widths(table, size, box.width)
    least = fits_across or [
        min(width, box.width / 2) for width in _least_widths(table, size, wraps_all=False)
    ]
    for columns in _parts(least, box.width + 1e-6, 1, table.focus_column):
        part = replace(table, rows=[_in_columns(row, columns) for row in table.rows])
        widths = _column_widths(part, size, box.width) or [least[column] for column in columns]
        tallest = box.height / (table.heading_rows + 1) - 2 * CELL_TOP * size
        rows = [_within(row, widths, size, tallest) for row in part.rows]
        heights = [_row_height(row, widths, size) for row in rows]
        for chosen in _parts(heights, box.height, table.heading_rows, table.focus_row):
            parts.append(_placed([rows[place] for place in chosen], table.heading_rows, widths, size, box))
    return parts
