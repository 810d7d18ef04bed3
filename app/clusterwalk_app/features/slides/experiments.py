"""Still versions of the lessons' figures that a student experiments with."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from clusterwalk_app.features.slides.content import Cell, Chart, Exhibit, Paragraph, Table, Topic
from clusterwalk_app.frames.charts import Trace, axis, chart
from clusterwalk_app.frames.palette import ACCENT, FAINT, INK, MUTED, SURFACE, cluster_colour
from clusterwalk_app.frames.viewport import plot_text
from clusterwalk_app.text import _, number


def _markers(
    positions: Sequence[Sequence[float]], colour: str, symbol: str, size: float, name: str = ""
) -> Trace:
    xs, ys = zip(*positions, strict=True)
    marker = {"color": colour, "symbol": symbol, "size": size, "line": {"color": SURFACE, "width": 1}}
    where = {"type": "scatter", "mode": "markers", "x": list(xs), "y": list(ys)}
    return where | {"marker": marker, "name": plot_text(name), "showlegend": bool(name)}


def _picture(traces: list[Trace], description: str) -> Chart:
    return Chart(chart(traces, xaxis=axis(), yaxis=axis(scaleanchor="x")), description)


def dragged(drag: Mapping[str, Any], *, with_outcome: bool) -> Topic:
    """Show the point that can be dragged at its start, and the means and medoids that it leads to there."""
    column, row = (
        int(np.abs(np.subtract(drag[key], at)).argmin())
        for key, at in zip(("xs", "ys"), drag["start"], strict=True)
    )
    outcome = drag["outcomes"][row * len(drag["xs"]) + column]["centres"] if with_outcome else []
    looks = {
        "mean": (cluster_colour(1), "cross", 18, _("mean")),
        "medoid": (cluster_colour(0), "star", 24, _("medoid")),
    }
    traces = [
        *([_markers(drag["others"], MUTED, "circle", 11)] if drag["others"] else []),
        _markers([drag["start"]], ACCENT, "circle", 13, drag["name"]),
        *(_markers(centres["positions"], *looks[centres["kind"]]) for centres in outcome),
    ]
    sentence = [Paragraph.of(centres["sentence"]) for centres in outcome]
    return Topic(Paragraph(()), sentence=sentence, picture=_picture(traces, _("A point that can be moved")))


def sampled(samples: Mapping[str, Any]) -> Topic:
    """Show the tally once all the samples are drawn, and the medoids that those of the first size gave."""
    headings = (
        _("points in a sample"),
        _("samples drawn"),
        _("different medoids"),
        _("mean distance on all points"),
    )
    rows = [
        [Cell(Paragraph.of(text, MUTED, bold=True)._replace(align="right"), wraps=True) for text in headings]
    ]
    for size, draws in zip(samples["sizes"], samples["draws"], strict=True):
        rows.append(
            [
                Cell(Paragraph.of(text)._replace(align="right"))
                for text in (number(size), *draws[-1]["totals"])
            ]
        )
    medoids = [
        samples["points"][row]
        for row in sorted({row for draw in samples["draws"][0] for row in draw["medoids"]})
    ]
    name = _("medoids from samples of {size}", size=samples["sizes"][0])
    traces = [_markers(samples["points"], FAINT, "circle", 6), _markers(medoids, INK, "star", 12, name)]
    tally = Exhibit(None, [Table(rows, 1)], is_needed=True)
    return Topic(Paragraph(()), picture=_picture(traces, _("Many samples")), exhibits=[tally])
