"""Fills the column beside the picture: which exhibits are shown, how large, and on how many slides."""

from collections.abc import Sequence
from dataclasses import replace

from clusterwalk_app.features.slides.content import Block, Chart, Exhibit, Paragraph, Piece, Table
from clusterwalk_app.features.slides.flow import GAP, LEAST_CHART_HEIGHT, below, pages, stacked, text_box
from clusterwalk_app.features.slides.slide import Item, TableBox
from clusterwalk_app.features.slides.tables import table_parts
from clusterwalk_app.features.slides.typesetting import height_of, line_height, shortened
from clusterwalk_app.frames.palette import MUTED
from clusterwalk_app.frames.still.box import Box
from clusterwalk_app.text import _

SIZES = (22, 20, 18, 16, 15, 14)
_SIZE_OF_PARTS = 16
_BETWEEN_EXHIBITS = 12
_TALLEST_CHART = 340
_MOST_PARTS = 4  # Of a longer table, only the first part is shown.
_LEAST_WINDOW_LINES = 7  # With its title and its headings, a window is of no use in less.
_MOST_ROW_GROWTH = 1.5  # What a row may gain to fill the column, in sizes of its text.
_MOST_REPEATED = 0.2  # The share of the column that an exhibit may take on each of several slides.
_MOST_CLOSING_LINES = 3  # A total of up to this length is repeated under each part of its table.


def _titled(title: Paragraph | None, remark: str = "") -> list[Paragraph]:
    pieces = (*(title.pieces if title else ()), *([Piece(f" ({remark})", MUTED)] if remark else []))
    return [Paragraph(pieces)] if pieces else []


def _blocks(exhibit: Exhibit) -> list[Block]:
    is_excerpt = any(isinstance(block, Table) and block.is_excerpt for block in exhibit.blocks)
    return [*_titled(exhibit.title, _("part of the table") if is_excerpt else ""), *exhibit.blocks]


def _column(
    exhibits: Sequence[Exhibit], size: float, box: Box, chart_height: float = LEAST_CHART_HEIGHT
) -> list[Item] | None:
    items: list[Item] = []
    for exhibit in exhibits:
        placed = stacked(_blocks(exhibit), size, below(box, items, _BETWEEN_EXHIBITS), chart_height)
        if placed is None:
            return None
        items += placed
    return items


def _wraps_a_cell(items: Sequence[Item]) -> bool:
    return any(
        isinstance(item, TableBox)
        and max(item.heights[item.heading_rows :], default=0) > 2 * line_height(item.size)
        for item in items
    )


def _with_taller_rows(items: Sequence[Item], spare: float) -> list[Item]:
    """Share the spare height among the rows of the tables, apart from their headings."""
    count = sum(len(item.rows) - item.heading_rows for item in items if isinstance(item, TableBox))
    grown: list[Item] = []
    shift = 0.0
    for item in items:
        top = item.box.top + shift
        if isinstance(item, TableBox) and count:
            gain, first = min(spare / count, _MOST_ROW_GROWTH * item.size), item.heading_rows
            item = replace(
                item, heights=[*item.heights[:first], *(each + gain for each in item.heights[first:])]
            )
            shift += gain * (len(item.rows) - first)
        grown.append(replace(item, box=item.box._replace(top=top, bottom=item.box.bottom + shift)))
    return grown


def _largest(exhibits: Sequence[Exhibit], box: Box) -> list[Item]:
    """Make the text as large as it can be, then the charts or rows. Return nothing if it cannot fit."""
    charts = sum(isinstance(block, Chart) for exhibit in exhibits for block in exhibit.blocks)
    for size in SIZES[3:] if charts else SIZES:
        items = _column(exhibits, size, box)
        if items and (size <= _SIZE_OF_PARTS or not _wraps_a_cell(items)):
            spare = box.bottom - items[-1].box.bottom
            if not charts:
                return _with_taller_rows(items, spare)
            return (
                _column(exhibits, size, box, min(LEAST_CHART_HEIGHT + spare / charts, _TALLEST_CHART))
                or items
            )
    return []


def _in_parts(exhibit: Exhibit, size: float, box: Box) -> list[list[Item]]:
    """Place an exhibit that is too large. Each part of its table has the title, and a short total."""
    place, table = next(
        ((at, each) for at, each in enumerate(exhibit.blocks) if isinstance(each, Table)), (0, None)
    )
    if not table:
        return list(pages(_blocks(exhibit), size, box))
    others = [*exhibit.blocks[:place], *exhibit.blocks[place + 1 :]]
    closing = [block for block in others if isinstance(block, Paragraph)]
    if closing != others or height_of(closing, size, box.width) > (_MOST_CLOSING_LINES + 1) * line_height(
        size
    ):
        closing = []
    title = exhibit.title and shortened(exhibit.title, size, box.width, 2 * line_height(size))
    excerpt = _("part of the table")
    room = below(box, [text_box(_titled(title, excerpt), size, box)])
    room = room._replace(bottom=room.bottom - height_of(closing, size, box.width) - GAP)
    parts = table_parts(table, size, room)
    is_complete = 1 < len(parts) <= _MOST_PARTS and not table.is_excerpt
    has_all = len(parts) == 1 and parts[0].rows == table.rows and not table.is_excerpt
    placed: list[list[Item]] = []
    for number, part in enumerate(parts if is_complete else parts[:1], 1):
        remark = f"{number}/{len(parts)}" if is_complete else "" if has_all else excerpt
        items: list[Item] = [text_box(_titled(title, remark), size, box), part]
        placed.append(items + (stacked(closing, size, below(box, items)) or []))
    if others and not closing and exhibit.is_needed:
        placed += pages([*_titled(title), *others], size, box)
    return placed


def _alone(exhibit: Exhibit, box: Box) -> list[list[Item]]:
    whole = _largest([exhibit], box)
    return [whole] if whole else _in_parts(exhibit, _SIZE_OF_PARTS, box)


def _one_by_one(exhibits: Sequence[Exhibit], box: Box) -> list[list[Item]]:
    """Give each exhibit its own slides. A first one that is small, such as one blank, stands on them all."""
    top = box._replace(bottom=box.top + _MOST_REPEATED * box.height)
    repeated = _column(exhibits[:1], _SIZE_OF_PARTS, top) or []
    free = below(box, repeated, _BETWEEN_EXHIBITS)
    return [repeated + items for exhibit in exhibits[bool(repeated) :] for items in _alone(exhibit, free)]


def _has_focus(exhibit: Exhibit) -> bool:
    return any(isinstance(block, Table) and block.focus_row is not None for block in exhibit.blocks)


def columns(exhibits: Sequence[Exhibit], box: Box) -> list[list[Item]]:
    """Return the column's items for each slide that it takes."""
    needed, smallest = [exhibit for exhibit in exhibits if exhibit.is_needed], SIZES[-1]
    if _column(needed, smallest, box) is None:
        return _one_by_one(needed, box)
    shown, left_out = needed, []
    for exhibit in exhibits:
        if not exhibit.is_needed:
            with_it = [each for each in exhibits if each is exhibit or any(each is other for other in shown)]
            if _column(with_it, smallest, box) is None:
                left_out.append(exhibit)
            else:
                shown = with_it
    if windowed := next(filter(_has_focus, left_out), None):
        items = _column(shown, smallest, box) or []
        free = below(box, items, _BETWEEN_EXHIBITS)
        if free.height >= _LEAST_WINDOW_LINES * line_height(smallest) * 1.2:
            return [items + _in_parts(windowed, smallest, free)[0]]
    return [_largest(shown, box)]
