"""The plot of a sample that has just been taken."""

from clusterwalk.partitioning.clara import SampleDrawn
from clusterwalk_app.frames.context import FrameContext
from clusterwalk_app.frames.palette import ACCENT, FAINT, INK, MEDOID_SHAPE
from clusterwalk_app.frames.plot import Plot
from clusterwalk_app.frames.viewport import thinned
from clusterwalk_app.text import _


def sample_plot(context: FrameContext, step: SampleDrawn) -> Plot:
    plot = Plot(context)
    plot.points_where(True, FAINT)
    lit = step.rows[thinned(len(step.rows))]
    size = max(plot.marker_size + 3, 10) if len(lit) <= 300 else plot.marker_size + 1
    plot.points(lit, ACCENT, "diamond", size, name=_("in the sample"))
    if len(step.kept):
        plot.points(step.kept, INK, MEDOID_SHAPE, 20, name=_("best medoid so far"))
    return plot
