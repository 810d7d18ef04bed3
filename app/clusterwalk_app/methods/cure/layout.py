"""The layout that CURE's frames share: Q, T, the dendrogram and the readouts."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from markupsafe import Markup

from clusterwalk_app.frames.frame import Frame, Panel, Readout
from clusterwalk_app.frames.plot import MOST_NAMED, Plot
from clusterwalk_app.methods.cure.cluster_view import ClusterView
from clusterwalk_app.methods.cure.five_distances import FiveDistances
from clusterwalk_app.methods.cure.kd_tree import KdTreeView
from clusterwalk_app.methods.cure.tables import NO_HIGHLIGHTS, Highlights, Tables
from clusterwalk_app.methods.merging.dendrogram import dendrogram_panel
from clusterwalk_app.text import _, number
from clusterwalk_app.text.numbers import reusable


def cure_frame(
    heading: str,
    narration: Markup,
    line: int | None,
    cluster_view: ClusterView,
    draw: Callable[[], Plot],
    in_queue: Highlights = NO_HIGHLIGHTS,
    in_tree: Highlights = NO_HIGHLIGHTS,
    detail: Callable[[], Panel] | None = None,
    after: ClusterView | None = None,
    *,
    focus: str = "",
    rule: str = "",
) -> Frame:
    """Make a frame with Q, T, and whatever else the viewer has opened.

    `cluster_view` has the clusters that Q and T list. In the middle of a merge, `after` has the clusters that
    the merge makes. `detail` is the beat's own panel; without one, the dendrogram takes its place. Unless
    `focus` names another panel, the sentence speaks of `detail` if there is one, and otherwise of Q.
    """
    latest, context = after or cluster_view, cluster_view.context
    opened = context.view.get("show")
    # Compare the clusters that Q lists, so that the pair stays the same while u and v are being merged.
    can_compare = len(cluster_view.state.order) > 1 and not context.hides_next_move
    comparison = FiveDistances(cluster_view) if opened == "distances" and can_compare else None
    is_kd = context.view.get("tree") == "kd" and cluster_view.uses_tree
    kd_tree = KdTreeView(cluster_view, in_tree) if is_kd else None
    wants_dendrogram = opened == "dendrogram"
    in_tables = replace(cluster_view, coloured_as=after) if after else cluster_view

    def draw_with_tree() -> Plot:
        plot = comparison.plot() if comparison else draw()
        if kd_tree:
            kd_tree.draw(plot)
        return plot

    def panels() -> list[Panel]:
        tables = Tables(in_tables, in_queue, in_tree)
        can_zoom = context.n > MOST_NAMED and line is not None
        shown = [tables.queue_panel(with_tree=not kd_tree, can_zoom=can_zoom)]
        if comparison:
            return [*shown, comparison.panel()]
        shown.append(kd_tree.panel() if kd_tree else tables.tree_panel())
        if detail:
            shown.append(detail())
        has_room = not (detail or kd_tree) and context.depth == "detail"
        if wants_dendrogram or (has_room and any(step.kind == "merged" for step in latest.steps)):
            shown.append(_dendrogram(latest, can_close=wants_dendrogram))
        return shown

    readouts = [Readout(_("dendrogram"), show="dendrogram", hint=_("Draws the merges so far as a tree."))]
    if can_compare:
        hint = _("Compares five ways to measure the distance between two clusters.")
        readouts.append(Readout(_("five distances"), show="distances", hint=hint))
    readouts.append(Readout(_("clusters"), number(len(latest.state.order))))
    if comparison or wants_dendrogram:
        focus = "distances" if comparison else "dendrogram"
    focus = focus or ("detail" if detail else "queue")
    return Frame(
        heading, narration, draw_with_tree, panels, line=line, rule=rule, focus=focus, readouts=readouts
    )


@reusable
def _dendrogram(cluster_view: ClusterView, *, can_close: bool) -> Panel:
    state, steps, context = cluster_view.state, cluster_view.steps, cluster_view.context
    # A small run is cheap to finish. Its leaves then never change places, but they foretell its merges.
    foretells = context.n <= MOST_NAMED and not context.hides_next_move
    known = cluster_view.run.reach().steps if foretells else steps
    return dendrogram_panel(
        context,
        {index: step for index, step in enumerate(known) if step.kind == "merged"},
        len(steps) - 1,
        state.order[np.lexsort((state.order, -state.sizes))].tolist(),
        cluster_view.slot,
        can_close=can_close,
    )
