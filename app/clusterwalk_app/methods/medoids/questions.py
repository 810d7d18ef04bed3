"""The questions about any list of PAM's steps, whether of a whole run or of one CLARA sample."""

from collections.abc import Sequence

from clusterwalk.partitioning.steps import PamStep, SwapsEvaluated
from clusterwalk_app.frames.context import FrameContext
from clusterwalk_app.methods.medoids import swap_questions as swaps
from clusterwalk_app.methods.medoids.evaluation import asked_cell, evaluation_beats
from clusterwalk_app.methods.medoids.medoid_view import MedoidView
from clusterwalk_app.methods.medoids.pam_frames import pam_slots
from clusterwalk_app.methods.medoids.start_questions import ask_about_start, start_trimming
from clusterwalk_app.methods.medoids.swap_table import pace
from clusterwalk_app.questions.questioner import RunQuestion, Trim, without_panel
from clusterwalk_app.text import _


class PamQuestions:
    """Asks about the last of these steps, which run from PAM's start."""

    def __init__(self, steps: Sequence[PamStep], context: FrameContext) -> None:
        self._step, self._context = steps[-1], context
        # A question about a swap shows the medoids before it.
        before = steps[:-1] if self._step.kind == "swapped" else steps
        self._view = MedoidView(context, before[-1].assignment, pam_slots(before))

    def about_move(self, seed: int) -> RunQuestion | None:
        step, view = self._step, self._view
        if step.kind != "swaps_evaluated" or not step.best:
            return None
        heading = _("Iteration {iteration} · swap or stop?", iteration=step.iteration)
        return swaps.about_clusters(swaps.ask_for_best_swap(view, step, seed), heading, view, 2)

    def about_beat(self, beat: int) -> RunQuestion | None:
        step, view = self._step, self._view
        if step.kind == "started":
            return ask_about_start(view, step, beat)
        if step.kind == "swapped":
            swap = int(step.swap.leaving), int(step.swap.entering)
            heading = _("Iteration {iteration} · make the swap", iteration=step.iteration)
            return swaps.about_clusters(swaps.ask_who_moves(view, *swap), heading, view, 3, swap)
        return self._about_table(step, beat) if step.kind == "swaps_evaluated" and step.best else None

    def _about_table(self, step: SwapsEvaluated, beat: int) -> RunQuestion:
        view, others = self._view, self._view.others
        heading = _("Iteration {iteration} · what would each swap cost?", iteration=step.iteration)
        is_last = beat == evaluation_beats(self._context.n, step) - 1
        by_cell, swap = pace(self._context.n, len(step.medoids)) == "cell", asked_cell(view)
        if not swap and by_cell and beat and not is_last:
            row, column = divmod(beat - 1, len(others))
            swap = int(step.medoids[row]), int(others[column])
        if swap:
            # A cell that was opened out of turn may be one of those filled before it.
            known = [] if asked_cell(view) else swaps.known_swap_costs(view, step, beat - 1)
            return swaps.about_clusters(swaps.ask_for_swap_cost(view, *swap, *known), heading, view, 2, swap)
        if is_last:
            heading = _("Iteration {iteration} · swap or stop?", iteration=step.iteration)
            return swaps.about_clusters(swaps.ask_for_decision(view, step), heading, view, 3)
        if beat:
            return swaps.about_clusters(swaps.ask_for_best_in_row(view, step, beat - 1), heading, view, 2)
        heading = _("Iteration {iteration} · how many swaps are there?", iteration=step.iteration)
        return swaps.about_clusters(swaps.ask_for_swap_count(view), heading, view, 2)

    def trimming(self, beat: int) -> Trim | None:
        step = self._step
        if step.kind == "started":
            return start_trimming(self._view, step, beat)
        # A large table is filled all at once, and lists its best swaps before the beat that asks for them.
        if (
            step.kind == "swaps_evaluated"
            and beat == 0
            and pace(self._context.n, len(step.medoids)) == "whole"
        ):
            return without_panel("swap-costs")
        return None
