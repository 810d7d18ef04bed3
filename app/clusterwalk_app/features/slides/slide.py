"""A slide: things in boxes, measured in points from its top left corner."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Literal

from clusterwalk_app.features.slides.content import Cell, Chart, Illustration, Paragraph
from clusterwalk_app.frames import still
from clusterwalk_app.frames.still.box import Box
from clusterwalk_app.frames.still.picture import Picture
from clusterwalk_app.frames.still.theme import light_colour

WIDTH, HEIGHT = 960, 540
# These are multiples of the size of the text.
PARAGRAPH_GAP = 0.4
INDENT = 1.4
CELL_SIDE, CELL_TOP = 0.35, 0.1  # A cell's padding.

TITLE = Box(32, 14, 928, 52)
BODY = Box(32, 56, 928, 508)
COVER_TITLE = Box(72, 40, 888, 200)
COVER_BODY = Box(72, 220, 888, 508)
LINK = Box(32, 514, 290, 532)
FOOTER = Box(300, 514, 870, 532)
NUMBER = Box(880, 514, 928, 532)
_PICTURE_TEXT_SIZE, _THUMBNAIL_TEXT_SIZE = 14, 9
FOOTER_SIZE = 12


@dataclass(frozen=True)
class TextBox:
    kind: ClassVar[str] = "text"
    box: Box
    paragraphs: Sequence[Paragraph]
    size: float
    role: Literal["", "title", "body", "footer", "number"] = ""  # The placeholder that it fills.


@dataclass(frozen=True)
class TableBox:
    kind: ClassVar[str] = "table"
    box: Box
    rows: list[list[Cell]]
    heading_rows: int
    widths: list[float]
    heights: list[float]
    size: float


@dataclass(frozen=True)
class PictureBox:
    kind: ClassVar[str] = "picture"
    box: Box
    chart: Chart

    @cached_property
    def picture(self) -> Picture:
        """It is drawn only when it is written, since the layout tries many boxes."""
        chart, box = self.chart, self.box
        size = _THUMBNAIL_TEXT_SIZE if chart.is_thumbnail else _PICTURE_TEXT_SIZE
        return still.draw(
            chart.figure,
            box.width,
            box.height,
            text_size=size,
            points=chart.points,
            legend=not chart.is_thumbnail,
        )


@dataclass(frozen=True)
class ImageBox:
    kind: ClassVar[str] = "image"
    box: Box
    illustration: Illustration


Item = TextBox | TableBox | PictureBox | ImageBox


@dataclass(frozen=True)
class Slide:
    items: list[Item]  # In reading order.
    notes: Sequence[Paragraph] = ()
    is_cover: bool = False


def address(root: str, link: str) -> str:
    """Return where a piece's link leads, given the address of the site's root."""
    return root + link.removeprefix("./") if link.startswith("./") else link


def paled(colour: str, share: float) -> str:
    """Mix that share of a colour, written as `#rrggbb`, with the white of the slide."""
    return "#" + bytes(round(255 - (255 - each) * min(share, 1)) for each in bytes.fromhex(colour[1:])).hex()


def fill_of(cell: Cell) -> str:
    """Return the colour behind a cell that has one, as `#rrggbb`."""
    return paled(light_colour(cell.fill), cell.tint)
