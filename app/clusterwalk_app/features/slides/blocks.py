"""Reads the HTML of a panel or a passage as paragraphs, tables, charts and images."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal
from xml.etree.ElementTree import Element, SubElement

from clusterwalk_app.features.lessons.images import Image
from clusterwalk_app.features.slides.content import (
    LIT,
    Align,
    Block,
    Cell,
    Chart,
    Illustration,
    Paragraph,
    Piece,
    Table,
)
from clusterwalk_app.features.slides.galleries import swap_gallery
from clusterwalk_app.features.slides.inline import (
    PLAIN,
    classes,
    is_left_out,
    paragraph_of,
    pieces_in,
    style_of,
)
from clusterwalk_app.frames.palette import ACCENT, GAIN, GRID, INK, LOSS, MUTED

_BLOCK_TAGS = {"blockquote", "br", "details", "div", "footer", "hr", "li", "ol", "p", "summary", "ul", "dl"}
_BLOCK_TAGS |= {"h1", "h2", "h3", "h4", "h5", "h6", "img", "pre", "table"}
_FILLS = {"current": LIT, "entered": LIT, "tinted": LIT, "unanswered": LIT, "gain": GAIN, "loss": LOSS}
_FILLS |= {"even": GRID, "unknown": GRID}
_CENTRED_TABLES = {"cluster-matrix", "swap-costs"}
_POSITION = re.compile(r"\([−\d][−\d.,; ]{,20}\)|\{[^{}]{,12}\}")
_LEAST_TINT = 14  # per cent
_DEEPEST_LEVEL = 6
EMPTY_CELL = Cell(Paragraph(()))


def _align(cell: Element, is_centred: bool) -> Align:
    style = cell.get("style", "")
    if is_centred or "center" in style:
        return "center"
    return "right" if "figure" in classes(cell) or "right" in style else "left"


def _with_whole_positions(piece: Piece) -> Piece:
    """Keep a short position such as (1, 2), or a short name such as {A, B}, on one line."""
    return piece._replace(text=_POSITION.sub(lambda found: found[0].replace(" ", "\xa0"), piece.text))


def _cell(element: Element, row: Element, style: Piece, is_centred: bool) -> Cell:
    """Read a cell. One that is a button, as a swap's cost is, takes the button's look."""
    button = element[0] if len(element) == 1 and element[0].tag == "button" else element
    names = [*classes(row), *classes(element), *classes(button)]
    if element.get("data-blank") is not None:
        names.append("tinted")
    fill = next((_FILLS[name] for name in reversed(names) if name in _FILLS), "")
    share = re.search(r"--tint:([\d.]+)", button.get("style", ""))
    border: Literal["", "solid", "dash"] = "dash" if {"best", "tied"} & set(names) else ""
    align = _align(element, is_centred)
    is_apart = align == "left" and not {"apart", "in-t"}.isdisjoint(names)
    paragraph = paragraph_of(map(_with_whole_positions, pieces_in(element, style)))
    return Cell(
        paragraph._replace(align=align, level=int(is_apart)),
        int(element.get("colspan", 1)),
        fill,
        (float(share[1]) + _LEAST_TINT) / 100 if share and fill in {GAIN, LOSS} else 1,
        "solid" if "boxed" in names or button.get("aria-current") else border,
        wraps="wraps" in names,
    )


def _split_corner(table: Element) -> None:
    """A corner names the columns on one line and the rows on the next. Give the first a row of its own."""
    head, corner = table.find("thead"), table.find("thead/tr/th[@class='corner']")
    if head is None or corner is None:
        return
    for label in corner:
        label[-1].tail = (label[-1].tail or "").rstrip(" →↓")
    of_columns, row = corner[0], Element("tr")
    corner.remove(of_columns)
    SubElement(row, "th")
    SubElement(row, "th", colspan=str(len(head[0]) - 1)).append(of_columns)
    head.insert(0, row)


def _table(element: Element, is_excerpt: bool) -> Table:
    _split_corner(element)
    headings = element.findall("thead/tr")
    is_centred = not _CENTRED_TABLES.isdisjoint(classes(element))
    rows: list[list[Cell]] = []
    focus_row = focus_column = None
    for place, row in enumerate(element.iter("tr")):
        is_heading = place < len(headings)
        style = Piece("", MUTED, bold=True) if is_heading else style_of(row, PLAIN)
        cells: list[Cell] = []
        if row.get("data-scroll-to") is not None or (focus_row is None and "current" in classes(row)):
            focus_row = place
        for each in row:
            if any(part.get("data-scroll-to") is not None for part in each.iter()):
                focus_row, focus_column = place, len(cells)
            own_style = PLAIN if "in-t" in classes(each) and not is_heading else style
            cell = _cell(each, row, own_style, is_centred and bool(cells))
            cells += [
                cell._replace(wraps=cell.wraps or is_heading),
                *[EMPTY_CELL._replace(span=0)] * (cell.span - 1),
            ]
        rows.append(cells)
    width = max(map(len, rows))
    rows = [cells + [EMPTY_CELL] * (width - len(cells)) for cells in rows]
    return Table(rows, len(headings), focus_row, focus_column, is_excerpt)


@dataclass(frozen=True)
class BlockReader:
    chart: Chart | None = None  # for the element with `data-figure`
    images: Mapping[str, Image] = field(default_factory=dict)  # by their addresses
    is_excerpt: bool = False  # The tables have more pages.

    def blocks(self, element: Element, around: Piece = PLAIN, level: int = 0) -> Iterator[Block]:
        if is_left_out(element) or element.tag == "header":
            return
        if element.get("data-figure") is not None and self.chart:
            yield self.chart._replace(description=element.get("aria-label", ""))
        elif element.tag == "table":
            if element.find(".//tr") is not None:
                yield _table(element, self.is_excerpt)
        elif "swap-pictures" in classes(element):
            yield swap_gallery(element)
        elif element.tag == "img":
            yield Illustration(self.images[element.attrib["src"]], element.get("alt", ""))
        elif element.tag == "pre":
            for line in "".join(element.itertext()).expandtabs(4).splitlines():
                yield Paragraph((around._replace(text=line.replace("  ", "\xa0 "), code=True),), level=level)
        elif element.tag in {"ol", "ul"}:
            yield from self._list(element, around, min(level + 1, _DEEPEST_LEVEL))
        elif element.tag == "dl":
            for term, meaning in zip(element[::2], element[1::2], strict=True):
                yield paragraph_of([*pieces_in(term), Piece(": "), *pieces_in(meaning)])
        elif element.tag == "math" or "mean-formula" in classes(element):
            yield paragraph_of(pieces_in(element, around))._replace(align="center")
        else:
            yield from self._mixed(element, style_of(element, around), level)

    def _mixed(self, element: Element, style: Piece, level: int) -> Iterator[Block]:
        """Read an element that may hold both text and blocks."""
        align: Align = "right" if "total" in classes(element) else "left"
        pieces = [style._replace(text=element.text or "")]

        def finish() -> Iterator[Paragraph]:
            paragraph = paragraph_of(pieces)
            pieces.clear()
            if paragraph.pieces:
                yield paragraph._replace(align=align, level=level)

        for child in element:
            if _is_block(child):
                yield from finish()
                yield from self.blocks(child, style, level)
            elif child.tag == "button" and not classes(child):  # one of a row of choices
                pieces += [*pieces_in(child, style), style._replace(text="\xa0\xa0 ")]
            elif "link" not in classes(child) or child.get("data-go", "").startswith("node="):
                pieces += pieces_in(child, style)
            pieces.append(style._replace(text=child.tail or ""))
        yield from finish()

    def _list(self, element: Element, around: Piece, level: int) -> Iterator[Block]:
        """Read a list. The lit line of the pseudocode, or of the idea, takes the accent colour."""
        names = set(classes(element))
        is_numbered = element.tag == "ol" and "idea" not in names
        for number, item in enumerate(element, int(element.get("start", 1))):
            style = around
            if names & {"idea", "pseudocode", "rules"}:
                is_lit = bool(item.get("aria-current"))
                style = Piece("", (ACCENT if is_lit else INK), bold=is_lit)
            for place, block in enumerate(self.blocks(item, style, level)):
                if place == 0 and isinstance(block, Paragraph) and "rules" not in names:
                    block = block._replace(bullet=max(number, 1) if is_numbered else True)
                yield block


def _is_block(element: Element) -> bool:
    is_formula = element.tag == "math" and element.get("display") == "block"
    return (
        element.tag in _BLOCK_TAGS
        or element.tag == "header"
        or is_formula
        or element.find(".//img") is not None
    )
