"""A small picture of an example."""

from functools import cache

import numpy as np
from markupsafe import Markup

from clusterwalk_app.data.examples import EXAMPLES
from clusterwalk_app.data.examples.example import GeneratedExample
from clusterwalk_app.frames import still
from clusterwalk_app.frames.charts import axis, chart
from clusterwalk_app.frames.context import FrameContext
from clusterwalk_app.frames.palette import MUTED, cluster_colour, cluster_shape
from clusterwalk_app.frames.plot import MOST_NAMED, Plot
from clusterwalk_app.runs.objects import prepare

_MOST_DOTS = 500


@cache
def thumbnail(name: str) -> Markup:
    example = EXAMPLES[name]
    dataset = (
        example.dataset(min(example.size, _MOST_DOTS))
        if isinstance(example, GeneratedExample)
        else example.dataset()
    )
    context = FrameContext.of(prepare(dataset), {})
    plot, is_small = Plot(context), dataset.n <= MOST_NAMED
    groups = dataset.known_labels.codes if dataset.known_labels else np.zeros(dataset.n, int)
    for group in np.unique(groups).tolist():
        colour = cluster_colour(group) if group >= 0 else MUTED
        # The markers of a large set are too small to have shapes.
        shape, size = (cluster_shape(max(group, 0)), 6) if is_small else ("circle", 2.5)
        plot.markers(context.xy[groups == group], colour, shape, size)
    x, y = (axis(range=extent.tolist(), visible=False) for extent in context.viewport.ranges)
    figure = chart(plot.traces, xaxis=x, yaxis=y | {"scaleanchor": "x"}, margin=dict.fromkeys("lrtb", 0))
    return still.svg(still.draw(figure, 200, 100, text_size=13), follows_theme=True)
