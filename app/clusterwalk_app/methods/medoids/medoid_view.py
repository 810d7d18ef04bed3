"""How a set of medoids and their clusters is shown: the plot, and the lecture's table of distances."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from markupsafe import Markup

from clusterwalk.arrays import Floats, Rows
from clusterwalk.assignment import Assignment
from clusterwalk.partitioning.steps import Swap
from clusterwalk_app.frames import arithmetic
from clusterwalk_app.frames.context import FrameContext
from clusterwalk_app.frames.frame import Panel, panel
from clusterwalk_app.frames.palette import (
    FAINT,
    INK,
    LOOKS,
    MEDOID_SHAPE,
    MUTED,
    cluster_colour,
    cluster_mark,
)
from clusterwalk_app.frames.plot import MOST_NAMED, Plot
from clusterwalk_app.text import _, ngettext, number
from clusterwalk_app.text.numbers import reusable

MOST_SPOKES = 300  # Up to this many objects, a line joins each to its medoid or centre.
_MOST_COLUMNS = 6


def slots_after(medoids: Iterable[int], swaps: Iterable[Swap] = ()) -> dict[int, int]:
    """Return each medoid's palette slot after these swaps. A new medoid takes the slot of the old one."""
    slots = {int(medoid): slot for slot, medoid in enumerate(medoids)}
    for swap in swaps:
        slots[int(swap.entering)] = slots.pop(int(swap.leaving))
    return slots


def by_label(slots: Mapping[int, int]) -> list[int]:
    """List the medoids' palette slots in the order of their clusters' labels."""
    return [slots[medoid] for medoid in sorted(slots)]


def draw_medoids(plot: Plot, slots: Mapping[int, int], came_from: Mapping[int, int] | None = None) -> None:
    """Draw the medoids as stars. `came_from` names the rows from which new medoids slide in."""
    for look in sorted({slot % LOOKS for slot in slots.values()}):
        rows = [medoid for medoid, slot in slots.items() if slot % LOOKS == look]
        origins = plot.context.xy[[came_from.get(row, row) for row in rows]] if came_from else None
        name = _("medoid") if look == 0 else ""
        stars = plot.points(
            rows, cluster_colour(look), MEDOID_SHAPE, 24, name=name, moved_from=origins, key=f"medoid {look}"
        )
        if plot.context.n > MOST_NAMED:
            stars["marker"]["line"] = {"color": INK, "width": 1.5}
    if len(slots) <= 2 * _MOST_COLUMNS and plot.context.depth != "overview":
        plot.annotate(dict.fromkeys(slots, ""))


def draw_ghosts(plot: Plot, before: Floats, after: Floats, shape: str, name: str) -> None:
    """Draw medoids or centres faintly where they were, each with a dashed line to where it is now."""
    moved = (before != after).any(axis=1)
    if moved.any():
        plot.paths(zip(before[moved], after[moved], strict=True), INK, 2, dash="dash")
        plot.markers(before[moved], MUTED, shape, 22, name=name, opacity=0.45)


@dataclass(frozen=True, eq=False)
class MedoidView:
    """Draws and tabulates one assignment of the objects to medoids."""

    context: FrameContext
    assignment: Assignment
    slots: Mapping[int, int]  # The palette slot of each medoid.

    @property
    def others(self) -> Rows:
        """The objects that are not medoids."""
        return np.delete(np.arange(self.context.n), self.assignment.medoids)

    @reusable
    def medoid(self, row: int) -> Markup:
        """Return a medoid's name, with its cluster's marker in front."""
        return cluster_mark(self.slots[int(row)]) + self.context.name(row)

    @reusable
    def distance(self, a: int, b: int, value: float) -> Markup:
        return arithmetic.distance(self.context, self.assignment.space, a, b, value)

    def after(self, leaving: int, entering: int) -> "MedoidView":
        """Return the view of the medoids that this swap would give."""
        assignment = self.assignment.swapped(leaving, entering)
        slots = {entering if row == leaving else row: slot for row, slot in self.slots.items()}
        return MedoidView(self.context, assignment, slots)

    def draw_objects(self, plot: Plot, came_from: Mapping[int, int] | None = None) -> None:
        """Draw the territories, the objects and the medoids. Only the objects on the plot are measured."""
        assignment, rows, slots = self.assignment, plot.visible_rows, by_label(self.slots)
        labels = assignment.labels if len(rows) == self.context.n else assignment.of(rows).labels
        plot.territories(self.context.xy[assignment.medoids], slots, assignment.space)
        plot.clusters(np.where(np.isin(rows, assignment.medoids), -2, np.array(slots)[labels]))
        draw_medoids(plot, self.slots, came_from)

    def plot(self, notes: Mapping[int, str] | None = None, swap: Swap | None = None) -> Plot:
        """Plot the clusters. `swap` is the one that has just been made, which leaves a ghost behind."""
        plot, xy = Plot(self.context), self.context.xy
        if self.context.n <= MOST_SPOKES:
            width = 2 if self.context.n <= MOST_NAMED else 1
            plot.connect(xy, xy[self.assignment.nearest], FAINT, width, name=_("to its nearest medoid"))
        if swap:
            draw_ghosts(plot, xy[[swap.leaving]], xy[[swap.entering]], MEDOID_SHAPE, _("old medoid"))
        self.draw_objects(plot, {int(swap.entering): int(swap.leaving)} if swap else None)
        plot.annotate(notes or {})
        return plot

    def unassigned_plot(self, picked: Rows | None = None) -> Plot:
        """Plot the objects before they join any medoid, with the medoids that are `picked` so far."""
        plot, picked = Plot(self.context), self.assignment.medoids if picked is None else picked
        plot.clusters(np.where(np.isin(plot.visible_rows, picked), -2, -1))
        draw_medoids(plot, {int(row): self.slots[int(row)] for row in picked})
        return plot

    @reusable
    def cost_sum(self) -> Markup:
        """Write the cost as (3+4+4)+(3+1+1+2+2), or with one subtotal for each cluster in a large set."""
        assignment, others = self.assignment, self.others
        labels, distances, parts = assignment.labels[others], assignment.distances, []
        for label, medoid in enumerate(assignment.medoids.tolist()):
            members = others[labels == label]
            if self.context.n > MOST_NAMED:
                explained = ngettext(
                    "The {n} distance to {medoid} in its cluster",
                    "The sum of the {n} distances to {medoid} in its cluster",
                    len(members),
                    medoid=self.context.name(medoid),
                )
                total = distances[members].sum()
                explained = f"{explained} {arithmetic.equals(total)}"
                parts.append(
                    arithmetic.explainable(number(total), explained, self.context.hover_points(medoid))
                )
            elif len(members):
                terms = Markup("+").join(self.distance(row, medoid, distances[row]) for row in members)
                parts.append(Markup("({})").format(terms))
        return Markup("+").join(parts) or Markup("0")

    def distance_table(self, focus: int | None = None) -> Panel:
        return panel("distances", "medoids/distances.html", None, **self.distance_rows(focus))

    def distance_rows(self, focus: int | None = None) -> dict[str, Any]:
        """Return the values for distance_rows.html: each object's distance to each medoid.

        If there are many medoids, an object has only its nearest two.
        """
        assignment, others = self.assignment, self.others
        medoids, nearest = assignment.medoids, assignment.nearest
        page = self.context.page(len(others), holding=int(np.searchsorted(others, focus or 0)))
        rows = others[page.rows]
        lines = []
        for row, distances in zip(rows.tolist(), assignment.space.between(rows, medoids), strict=True):
            columns = np.arange(len(medoids))
            if len(medoids) > _MOST_COLUMNS:
                columns = np.lexsort((distances, medoids != nearest[row]))[:2]
            lines.append((row, nearest[row], [(medoids[column], distances[column]) for column in columns]))
        return {
            "medoid_view": self,
            "context": self.context,
            "lines": lines,
            "every_medoid": len(medoids) <= _MOST_COLUMNS,
            "focus": focus,
            "page": page,
        }
