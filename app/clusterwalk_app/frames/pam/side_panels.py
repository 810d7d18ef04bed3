"""The panels that are a click away: the distance matrix, and the cost so far."""

from collections.abc import Sequence

import numpy as np

from clusterwalk_app.frames.charts import axis, chart
from clusterwalk_app.frames.frame import Panel, Readout, panel
from clusterwalk_app.frames.palette import cluster_colour
from clusterwalk_app.frames.pam.board import Board
from clusterwalk_app.text import _, number

PASSING_OPTIONS = ("matrix_rows", "matrix_columns")
_MATRIX_PAGE = 12


def readouts(cost: float) -> list[Readout]:
    return [Readout(_("distances"), show="matrix"), Readout(_("cost"), number(cost), show="cost")]


def matrix_panel(board: Board) -> Panel:
    stage = board.stage
    pages = [stage.page(stage.n, option, _MATRIX_PAGE) for option in PASSING_OPTIONS]
    rows, columns = (np.arange(stage.n)[page.rows] for page in pages)
    distances = board.assignment.space.between(rows, columns)
    context = {"rows": rows.tolist(), "columns": columns.tolist(), "distances": distances.tolist()}
    return panel("matrix", "pam/matrix.html", board=board, stage=stage, pages=pages, **context)


def cost_panel(board: Board, history: Sequence[tuple[str, float]]) -> Panel:
    """`history` has what happened, and the cost after it, from the start on."""
    line = {
        "type": "scatter",
        "mode": "lines+markers",
        "y": [float(cost) for _what, cost in history],
        "line": {"color": cluster_colour(0), "width": 3},
        "marker": {"size": 9},
        "hoverinfo": "y",
    }
    swaps = axis(_("swaps made"), dtick=1 + len(history) // 10, fixedrange=True)
    figure = chart([line], xaxis=swaps, yaxis=axis(fixedrange=True))
    return panel("cost", "pam/cost.html", figure, board=board, history=history)
