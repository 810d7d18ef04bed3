"""A frame: the content of one beat, as a presenter describes it and as the player receives it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

import numpy as np
import pydantic_core
from markupsafe import Markup

from clusterwalk_app.frames.charts import Figure
from clusterwalk_app.frames.plot import Plot
from clusterwalk_app.text.markup import render


def _as_plain(value: object) -> object:
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else str(value)


def to_json(content: object) -> bytes:
    return pydantic_core.to_json(content, inf_nan_mode="null", fallback=_as_plain)


@dataclass(frozen=True)
class Panel:
    """One box beside the plot. Links and lessons name it by its `id`."""

    id: str
    html: Markup
    figure: Figure | None = None  # It is drawn in the panel's [data-figure] element.


def panel(id: str, template: str, /, figure: Figure | None = None, **values: Any) -> Panel:
    """Render a panel from a template that extends panels/panel.html."""
    return Panel(id, render(template, **values), figure)


@dataclass(frozen=True)
class Readout:
    """A label and a value under the picture. With `show`, it is a button that opens that panel."""

    label: str
    value: str = ""
    show: str = ""
    hint: str = ""  # The button's tooltip.


@dataclass(frozen=True)
class Line:
    """A line of pseudocode that opens to its rules, each under a label such as “3.2.1”."""

    text: str
    rules: Mapping[str, str]


Pseudocode = Sequence[str | Line]


@dataclass(frozen=True)
class Details:
    """The link from an Overview frame to the beat at which its details begin."""

    text: str
    step: int
    beat: int = 0
    hint: str = ""  # A quiet sentence under the link.


@dataclass(frozen=True)
class Frame:
    """The content of one beat.

    The plot and the panels are functions, so that a caller who wants only the words does not pay for them.
    Whatever a frame shows or leaves out is decided by the `FrameContext` that it was made with.
    """

    heading: str
    narration: Markup
    plot: Callable[[], Plot]
    panels: Callable[[], list[Panel]] = list
    _: KW_ONLY
    line: int | None = None  # The line of the pseudocode that is lit, counted from 1.
    rule: str = ""  # The label of the rule that is lit within that line.
    focus: str = ""  # The id of the panel that the sentence speaks of. It gets the room.
    details: Details | None = None
    charted_step: int | None = None  # An earlier step to light in Overview's chart, such as the best sample.
    readouts: Sequence[Readout] = ()

    def with_panels_first(self, more: Callable[[], list[Panel]]) -> "Frame":
        """Return this frame with more panels above its own."""
        return replace(self, panels=lambda: [*more(), *self.panels()])

    def rendered(self, pseudocode: Pseudocode = ()) -> dict[str, Any]:
        """Return the frame as the player receives it. Any pseudocode becomes the last panel."""
        plot, panels = self.plot(), self.panels()
        figure, credit = plot.figure(), plot.context.objects.dataset.credit
        if pseudocode:
            lit = {"lit": self.line, "lit_rule": self.rule}
            panels = [*panels, panel("pseudocode", "panels/pseudocode.html", None, lines=pseudocode, **lit)]
        return {
            "heading": self.heading,
            "narration": str(self.narration),
            "line": self.line,
            "focus": self.focus,
            "figure": figure,
            "legend": str(render("player/legend.html", traces=[t for t in plot.traces if t["showlegend"]])),
            "note": f"{plot.caption()} {credit or ''}".strip(),
            "is_map": plot.context.viewport.is_map and "whole" in figure["layout"].get("meta", {}),
            "panels": [{"id": p.id, "html": str(p.html), "figure": p.figure} for p in panels],
            "readouts": str(render("player/readouts.html", readouts=self.readouts, view=plot.context.view)),
        }
