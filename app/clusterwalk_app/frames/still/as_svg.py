"""Writes a still picture as SVG."""

import re
from collections.abc import Callable
from html import escape
from itertools import groupby, pairwise

from markupsafe import Markup

from clusterwalk_app.frames.still.picture import Circle, Label, Path, Picture, Point, Shape
from clusterwalk_app.frames.still.text import SCRIPT_SIZE
from clusterwalk_app.frames.still.theme import colour_variables, font_family

_BASELINE = 0.35  # In ems below the middle of a line. Not every program knows `dominant-baseline`.
_SCRIPT_DROPS = {"normal": 0, "sub": 0.25, "sup": -0.4}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")

Colouring = Callable[[str], str]


def svg(picture: Picture, *, title: str = "", follows_theme: bool = False, zoom: float = 1) -> Markup:
    """Return an SVG element that needs no stylesheet, and has no background.

    `title` describes the picture to a screen reader, which otherwise skips it.
    With `follows_theme`, its colours are those of the page that it is in, which may be dark.
    `zoom` is the number of pixels that a point takes, unless a stylesheet sets the size.
    """
    variables = colour_variables() if follows_theme else {}

    def colouring(colour: str) -> str:
        return variables.get(colour, colour)

    groups = "".join(
        f"<g {look}>{''.join(_element(shape) for shape in shapes)}</g>"
        for look, shapes in groupby(picture.shapes, lambda shape: _look(shape, colouring))
    )
    width, height = _short(picture.width), _short(picture.height)
    size = f'width="{_short(zoom * picture.width)}" height="{_short(zoom * picture.height)}"'
    role = f'role="img" aria-label="{escape(title)}"' if title else 'aria-hidden="true"'
    font = font_family().replace('"', "'")
    element = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
        f'viewBox="0 0 {width} {height}" {role} font-family="{font}" '
        f'stroke-linecap="round" stroke-linejoin="round">{groups}</svg>'
    )
    return Markup(_NOT_IN_XML.sub("", element))


def _short(value: float) -> str:
    return f"{round(value, 2):g}"


def _look(shape: Shape, colouring: Colouring) -> str:
    """Return the attributes that neighbouring shapes can share."""
    if isinstance(shape, Label):
        look = f'font-size="{_short(shape.size)}" fill="{colouring(shape.colour)}"'
        if shape.halo:
            rim = f'stroke="{colouring(shape.halo)}" stroke-width="{_short(shape.size / 5)}"'
            look += f' {rim} paint-order="stroke"'
        return look
    paint = shape.paint
    look = f'fill="{colouring(paint.fill) if paint.fill else "none"}"'
    if paint.stroke:
        look += f' stroke="{colouring(paint.stroke)}" stroke-width="{_short(paint.width)}"'
    if paint.dash != "solid":
        look += f' stroke-dasharray="{" ".join(map(_short, paint.dash_lengths))}"'
    if paint.opacity < 1:
        look += f' opacity="{_short(paint.opacity)}"'
    return look


def _element(shape: Shape) -> str:
    match shape:
        case Path(parts, _paint, closed):
            return f'<path d="{"".join(_outline(part) + "z" * closed for part in parts)}"/>'
        case Circle((x, y), radius):
            return f'<circle cx="{_short(x)}" cy="{_short(y)}" r="{_short(radius)}"/>'
    return _text(shape)


def _outline(points: list[Point]) -> str:
    """Write a line to a tenth of a point, with each corner relative to the one before, which is short."""
    tenths = [(round(10 * x), round(10 * y)) for x, y in points]
    moves = " ".join(f"{(x - x0) / 10:g} {(y - y0) / 10:g}" for (x0, y0), (x, y) in pairwise(tenths))
    return f"M{tenths[0][0] / 10:g} {tenths[0][1] / 10:g}l{moves.replace(' -', '-') or '0 0'}"


def _text(label: Label) -> str:
    (x, y), pieces, dropped = label.at, [], 0.0
    for span in label.spans:
        drop = _SCRIPT_DROPS[span.script] * label.size
        attributes = (
            ' font-weight="bold"' * span.bold
            + f' font-size="{_short(label.size * SCRIPT_SIZE)}"' * (span.script != "normal")
            + f' dy="{_short(drop - dropped)}"' * (drop != dropped)
        )
        text, dropped = escape(span.text, quote=False), drop
        pieces.append(f"<tspan{attributes}>{text}</tspan>" if attributes else text)
    place = f'x="{_short(x)}" y="{_short(y + _BASELINE * label.size)}"'
    if label.anchor != "start":
        place += f' text-anchor="{label.anchor}"'
    if label.degrees:
        place += f' transform="rotate({_short(label.degrees)} {_short(x)} {_short(y)})"'
    return f"<text {place}>{''.join(pieces)}</text>"
