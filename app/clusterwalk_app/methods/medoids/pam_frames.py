"""The frames of any list of PAM's steps, whether of a whole run or of one CLARA sample."""

from collections.abc import Sequence
from dataclasses import replace

from clusterwalk.partitioning.steps import PamStep
from clusterwalk_app.frames.context import FrameContext
from clusterwalk_app.frames.depth import TimelineEntry
from clusterwalk_app.frames.frame import Frame
from clusterwalk_app.methods.medoids import side_panels, swap_view
from clusterwalk_app.methods.medoids.evaluation import ForkQuery, evaluation_beats, evaluation_frame
from clusterwalk_app.methods.medoids.medoid_view import MedoidView, slots_after
from clusterwalk_app.methods.medoids.outcome import finished_frame, swapped_frame
from clusterwalk_app.methods.medoids.start import ADDED_UP, ASSIGNED, CHOSEN, start_beats, start_frame
from clusterwalk_app.text import _

LASTING_OPTIONS = swap_view.LASTING_OPTIONS
PASSING_OPTIONS = swap_view.PASSING_OPTIONS + side_panels.PASSING_OPTIONS
_SLOW_SWAPS = 4  # After this many swaps, Overview plays faster and faster.


def pam_timeline_entry(step: PamStep, n: int) -> TimelineEntry:
    if step.kind == "started":
        return TimelineEntry(
            _("start"),
            start_beats(step),
            steps_stops=(CHOSEN, ASSIGNED, ADDED_UP),
            overview_stops=(CHOSEN, ADDED_UP),
            progress=step.cost,
        )
    if step.kind == "finished":
        return TimelineEntry(_("result"))
    chapter = _("iteration {iteration}", iteration=step.iteration)
    if step.kind == "swapped":
        return TimelineEntry(chapter, progress=step.cost, weight=min(1, _SLOW_SWAPS / step.iteration))
    # Steps stops at the introduction, at the first swap as an example, and at the verdict.
    return TimelineEntry(chapter, evaluation_beats(n, step), steps_stops=(0, 1, -1), overview_stops=())


def pam_slots(steps: Sequence[PamStep]) -> dict[int, int]:
    """Return each medoid's palette slot after these steps, which run from PAM's start."""
    return slots_after(steps[0].medoids, [step.swap for step in steps if step.kind == "swapped"])


def pam_frame(
    steps: Sequence[PamStep], beat: int, context: FrameContext, fork: ForkQuery | None = None
) -> Frame:
    """Make the frame for a beat of the last of these steps, which run from PAM's start."""
    step, swaps = steps[-1], [made for made in steps if made.kind == "swapped"]
    medoid_view = MedoidView(context, step.assignment, pam_slots(steps))
    line: int | None
    if step.kind == "started":
        line, frame = 1, start_frame(medoid_view, step, beat)
    elif step.kind == "swaps_evaluated":
        frame = evaluation_frame(medoid_view, step, beat, fork)
        line = frame.line
    elif step.kind == "swapped":
        line, frame = 3, swapped_frame(medoid_view, step)
    else:
        line, frame = 4, finished_frame(medoid_view, step)
    frame = side_panels.with_side_panel(frame, medoid_view, steps[0].cost, swaps)
    return replace(frame, line=line, readouts=side_panels.readouts(step.cost))
