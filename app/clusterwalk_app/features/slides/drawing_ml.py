"""Writes text and shapes in DrawingML, the part of a PowerPoint file that says how things look.

A deck has tens of thousands of these elements, so they are written here and not in the templates.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache

from markupsafe import Markup, escape

from clusterwalk_app.features.slides.content import Cell, Paragraph, Piece
from clusterwalk_app.features.slides.slide import CELL_SIDE, CELL_TOP, INDENT, PARAGRAPH_GAP, fill_of, paled
from clusterwalk_app.features.slides.typesetting import line_height
from clusterwalk_app.frames.palette import INK, SURFACE
from clusterwalk_app.frames.still.box import Box
from clusterwalk_app.frames.still.picture import Circle, Label, Paint, Path, Picture, Point, Shape
from clusterwalk_app.frames.still.text import text_width
from clusterwalk_app.frames.still.theme import light_colour
from clusterwalk_app.text.languages import current_language

LinkIds = Callable[[str], str]  # from a piece's link to the id of the slide's relationship to it
_ALIGNS = {"left": "l", "center": "ctr", "right": "r", "start": "l", "middle": "ctr", "end": "r"}
_BASELINES = {"normal": "", "sub": ' baseline="-25000"', "sup": ' baseline="30000"'}
_LANGUAGE_TAGS = {"en": "en-GB", "sr": "sr-Latn-RS", "zh": "zh-CN"}
_MOST_TRANSLUCENT_PARTS = 100  # LibreOffice blends each part by itself, which is slow.
NO_INSETS = Markup('lIns="0" tIns="0" rIns="0" bIns="0"')


def emu(points: float) -> int:
    """Convert to the file's unit of length."""
    return round(points * 12_700)


def language_tag() -> str:
    return _LANGUAGE_TAGS.get(current_language().code, current_language().tag)


def place(box: Box) -> Markup:
    return Markup(
        f'<a:off x="{emu(box.left)}" y="{emu(box.top)}"/>'
        f'<a:ext cx="{emu(box.width)}" cy="{emu(box.height)}"/>'
    )


@lru_cache(maxsize=1024)
def _fill(colour: str | None, opacity: float = 1) -> str:
    if not colour:
        return "<a:noFill/>"
    if colour == INK:  # Plain text follows the design that the instructor applies.
        return '<a:solidFill><a:schemeClr val="tx1"/></a:solidFill>'
    digits = (colour if colour.startswith("#") else light_colour(colour))[1:].upper()
    alpha = f'<a:alpha val="{round(opacity * 100_000)}"/>' if opacity < 1 else ""
    return f'<a:solidFill><a:srgbClr val="{digits}">{alpha}</a:srgbClr></a:solidFill>'


def _run(piece: Piece, size: float, link_ids: LinkIds, is_number: bool = False) -> str:
    attributes = (
        f'lang="{language_tag()}" sz="{round(size * 100)}" b="{piece.bold:d}"{_BASELINES[piece.script]}'
    )
    attributes += ' i="1"' * piece.italic + ' strike="sngStrike"' * piece.struck
    font = '<a:latin typeface="Courier New"/>' * piece.code
    link = f'<a:hlinkClick r:id="{link_ids(piece.link)}"/>' if piece.link else ""
    content = f"<a:rPr {attributes}>{_fill(piece.colour)}{font}{link}</a:rPr><a:t>{escape(piece.text)}</a:t>"
    if is_number:
        return f'<a:fld id="{{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}}" type="slidenum">{content}</a:fld>'
    return f"<a:r>{content}</a:r>"


def _bullet(bullet: bool | int, first_number: int) -> str:
    if bullet is True:
        return '<a:buFont typeface="Arial"/><a:buChar char="•"/>'
    return f'<a:buAutoNum type="arabicPeriod" startAt="{first_number}"/>' if bullet else "<a:buNone/>"


def text(
    paragraphs: Iterable[Paragraph],
    size: float,
    link_ids: LinkIds,
    is_number: bool = False,
    in_table: bool = False,
) -> Markup:
    # A table's rows grow with their text, so their lines must not depend on which font is at hand.
    spacing = (
        f'<a:spcPts val="{round(100 * line_height(size))}"/>' if in_table else '<a:spcPct val="100000"/>'
    )
    written: list[str] = []
    lists: dict[int, tuple[int, int]] = {}  # for each level, the first and the latest number of its list
    for paragraph in paragraphs:
        level, bullet = paragraph.level, paragraph.bullet
        first, latest = lists.get(level, (0, -1))
        lists = {outer: numbers for outer, numbers in lists.items() if outer < level}
        if bullet and bullet is not True:
            lists[level] = (first if bullet == latest + 1 else min(bullet, 32_767), bullet)
        gap = round(100 * PARAGRAPH_GAP * size) if written else 0
        written.append(
            f'<a:p><a:pPr marL="{emu(INDENT * size * level)}" lvl="{max(level - 1, 0)}" '
            f'indent="{-emu(INDENT * size) if bullet else 0}" algn="{_ALIGNS[paragraph.align]}">'
            f'<a:lnSpc>{spacing}</a:lnSpc><a:spcBef><a:spcPts val="{gap}"/></a:spcBef>'
            f"{_bullet(bullet, lists.get(level, (1, 1))[0])}</a:pPr>"
            f"{''.join(_run(piece, size, link_ids, is_number) for piece in paragraph.pieces)}"
            f'<a:endParaRPr sz="{round(size * 100)}"/></a:p>'
        )
    return Markup("".join(written) or "<a:p/>")


@cache
def _border(kind: str) -> str:
    """Return what follows the name in the element of one side of a cell."""
    if not kind:
        return 'w="0"><a:noFill/>'
    width, colour = {"row": (0.75, "var(--line)"), "heading": (1, "var(--faint)")}.get(kind, (2, INK))
    return f'w="{emu(width)}">{_fill(colour)}<a:prstDash val="{"sysDash" if kind == "dash" else "solid"}"/>'


def table_cell(cell: Cell, size: float, link_ids: LinkIds, borders: Iterable[str]) -> Markup:
    """`borders` are the kinds of line on the left, on the right, above and below."""
    span = f' gridSpan="{cell.span}"' if cell.span > 1 else "" if cell.span else ' hMerge="1"'
    side, top = emu(CELL_SIDE * size), emu(CELL_TOP * size)
    lines = "".join(
        f"<a:ln{name} {_border(kind)}</a:ln{name}>" for name, kind in zip("LRTB", borders, strict=True)
    )
    content = text([cell.paragraph], size, link_ids, in_table=True)
    return Markup(
        f"<a:tc{span}><a:txBody><a:bodyPr/><a:lstStyle/>{content}</a:txBody>"
        f'<a:tcPr marL="{side}" marR="{side}" marT="{top}" marB="{top}" anchor="ctr">'
        f"{lines}{_fill(cell.fill and fill_of(cell))}</a:tcPr></a:tc>"
    )


@lru_cache(maxsize=1024)
def _paint(paint: Paint) -> str:
    if not paint.stroke or not paint.width:
        return f"{_fill(paint.fill, paint.opacity)}<a:ln><a:noFill/></a:ln>"
    dash = {"solid": "solid", "dot": "sysDot", "dash": "dash", "dashdot": "dashDot"}[paint.dash]
    return (
        f'{_fill(paint.fill, paint.opacity)}<a:ln w="{emu(paint.width)}" cap="rnd">'
        f'{_fill(paint.stroke, paint.opacity)}<a:prstDash val="{dash}"/><a:round/></a:ln>'
    )


def _opaque(paint: Paint) -> Paint:
    fill, stroke = (colour and paled(colour, paint.opacity) for colour in (paint.fill, paint.stroke))
    return replace(paint, fill=fill, stroke=stroke, opacity=1)


def _path(path: Path) -> tuple[Box, str]:
    xs, ys = zip(*(point for part in path.parts for point in part), strict=True)
    left, top = min(xs), min(ys)
    box = Box(left, top, max(*xs, left + 0.01), max(*ys, top + 0.01))

    def outline(points: list[Point]) -> str:
        first, *others = (f'<a:pt x="{emu(x - left)}" y="{emu(y - top)}"/>' for x, y in points)
        lines = "".join(f"<a:lnTo>{point}</a:lnTo>" for point in others)
        return f"<a:moveTo>{first}</a:moveTo>{lines}{'<a:close/>' * path.closed}"

    start = f'<a:path w="{emu(box.width)}" h="{emu(box.height)}"' + (
        ">" if path.paint.fill else ' fill="none">'
    )
    # Within one path, the overlap of two filled parts would be left empty.
    outlines = (f"</a:path>{start}" if path.paint.fill else "").join(map(outline, filter(None, path.parts)))
    return box, f"<a:custGeom><a:pathLst>{start}{outlines}</a:path></a:pathLst></a:custGeom>"


def _label(label: Label) -> tuple[Box, str]:
    """A box turns about its middle, so that is put where the turn about the label's anchor takes it."""
    width, height = text_width(label.spans, label.size), label.size * 1.2
    along = {"start": width / 2, "middle": 0, "end": -width / 2}[label.anchor] * 1j ** (label.degrees / 90)
    x, y = label.at[0] + along.real, label.at[1] + along.imag
    pieces = (Piece(span.text, label.colour, span.bold, script=span.script) for span in label.spans)
    runs = "".join(_run(piece, label.size, str) for piece in pieces)
    body = (
        f'<p:txBody><a:bodyPr wrap="none" {NO_INSETS} anchor="ctr"><a:noAutofit/></a:bodyPr>'
        f'<a:p><a:pPr algn="{_ALIGNS[label.anchor]}"/>{runs}</a:p></p:txBody>'
    )
    return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2), body


def _shape(shape: Shape, number: int) -> str:
    turn = body = ""
    match shape:
        case Circle((x, y), radius, paint):
            name, box = "Marker", Box(x - radius, y - radius, x + radius, y + radius)
            look = f'<a:prstGeom prst="ellipse"/>{_paint(paint)}'
        case Path(parts, paint, closed):
            if len(parts) > _MOST_TRANSLUCENT_PARTS:
                paint = _opaque(paint)
            name, (box, outline) = "Shape" if closed else "Line", _path(shape)
            look = outline + _paint(paint)
        case Label():
            name, (box, body) = "Label", _label(shape)
            # A value beside a point often has lines running through it, which a pale backing tones down.
            has_backing = shape.halo and any(span.bold for span in shape.spans)
            look = f'<a:prstGeom prst="rect"/>{_fill(SURFACE if has_backing else None, 0.6)}'
            turn = f' rot="{round(shape.degrees % 360 * 60_000)}"'
    return (
        f'<p:sp><p:nvSpPr><p:cNvPr id="{number}" name="{name} {number}"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr>'
        f"<p:spPr><a:xfrm{turn}>{place(box)}</a:xfrm>{look}</p:spPr>{body}</p:sp>"
    )


def shapes(picture: Picture, ids: Iterator[int]) -> Markup:
    """Write a picture's shapes for a group whose own coordinates are the picture's."""
    return Markup("".join(_shape(shape, next(ids)) for shape in picture.shapes))
