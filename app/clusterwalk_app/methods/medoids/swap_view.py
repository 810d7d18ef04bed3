"""How one swap is shown: its sentence, its moves on the plot, and its cost object by object."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from markupsafe import Markup

from clusterwalk.assignment import SwapPreview
from clusterwalk_app.frames.frame import Panel, panel
from clusterwalk_app.frames.palette import GAIN, INK, LOSS, MUTED
from clusterwalk_app.frames.plot import MOST_ANNOTATED, MOST_NAMED, Plot
from clusterwalk_app.methods.medoids.medoid_view import MOST_SPOKES, MedoidView
from clusterwalk_app.text import _, ngettext, signed
from clusterwalk_app.text.markup import rich, sentences

CASES = (1, 2, 3, 4)
_CASE_BADGES = dict(zip(CASES, "①②③④", strict=True))  # In a legend, a bare number reads as a count.
# sum=totals shows a swap's cost as new cost − old cost, and sum=distances with every distance after the swap.
LASTING_OPTIONS = ("sum",)
PASSING_OPTIONS = ("leaving", "entering", "case")


def case_meaning(case: int) -> str:
    """Say what happens to an object in one of the lecture's four cases."""
    return {
        1: _("moves to another medoid"),
        2: _("moves to the new medoid"),
        3: _("stays"),
        4: _("leaves its medoid for the new one"),
    }[case]


@dataclass(frozen=True, eq=False)
class SwapView:
    medoid_view: MedoidView
    leaving: int
    entering: int

    @cached_property
    def preview(self) -> SwapPreview:
        return self.medoid_view.assignment.preview(self.leaving, self.entering)

    def sentence(self) -> Markup:
        return sentences(self._who_moves(), self._what_it_costs())

    def _who_moves(self) -> Markup:
        context, changes = self.medoid_view.context, self.preview.changes
        names = {"leaving": context.mention([self.leaving]), "entering": context.mention([self.entering])}
        if not changes.any():
            return rich("If <b>{entering}</b> replaces <b>{leaving}</b>, no distance changes.", **names)
        nearer, farther = int((changes < 0).sum()), int((changes > 0).sum())
        return rich(
            "If <b>{entering}</b> replaces <b>{leaving}</b>, {nearer}, and {farther}.",
            nearer=ngettext("{n} point gets nearer to a medoid", "{n} points get nearer to a medoid", nearer)
            if nearer
            else _("no point gets nearer to a medoid"),
            farther=ngettext("{n} gets farther", "{n} get farther", farther)
            if farther
            else _("none gets farther"),
            **names,
        )

    def _what_it_costs(self) -> Markup:
        total = self.preview.total
        costs = {"before": self.medoid_view.assignment.cost, "after": self.preview.cost_after}
        if total < 0:
            change = _("The cost falls from {before} to {after}", **costs)
        elif total > 0:
            change = _("The cost rises from {before} to {after}", **costs)
        else:
            change = _("The cost stays at {before}", **costs)
        return rich(
            '{change}, so the <dfn data-term="swap-cost">swap cost</dfn> is <b>{TC} = {total}</b>.',
            change=change,
            TC=self.medoid_view.context.notation.total,
            total=signed(total),
        )

    def plot(self) -> Plot:
        context, changes = self.medoid_view.context, self.preview.changes
        plot = Plot(context)
        if context.depth == "detail":
            self._draw_cases(plot)
        else:
            self._draw_nearer_and_farther(plot)
        self.medoid_view.draw_objects(plot)
        plot.points(self.entering, INK, "circle-open", 28, name=_("enters"))
        plot.points(self.leaving, INK, "square-open", 30, name=_("leaves"))
        noted = np.flatnonzero(changes).tolist() if context.n <= MOST_ANNOTATED else []
        plot.annotate({self.entering: "", self.leaving: ""} | {row: signed(changes[row]) for row in noted})
        return plot

    def _draw_nearer_and_farther(self, plot: Plot) -> None:
        """Join each object whose distance changes to its medoid after the swap."""
        context, preview = self.medoid_view.context, self.preview
        changed = plot.visible_rows[preview.changes[plot.visible_rows] != 0]
        shown = changed[:: 1 + len(changed) // MOST_SPOKES]
        width = 2.5 if context.n <= MOST_ANNOTATED else 1
        for rows, colour, dash, name in (
            (shown[preview.changes[shown] < 0], GAIN, "solid", _("gets nearer")),
            (shown[preview.changes[shown] > 0], LOSS, "dot", _("gets farther")),
        ):
            plot.connect(
                context.xy[rows], context.xy[preview.destinations[rows]], colour, width, name=name, dash=dash
            )

    def _draw_cases(self, plot: Plot) -> None:
        """Join each object to its medoid after the swap, in the colour of its case."""
        context, preview = self.medoid_view.context, self.preview
        xy, small = context.xy, context.n <= MOST_ANNOTATED
        moving = plot.visible_rows[preview.cases[plot.visible_rows] != 3]
        shown = plot.visible_rows if context.n <= MOST_SPOKES else moving[:: 1 + len(moving) // MOST_SPOKES]
        lines = {}
        for case in (3, 1, 2, 4):
            rows = shown[preview.cases[shown] == case]
            width = (3.5 if small else 1.2) * (0.6 if case == 3 else 1)
            ends, name = xy[preview.destinations[rows]], f"{_CASE_BADGES[case]} {case_meaning(case)}"
            dash = "dash" if case == 1 and small else "solid"
            lines[case] = plot.connect(xy[rows], ends, f"var(--case-{case})", width, name=name, dash=dash)
            lines[case]["legendrank"] = case
        if small:
            now = xy[self.medoid_view.assignment.nearest[moving]]
            plot.connect(xy[moving], now, MUTED, 1.5, dash="dot", name=_("before"))

    def panel(self, fork: str = "") -> Panel:
        """Tabulate where the cost comes from. `fork` is the query of the run that makes this swap."""
        context, preview = self.medoid_view.context, self.preview
        reading = context.view.get("sum")
        shared = {"swap": self, "preview": preview, "fork": fork}
        if reading == "distances":
            after = self.medoid_view.after(self.leaving, self.entering).distance_rows()
            return panel("sum", "medoids/swap_distances.html", None, reading=reading, **shared, **after)
        by_totals = reading == "totals"
        rows, groups, chosen = np.arange(context.n), [], None
        if context.n > MOST_NAMED and not by_totals:
            members = {case: np.flatnonzero(preview.cases == case) for case in CASES}
            groups = [(case, len(members[case]), preview.changes[members[case]].sum()) for case in CASES]
            weightiest = max(groups, key=lambda group: (abs(group[2]), group[1]))[0]
            chosen = {str(case): case for case in CASES}.get(context.view.get("case", ""), weightiest)
            rows = members[chosen][np.argsort(-np.abs(preview.changes[members[chosen]]), kind="stable")]
        page = (
            context.page(len(rows), size=MOST_NAMED) if context.n <= MOST_NAMED else context.page(len(rows))
        )
        own_term = preview.changes[self.leaving]
        others_sum = preview.total - own_term
        return panel(
            "sum",
            "medoids/swap_totals.html" if by_totals else "medoids/swap_cases.html",
            None,
            reading="totals" if by_totals else "",
            medoid_view=self.medoid_view,
            context=context,
            nearest=self.medoid_view.assignment.nearest,
            rows=rows[page.rows].tolist(),
            groups=groups,
            chosen=chosen,
            own_term=own_term,
            others_sum=0 if abs(others_sum) < 1e-12 * self.medoid_view.assignment.cost else others_sum,
            page=page,
            **shared,
        )
