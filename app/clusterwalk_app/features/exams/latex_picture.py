"""A still picture in LaTeX. Its shapes are PDF's own drawing commands, so it needs no drawing package."""

import unicodedata

from clusterwalk_app.frames.still.picture import Circle, Label, Paint, Path, Picture, Span
from clusterwalk_app.text.direction import without_isolates
from clusterwalk_app.text.latex import latex_text

_SCALE = 0.62
MACROS = rf"""\setlength{{\unitlength}}{{{_SCALE}bp}}
% Draws with PDF's commands, under pdflatex, lualatex or xelatex.
\ifdefined\pdfliteral\newcommand{{\pdfdraw}}[1]{{\pdfliteral{{q #1 Q}}}}
\else\ifdefined\pdfextension\newcommand{{\pdfdraw}}[1]{{\pdfextension literal{{q #1 Q}}}}
\else\newcommand{{\pdfdraw}}[1]{{\special{{pdf:content #1}}}}\fi\fi"""
_ANCHORS = {"start": "[l]", "middle": "", "end": "[r]"}
_SCRIPTS = {"normal": "", "sub": r"\textsubscript", "sup": r"\textsuperscript"}
_HANDLE = 0.5523  # Four Bézier curves make a circle, if their handles are this share of its radius.


def latex_picture(picture: Picture) -> str:
    """Return a `picture` environment. Its text is set by LaTeX, in black, over all the shapes."""
    drawn = [_drawn(shape) for shape in picture.shapes if not isinstance(shape, Label)]
    downwards = f"{_SCALE} 0 0 -{_SCALE} 0 0 cm 1 J 1 j"
    lines = [
        rf"\begin{{picture}}({picture.width:.1f},{picture.height:.1f})",
        rf"\put(0,{picture.height:.1f}){{\pdfdraw{{" + "\n".join([downwards, *drawn]) + "}}",
        *(_written(shape, picture.height) for shape in picture.shapes if isinstance(shape, Label)),
        r"\end{picture}",
    ]
    return "%\n".join(lines)


def _numbers(*values: float) -> str:
    return " ".join(f"{value:.2f}".rstrip("0").removesuffix(".") for value in values)


def _colour(colour: str, paint: Paint) -> str:
    """Write a colour as it looks on white paper, since these commands have no transparency."""
    return _numbers(*(1 - paint.opacity * (1 - channel / 255) for channel in bytes.fromhex(colour[1:])))


def _outline(shape: Path | Circle) -> str:
    if isinstance(shape, Path):
        return "\n".join(
            " ".join(f"{_numbers(*point)} {'l' if place else 'm'}" for place, point in enumerate(part))
            + " h" * shape.closed
            for part in shape.parts
        )
    (x, y), radius = shape.centre, shape.radius
    commands = [f"{_numbers(x + radius, y)} m"]
    for turn in (1, 1j, -1, -1j):
        controls = [complex(x, y) + radius * turn * at for at in (1 + _HANDLE * 1j, _HANDLE + 1j, 1j)]
        commands.append(f"{_numbers(*(part for at in controls for part in (at.real, at.imag)))} c")
    return " ".join(commands)


def _drawn(shape: Path | Circle) -> str:
    paint, commands = shape.paint, []
    if paint.fill:
        commands.append(f"{_colour(paint.fill, paint)} rg")
    if paint.stroke:
        dashes = _numbers(*paint.dash_lengths)
        commands.append(f"{_colour(paint.stroke, paint)} RG {_numbers(paint.width)} w [{dashes}] 0 d")
    painting = "S" if not paint.fill else "B" if paint.stroke else "f"
    return " ".join([*commands, _outline(shape), painting])


def _span(span: Span) -> str:
    text = latex_text(unicodedata.normalize("NFC", without_isolates(span.text)))
    return _SCRIPTS[span.script] + "{" + r"\bfseries " * span.bold + text + "}"


def _written(label: Label, height: float) -> str:
    size, (x, y) = round(label.size * _SCALE), label.at
    text = "".join(map(_span, label.spans))
    box = rf"\makebox(0,0){_ANCHORS[label.anchor]}{{\fontsize{{{size}}}{{{size}}}\selectfont{text}}}"
    if label.degrees:
        box = rf"\rotatebox{{{-label.degrees:g}}}{{{box}}}"
    return rf"\put({x:.1f},{height - y:.1f}){{{box}}}"
