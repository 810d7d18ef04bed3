"""Swaps of the student's own choice, which fork a run. One way to make them is to drag a medoid."""

import numpy as np

from clusterwalk.partitioning.steps import PamStep
from clusterwalk_app.frames.context import FrameContext
from clusterwalk_app.frames.moves import Moves, tinted_moves
from clusterwalk_app.frames.palette import MEDOID_SHAPE
from clusterwalk_app.frames.plot import Plot
from clusterwalk_app.runs.name_lists import joined
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import _
from clusterwalk_app.text.queries import query

# How far each kind of step is from the step that has the table of swap costs for its medoids.
_STEPS_TO_THE_TABLE = {"started": 1, "swaps_evaluated": 0, "swapped": 1, "finished": -1}


def fork_query(run: Run[PamStep], iteration: int, leaving: int, entering: int) -> str:
    """Return the changes to the link that make this swap in that iteration, and show it being made."""
    earlier = {i: swap for i, swap in run.options.get("swaps", {}).items() if i < iteration}
    swaps = sorted((earlier | {iteration: (leaving, entering)}).items())
    entries = ",".join(joined([str(i), *run.objects.names(swap)], ":") for i, swap in swaps)
    return query(swaps=entries, step=2 * iteration)  # After the start, each iteration has two steps.


def with_draggable_medoids(plot: Plot, step: PamStep, index: int) -> Plot:
    """Let the stars on the plot be dragged, if they are all of this step's medoids and a swap is possible."""
    context = plot.context
    stars = [
        t for t in plot.traces if "customdata" in t and t.get("marker", {}).get("symbol") == MEDOID_SHAPE
    ]
    rows = sorted(row for trace in stars for row in trace["customdata"])
    if rows == step.medoids.tolist() and len(rows) < context.n and not context.hides_next_move:
        for trace in stars:
            labels = [_("Move the medoid {name}", name=name) for name in context.names(trace["customdata"])]
            trace["meta"]["drag"] = {"step": index + _STEPS_TO_THE_TABLE[step.kind], "labels": labels}
    return plot


def medoid_moves(run: Run[PamStep], index: int, medoid: int, context: FrameContext) -> Moves | None:
    """Return the TC of swapping a medoid for each object on the plot, from the table at that step."""
    step = run.steps[index]
    if step.kind != "swaps_evaluated" or medoid not in step.medoids:
        return None
    rows = np.setdiff1d(context.viewport.visible_rows, step.medoids)
    costs = step.swap_costs[step.medoids.searchsorted(medoid), rows]
    return tinted_moves(
        context, rows, costs, context.notation.total, lambda row: fork_query(run, step.iteration, medoid, row)
    )
