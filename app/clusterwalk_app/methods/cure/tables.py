"""Q and T as tables, with what left, entered and changed marked.

Where there is room, T is a column beside Q. Its own panel has the same lines, for phones and for lessons.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from markupsafe import Markup

from clusterwalk.arrays import Rows
from clusterwalk.hierarchy.replay import Change
from clusterwalk_app.frames.context import Page
from clusterwalk_app.frames.frame import Panel, panel
from clusterwalk_app.frames.plot import MOST_ANNOTATED
from clusterwalk_app.methods.cure.cluster_view import ClusterPair, ClusterView
from clusterwalk_app.text import number
from clusterwalk_app.text.numbers import reusable

_ROWS_IN_PAGE = 10
_MOST_REPRESENTATIVES_OPENED = 100


@dataclass(frozen=True)
class Highlights:
    """The clusters that a table highlights.

    `changes` replace rows of Q. The clusters that they name are those of `after`, and so is `waiting`.
    """

    current: Sequence[int] = ()
    left: Sequence[int] = ()
    entered: Sequence[int] = ()
    changes: Mapping[int, Change] = field(default_factory=dict)
    after: ClusterView | None = None
    waiting: int | None = None  # The new cluster w, while its row is known but is not yet in Q.
    merging: Sequence[int] = ()  # The clusters u and v, whose rows a quiz does not have to hide.

    def css_classes(self, cluster: int) -> str:
        kinds = {"left": self.left, "entered": self.entered, "current": self.current}
        return " ".join(kind for kind, clusters in kinds.items() if cluster in clusters)

    @property
    def focus(self) -> int | None:
        return next(iter([*self.current, *self.entered, *self.left]), None)


NO_HIGHLIGHTS = Highlights()


@dataclass(frozen=True)
class QueueCells:
    """A row of Q. If a rule has just changed it, it may also show what it held before."""

    closest: str
    distance: str
    rule: str = ""
    old_closest: str = ""
    old_distance: str = ""


@dataclass(frozen=True)
class TableLine:
    """One cluster's line in Q and T."""

    cluster_view: ClusterView
    cluster: int
    cells: QueueCells
    is_waiting: bool = False

    @property
    def count(self) -> int:
        return len(self.cluster_view.state.picked(self.cluster))

    @property
    def _is_opened(self) -> bool:
        return self.cluster_view.context.view.get("all_of") == str(self.cluster)

    @cached_property
    def representatives(self) -> list[Markup]:
        """The first few representatives, or all of them if the viewer has asked for that."""
        fit = 3 if self.cluster_view.context.n <= MOST_ANNOTATED else 1
        most = _MOST_REPRESENTATIVES_OPENED if self._is_opened else fit
        return self.cluster_view.explainable_representatives(self.cluster, most)

    @property
    def left_out(self) -> int:
        return self.count - len(self.representatives)

    @property
    def is_too_long_beside_q(self) -> bool:
        """Whether there is room only to count the representatives. Larger sets have longer numbers."""
        return self.count > 1 and self.cluster_view.context.n > MOST_ANNOTATED and not self._is_opened


@dataclass(frozen=True, eq=False)
class Tables:
    """Q and T at one beat. Both list the same page of clusters, in the order of Q."""

    cluster_view: ClusterView
    in_queue: Highlights
    in_tree: Highlights

    def queue_panel(self, *, with_tree: bool, can_zoom: bool) -> Panel:
        return panel("queue", "cure/queue.html", tables=self, with_tree=with_tree, can_zoom=can_zoom)

    def tree_panel(self) -> Panel:
        return panel("tree", "cure/table.html", tables=self)

    @cached_property
    def _order(self) -> Rows:
        """The places in Q of the rows to list, sorted by the distances that they hold by now."""
        state, highlights = self.cluster_view.state, self.in_queue
        if self.cluster_view.context.hides_next_move:
            return np.lexsort((state.order, ~np.isin(state.order, highlights.merging)))
        if not highlights.changes or highlights.after is None:
            return np.arange(len(state.order))
        distances = state.distances.copy()
        for at in np.flatnonzero(np.isin(state.order, list(highlights.changes))).tolist():
            distances[at] = highlights.changes[state.order[at]].after.distance
        # Sort in single precision, so that tied distances fall back on the ids.
        keys = (distances / (distances.max() or 1)).astype(np.float32)
        return np.lexsort((state.order, keys, ~np.isin(state.order, highlights.left)))

    @cached_property
    def page(self) -> Page:
        holding = int((self.cluster_view.state.order[self._order] == self.in_queue.focus).argmax())
        return self.cluster_view.context.page(len(self._order), "q_page", _ROWS_IN_PAGE, holding)

    @cached_property
    def lines(self) -> list[TableLine]:
        view, after, w = self.cluster_view, self.in_queue.after, self.in_queue.waiting
        clusters = view.state.order[self._order[self.page.rows]].tolist()
        lines = [TableLine(view, cluster, self._cells(cluster)) for cluster in clusters]
        if after and w is not None:
            cells = _HIDDEN if view.context.hides_next_move else _present_cells(after, w)
            lines.append(TableLine(after, w, cells, is_waiting=True))
        return lines

    def _cells(self, cluster: int) -> QueueCells:
        view, highlights = self.cluster_view, self.in_queue
        if view.context.hides_next_move and cluster not in highlights.merging:
            return _HIDDEN
        change = highlights.changes.get(cluster)
        if change is None or change.before.closest is None:
            return _present_cells(view, cluster)
        cells = replace(_present_cells(highlights.after or view, cluster), rule=change.rule)
        if highlights.after is None:
            return cells
        return replace(
            cells,
            closest="w" if change.after.closest == highlights.waiting else cells.closest,
            old_closest=view.name(change.before.closest),
            old_distance=number(change.before.distance),
        )


_HIDDEN = QueueCells("?", "?")


@reusable
def _present_cells(view: ClusterView, cluster: int) -> QueueCells:
    at = (view.state.order == cluster).argmax()
    closest = int(view.state.closest[at])
    if closest < 0:
        return QueueCells("–", "–")
    pair = ClusterPair(view, cluster, view, closest, in_passing=True)
    return QueueCells(view.name(closest), pair.explainable(float(view.state.distances[at])))
