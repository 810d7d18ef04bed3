"""A sample's medoids on the whole data set. However large that is, only the rows on show are measured."""

import numpy as np

from clusterwalk_app.frames.frame import Panel, panel
from clusterwalk_app.frames.pam.board import Board, by_label, draw_medoids
from clusterwalk_app.frames.picture import MOST_DRAWN
from clusterwalk_app.frames.plot import Plot


def everyone_plot(board: Board) -> Plot:
    if board.stage.n <= MOST_DRAWN:
        return board.plot()
    plot, medoids = Plot(board.stage), board.assignment.medoids
    slots = np.array(by_label(board.slots))[board.assignment.of(plot.drawn).labels]
    plot.clusters(np.where(np.isin(plot.drawn, medoids), -2, slots))
    draw_medoids(plot, board.slots)
    return plot


def everyone_table(board: Board) -> Panel:
    stage, assignment = board.stage, board.assignment
    if stage.n <= MOST_DRAWN:
        return board.distance_table()
    page = stage.page(stage.n)
    rows = range(stage.n)[page.rows]
    labels, distances, _ = assignment.of(rows)
    lines = zip(rows, assignment.medoids[labels].tolist(), distances.tolist(), strict=True)
    return panel("distances", "clara/distances.html", board=board, stage=stage, lines=lines, page=page)
