"""What the frames of one merge share, and the frames of the pseudocode's lines 1, 2, 4 and 7."""

from functools import cached_property

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk.hierarchy.steps import CureStep, Merged
from clusterwalk_app.frames.context import FrameContext
from clusterwalk_app.frames.frame import Frame
from clusterwalk_app.frames.palette import ACCENT, INK, MUTED, REPRESENTATIVE_SHAPE
from clusterwalk_app.frames.plot import MOST_NAMED
from clusterwalk_app.methods.cure.cluster_plot import ClusterPlot, close_up, plot_with_representatives
from clusterwalk_app.methods.cure.cluster_view import ClusterPair, ClusterView
from clusterwalk_app.methods.cure.layout import cure_frame
from clusterwalk_app.methods.cure.tables import Highlights
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import _, ngettext
from clusterwalk_app.text.markup import nrich, rich, sentences


class MergeView:
    """Shows one merge, in which the clusters u and v become w."""

    def __init__(self, run: Run[CureStep], step: Merged, index: int, context: FrameContext) -> None:
        self.step = step
        self.context, self.replay = context, self.step.replay
        self.before = ClusterView(run, context, self.replay.before, run.steps[:index])
        self.after = ClusterView(run, context, self.replay.after, run.steps[: index + 1])
        self.u, self.v, self.w = self.step.u, self.step.v, self.step.w
        self.both_left = Highlights(left=(self.u, self.v), merging=(self.u, self.v))

    def heading(self, action: str) -> str:
        step, options = self.step, self.before.run.options
        if step.part is not None:
            return _(
                "Part {part}, merge {number} · {action}",
                part=step.part + 1,
                number=step.number,
                action=action,
            )
        if options["drop_outliers"]:  # How many merges are to come depends on what is dropped.
            return _("Merge {number} · {action}", number=step.number, action=action)
        total = step.number + step.clusters_left - options["k"]
        return _("Merge {number} of {total} · {action}", number=step.number, total=total, action=action)

    @cached_property
    def members_xy(self) -> Floats:
        xy: Floats = self.context.xy[self.replay.members]
        return xy

    def window(self, *more: Floats) -> Floats | None:
        """Return the axis ranges of a close-up on w and these positions, or None for the whole plot."""
        if self.context.view.get("zoom") == "off":
            return None
        return close_up(self.after, np.vstack([self.members_xy, *more]))

    def located(self, plot: ClusterPlot) -> ClusterPlot:
        """Ring the merge if the plot is not a close-up and the merge is too small to find."""
        if (
            plot.context.viewport is self.context.viewport
            and close_up(self.after, self.members_xy) is not None
        ):
            plot.locate(self.members_xy.mean(axis=0))
        return plot

    def plot(self, *more: Floats) -> ClusterPlot:
        """Plot the clusters after the merge, with the representatives of all but w."""
        plot = ClusterPlot(self.after, self.window(*more))
        if self.context.n > MOST_NAMED:
            plot.single_out(self.w)
        plot.representatives(without=[self.w])
        return self.located(plot)

    def draw_representatives(self, plot: ClusterPlot, moved_from: Floats | None = None) -> ClusterPlot:
        if self.after.has_own_representatives:
            spots = self.after.place(self.step.representatives)
            name = _("representative of w (w.rep)")
            plot.markers(
                spots, ACCENT, REPRESENTATIVE_SHAPE, plot.scaled_size(1.15), name=name, moved_from=moved_from
            )
        return plot

    def draw_shrinking(self, plot: ClusterPlot) -> ClusterPlot:
        """Draw the picked points, and their move towards the centroid."""
        picked = self.context.xy[self.step.scattered]
        plot.ring(self.step.scattered, name=_("picked point"))
        plot.lines(picked, self.after.place(self.step.representatives), ACCENT, 2, arrows=True)
        plot.mark_centroid(self.step.centroid)
        return self.draw_representatives(plot, moved_from=picked)

    @cached_property
    def pair(self) -> ClusterPair:
        return ClusterPair(self.before, self.u, self.before, self.v)

    def head(self) -> Frame:
        """Line 1: take the closest pair from the head of Q."""
        state, step = self.before.state, self.step
        sentence = rich(
            'The first row of <dfn data-term="queue">Q</dfn> has the closest pair: <b>{u}</b> (u) and '
            "<b>{v}</b> (v). They are {distance} apart.",
            u=self.before.phrase(self.u),
            v=self.before.phrase(self.v),
            distance=self.pair.explainable(step.distance),
        )
        rows = zip(state.order[1:3].tolist(), state.distances[1:3].tolist(), strict=True)
        is_tied = any(y != self.v and self.replay.tie(distance, step.distance) for y, distance in rows)
        tie = _("This pair ties with another, but it comes first in the data.") if is_tied else ""

        def draw() -> ClusterPlot:
            plot = self.located(plot_with_representatives(self.before))
            plot.point_at([self.pair], ACCENT, 3.5, _("the closest pair"))
            return plot

        highlights = Highlights(current=(self.u, self.v), merging=(self.u, self.v))
        heading = self.heading(_("take the closest pair"))
        return cure_frame(heading, sentences(sentence, tie), 1, self.before, draw, highlights, highlights)

    def leave(self) -> Frame:
        """Line 2: take u and v out of Q."""
        state = self.before.state
        others = state.order[
            np.isin(state.closest, (self.u, self.v)) & ~np.isin(state.order, (self.u, self.v))
        ]
        sentence = rich(
            'We take <b>{u}</b> and <b>{v}</b> out of <dfn data-term="queue">Q</dfn>.',
            u=self.before.phrase(self.u),
            v=self.before.phrase(self.v),
        )
        waiting = ngettext(
            "{n} other cluster had one of them as its closest, so its row will change.",
            "{n} other clusters had one of them as their closest, so their rows will change.",
            len(others),
        )

        def draw() -> ClusterPlot:
            plot = self.located(plot_with_representatives(self.before, self.window(), arrows=False))
            rows = np.flatnonzero(np.isin(state.order, others))[:30].tolist()
            pairs = [
                ClusterPair(self.before, state.order[i], self.before, state.closest[i], True) for i in rows
            ]
            if pairs and not self.context.hides_next_move:
                plot.point_at(pairs, MUTED, 2, _("needs a new closest cluster"), "dot")
            plot.point_at([self.pair], ACCENT, 3.5, _("the closest pair"))
            plot.annotate_rows({self.u: "u", self.v: "v"})
            return plot

        narration = sentences(sentence, waiting if len(others) else "")
        return cure_frame(
            self.heading(_("take them out of Q")), narration, 2, self.before, draw, self.both_left
        )

    def drop(self) -> Frame:
        """Line 4: drop the old representatives from T."""
        before = self.before
        old = np.vstack([before.state.tree[self.u], before.state.tree[self.v]])
        if not before.uses_tree:
            sentence = rich(
                'This <dfn data-term="linkage">linkage</dfn> measures between all the points, and does not '
                'use <dfn data-term="tree">T</dfn>. So there is <b>nothing to remove</b>.'
            )
        elif not before.has_own_representatives:
            sentence = rich(
                'With this <dfn data-term="linkage">linkage</dfn>, every point represents its cluster. So '
                'the points of u and v <b>stay</b> in <dfn data-term="tree">T</dfn>, and now represent w.'
            )
        else:
            sentence = nrich(
                "We no longer need <b>{u}</b> and <b>{v}</b>. So we remove their {n} "
                '<dfn data-term="representatives">representative</dfn> from <dfn data-term="tree">T</dfn>.',
                "We no longer need <b>{u}</b> and <b>{v}</b>. So we remove their {n} "
                '<dfn data-term="representatives">representatives</dfn> from <dfn data-term="tree">T</dfn>.',
                len(old),
                u=before.phrase(self.u),
                v=before.phrase(self.v),
            )

        def draw() -> ClusterPlot:
            plot = self.draw_representatives(self.plot())
            if before.has_own_representatives:
                plot.markers(before.place(old), INK, "x", plot.scaled_size(0.9), name=_("removed from T"))
            return plot

        heading = self.heading(_("remove the old representatives"))
        return cure_frame(
            heading,
            sentence,
            4,
            before,
            draw,
            self.both_left,
            self.gone_from_tree,
            after=self.after,
            focus="tree",
        )

    @property
    def gone_from_tree(self) -> Highlights:
        return self.both_left if self.before.has_own_representatives else Highlights()

    def enter(self) -> Frame:
        """Line 7: put w into Q, and its representatives into T."""
        after, step = self.after, self.step
        if after.has_own_representatives:
            sentence = rich(
                'We put <b>{w}</b> (w) into <dfn data-term="queue">Q</dfn>, and its representatives into '
                '<dfn data-term="tree">T</dfn>.',
                w=after.phrase(self.w),
            )
        else:
            sentence = rich(
                'We put <b>{w}</b> (w) into <dfn data-term="queue">Q</dfn>.', w=after.phrase(self.w)
            )
        row = int((after.state.order == self.w).argmax()) + 1
        place = "" if self.context.hides_next_move else _("It takes row {row} of Q.", row=row)
        left = nrich(
            "Now <b>{n} cluster</b> is left.", "Now <b>{n} clusters</b> are left.", step.clusters_left
        )

        def draw() -> ClusterPlot:
            plot = ClusterPlot(after)
            plot.representatives(without=[self.w])
            plot.arrows()
            return self.located(self.draw_representatives(plot))

        changes = {change.after.cluster: change for change in self.replay.changes}
        highlights = Highlights(entered=(self.w,), changes=changes)
        return cure_frame(
            self.heading(_("add the new cluster")),
            sentences(sentence, place, left),
            7,
            after,
            draw,
            highlights,
            highlights,
        )
