"""A still picture: plain shapes, measured in points from its top left corner.

Colours are written as `#rrggbb`, since a slide or a quiz has none of our stylesheets.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Point = tuple[float, float]
Dash = Literal["solid", "dash", "dot", "dashdot"]
Anchor = Literal["start", "middle", "end"]
# The lengths of the dashes, in widths of their line.
_DASHES: dict[Dash, list[float]] = {"solid": [], "dot": [0.1], "dash": [3], "dashdot": [3, 0.1]}


@dataclass(frozen=True)
class Paint:
    fill: str | None = None
    stroke: str | None = None
    width: float = 1.0
    dash: Dash = "solid"
    opacity: float = 1.0

    @property
    def dash_lengths(self) -> list[float]:
        """The lengths of the dashes and of the gaps in turn. The round ends add to each dash."""
        unit = max(self.width, 2)
        dashes = _DASHES[self.dash]
        return [length for dash in dashes for length in (dash * unit, self.width + unit * min(1 + dash, 2))]


@dataclass(frozen=True)
class Path:
    """Lines or polygons that share one paint. Their ends and corners are round."""

    parts: list[list[Point]]
    paint: Paint
    closed: bool = False


@dataclass(frozen=True)
class Circle:
    centre: Point
    radius: float
    paint: Paint


class Span(NamedTuple):
    """A piece of plain text, which is never markup."""

    text: str
    script: Literal["normal", "sub", "sup"] = "normal"
    bold: bool = False


@dataclass(frozen=True)
class Label:
    """One line of text, whose middle is level with `at`."""

    at: Point
    spans: list[Span]
    size: float
    colour: str
    anchor: Anchor = "middle"
    degrees: float = 0.0  # turned clockwise about `at`
    halo: str | None = None  # The colour of a rim that sets the letters off from lines behind them.


Shape = Path | Circle | Label


@dataclass(frozen=True)
class Picture:
    """The shapes are drawn in order, and all of them lie within the picture."""

    width: float
    height: float
    shapes: list[Shape]
