"""What slides say, before anything has a size or a place. Colours are written as in frames/palette.py."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Literal, NamedTuple

from clusterwalk.arrays import Floats
from clusterwalk_app.features.lessons.images import Image
from clusterwalk_app.frames.charts import Figure
from clusterwalk_app.frames.palette import INK

LIT = "var(--lit)"
Align = Literal["left", "center", "right"]


class Piece(NamedTuple):
    """Plain text in one style. It is never markup."""

    text: str
    colour: str = INK
    bold: bool = False
    italic: bool = False
    struck: bool = False
    code: bool = False
    script: Literal["normal", "sub", "sup"] = "normal"
    link: str = ""  # A whole address, or “./” and a path from the root of the site.


class Paragraph(NamedTuple):
    pieces: tuple[Piece, ...]
    align: Align = "left"
    level: int = 0  # How many lists it stands in.
    bullet: bool | int = False  # True for a dot, or else the item's number.

    @classmethod
    def of(cls, text: str, colour: str = INK, *, bold: bool = False) -> "Paragraph":
        return cls((Piece(text, colour, bold),))

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    def part(self, start: int, end: int) -> "Paragraph":
        """Return the characters from `start` up to `end`. Only the first part keeps the bullet."""
        pieces, offset = [], 0
        for piece in self.pieces:
            if text := piece.text[max(start - offset, 0) : max(end - offset, 0)]:
                pieces.append(piece._replace(text=text))
            offset += len(piece.text)
        return self._replace(pieces=tuple(pieces), bullet=self.bullet if start == 0 else False)


class Cell(NamedTuple):
    paragraph: Paragraph
    span: int = 1  # The columns that it covers. Those after the first hold cells with a span of 0.
    fill: str = ""
    tint: float = 1  # The share of the fill's colour, mixed with white.
    border: Literal["", "solid", "dash"] = ""
    wraps: bool = False  # Other cells break their lines only if the table has no other way to fit.


@dataclass(frozen=True)
class Table:
    rows: list[list[Cell]]  # All have the same length.
    heading_rows: int = 0
    focus_row: int | None = None  # The row that the sentence speaks of,
    focus_column: int | None = None  # and its column, if it speaks of one cell.
    is_excerpt: bool = False  # The live table has more pages.


class Chart(NamedTuple):
    figure: Figure
    description: str  # For people who cannot see it.
    points: Floats | None = None  # The positions that a figure of many objects refers to.
    caption: str = ""
    is_thumbnail: bool = False  # It has small markers and no legend.


class Gallery(NamedTuple):
    """Small pictures side by side, each above its caption."""

    pictures: Sequence[tuple[Chart, Paragraph]]


class Illustration(NamedTuple):
    image: Image
    description: str


Block = Paragraph | Table | Chart | Gallery | Illustration


@dataclass(frozen=True)
class Exhibit:
    """What stands beside the picture, such as one of a frame's panels."""

    title: Paragraph | None
    blocks: list[Block]
    is_needed: bool = False  # It goes on to another slide if it must. Others are shown only if there is room.


@dataclass(frozen=True)
class Topic:
    """All that goes under one title. It takes one slide if it can."""

    title: Paragraph
    _: KW_ONLY
    prose: Sequence[Block] = ()  # It moves to slides of its own if it is long.
    sentence: Sequence[Paragraph] = ()  # It stays with the picture and the exhibits.
    picture: Chart | None = None
    exhibits: Sequence[Exhibit] = ()
    notes: Sequence[Paragraph] = ()  # For the speaker.
    link: str = ""  # To the live moment.
    is_cover: bool = False
