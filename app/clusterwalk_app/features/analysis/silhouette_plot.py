"""The silhouette plot of one run, and where one object's a and b come from."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from clusterwalk.arrays import Rows
from clusterwalk.quality import Silhouette, mean_distances
from clusterwalk_app.features.analysis.analysis import Analysis, Report, report
from clusterwalk_app.features.analysis.silhouettes import Judged, feasible_run, judge, sample_notice
from clusterwalk_app.features.analysis.study import run_to_end, shared_study
from clusterwalk_app.features.analysis.subject import Subject
from clusterwalk_app.frames.arithmetic import equals
from clusterwalk_app.frames.charts import Figure, axis, chart
from clusterwalk_app.frames.context import FrameContext
from clusterwalk_app.frames.palette import ACCENT, INK, LOOKS, cluster_colour, cluster_mark, cluster_shape
from clusterwalk_app.frames.plot import MOST_NAMED, Plot
from clusterwalk_app.frames.viewport import plot_text
from clusterwalk_app.parameters import Text
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.engine import Engine
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import Message, _, number
from clusterwalk_app.text.queries import LinkValues, query

OBJECT = Text("object", Message("point"), Message("The point whose a and b are opened."))
_MOST_BARS = 300
_MOST_TERMS = 12
_MOST_LINES = 60


@dataclass(frozen=True)
class MeanDistance:
    """The mean distance from the opened object to the members of one cluster."""

    label: int
    members: Rows
    mean: float
    written: str


def _judge(run: Run) -> Iterator[Judged | None]:
    yield from run_to_end(run)
    yield judge(run)


def _means(judged: Judged, row: int) -> dict[int, MeanDistance]:
    """Return the mean distance to each cluster, nearest first. A lone object has none to its own."""
    found, means = {}, mean_distances(judged.space, judged.labels, row)
    for label, mean in sorted(means.items(), key=lambda item: item[1]):
        members = np.setdiff1d(np.flatnonzero(judged.labels == label), [row])
        if len(members) > _MOST_TERMS:
            total = number(mean * len(members), 4)
        elif len(members):
            total = f"({' + '.join(map(number, judged.space.between([row], members)[0]))})"
        else:
            continue
        found[label] = MeanDistance(label, members, mean, f"{total} / {number(len(members))} {equals(mean)}")
    return found


def _bars(context: FrameContext, judged: Judged, silhouette: Silhouette, order: Rows, row: int) -> Figure:
    is_shown = np.arange(len(order)) % -(-len(order) // _MOST_BARS) == 0
    rows = order[is_shown | (order == row)]
    labels, values, names = judged.labels[rows], silhouette.values[rows], judged.objects.names(rows)
    gap = max(0.5, len(rows) / 80)
    places = np.arange(len(rows)) + gap * np.unique(labels, return_inverse=True)[1]
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": values.tolist(),
        "y": places.tolist(),
        "marker": {"color": [cluster_colour(label) for label in labels], "line": {"width": 0}},
        "hoverinfo": "text",
        "hovertext": [
            f"{plot_text(name)}: {number(value)}" for name, value in zip(names, values, strict=True)
        ],
        "meta": {"goEach": [query(object=name, page="") for name in names]},
    }
    opened = {
        "type": "scatter",
        "mode": "markers",
        "x": values[rows == row].tolist(),
        "y": places[rows == row].tolist(),
        "marker": {"symbol": "circle-open", "size": 16, "color": INK, "line": {"width": 2.5}},
        "hoverinfo": "skip",
        "cliponaxis": False,
    }
    if len(rows) <= MOST_NAMED // 2:
        ticks = {place: context.mention([one]) for place, one in zip(places.tolist(), rows, strict=True)}
    else:
        ticks = {places[labels == label].mean(): str(judged.clusters[label]) for label in np.unique(labels)}
    mean = {"type": "line", "x0": silhouette.mean, "x1": silhouette.mean, "yref": "paper", "y0": 0, "y1": 1}
    return chart(
        [bars, opened],
        xaxis=axis(_("silhouette (the dashed line is the mean)"), range=[min(0, values.min()) - 0.05, 1.02]),
        yaxis=axis(
            autorange="reversed",
            showgrid=False,
            automargin=True,
            tickvals=list(ticks),
            ticktext=[plot_text(name[:24]) for name in ticks.values()],
        ),
        bargap=0.15 if len(rows) <= MOST_NAMED else 0,
        shapes=[mean | {"line": {"color": INK, "dash": "dash", "width": 1.5}}],
    )


def _picture(context: FrameContext, judged: Judged, row: int, lines: dict[str, MeanDistance]) -> Plot:
    plot = Plot(context)
    legend = {
        "a": _("to its own cluster (their mean is a)"),
        "b": _("to the nearest other cluster (their mean is b)"),
    }
    for name, mean in lines.items():
        ends = mean.members[:: -(-len(mean.members) // _MOST_LINES)]
        colour, dash = (INK, "solid") if name == "a" else (ACCENT, "dash")
        width = 2 if context.n <= MOST_NAMED else 0.7
        plot.connect(context.xy[row], context.xy[ends], colour, width, dash=dash, name=legend[name])
    looks = judged.labels[plot.visible_rows] % LOOKS
    for look in np.unique(looks).tolist():
        rows = plot.visible_rows[looks == look]
        trace = plot.points(rows, cluster_colour(look), cluster_shape(look))
        trace["meta"]["goEach"] = [query(object=name, page="") for name in context.objects.names(rows)]
    plot.markers(context.xy[row], INK, "circle-open", 24)
    plot.annotate({row: ""})
    return plot


class SilhouettePlot(Analysis):
    name = "silhouette"

    def __init__(self, engine: Engine, given: LinkValues) -> None:
        self.settings = settings = Subject.of(given).parse()
        self.given = given
        self.study = shared_study(
            engine, self.name, settings, lambda objects: _judge(feasible_run(settings, objects))
        )
        self.jobs = [self.study]

    def _opened(self, judged: Judged, silhouette: Silhouette) -> tuple[int, str]:
        """Return the object that was asked for. Failing that, return the worst placed one, and the reason."""
        worst, name = int(silhouette.values.argmin()), self.given.get(OBJECT.name)
        if not name:
            return worst, ""
        try:
            self.study.objects.row(name)
        except Refusal as refusal:
            return worst, str(refusal)
        try:
            return judged.objects.row(name), ""
        except Refusal:
            return worst, _("{name} is not in the sample; choose a point from the table.", name=name)

    def facts(self) -> dict[str, Any]:
        [judged] = self.study.findings
        silhouette = judged.silhouette
        return {
            "n": self.study.objects.n,
            "clustered": judged.clustered,
            "mean": judged.mean,
            "names": judged.objects.names(range(judged.objects.n)),
            "labels": judged.labels.tolist(),
            "a": silhouette and silhouette.a.tolist(),
            "b": silhouette and silhouette.b.tolist(),
            "values": silhouette and silhouette.values.tolist(),
        }

    def report(self) -> Report | None:
        if not self.study.findings:
            return None
        [judged] = self.study.findings
        n, silhouette = self.study.objects.n, judged.silhouette
        values: dict[str, Any] = {
            "judged": judged,
            "k": len(judged.clusters),
            "link": self.settings.explorer_link(step="last") if judged.clustered == n else "",
            "notice": sample_notice(n, judged.clustered, judged.objects.n),
        }
        if not silhouette:
            return report("silhouette_undefined", {}, **values)
        row, problem = self._opened(judged, silhouette)
        context = FrameContext.of(judged.objects, {"page": self.given.get("page", "")})
        order = np.lexsort((-silhouette.values, judged.labels))
        page = context.page(len(order), holding=int((order == row).argmax()))
        means = _means(judged, row)
        roles = {"a": judged.labels[row], "b": silhouette.neighbours[row]}
        lines = {name: means[label] for name, label in roles.items() if label in means}
        plot = _picture(context, judged, row, lines)
        return report(
            "silhouette",
            {"bars": _bars(context, judged, silhouette, order, row), "objects": plot.figure()},
            **values,
            silhouette=silhouette,
            cluster_mark=cluster_mark,
            context=context,
            traces=[trace for trace in plot.traces if trace["showlegend"]],
            is_thinned=len(order) > _MOST_BARS,
            row=row,
            problem=problem,
            lines=lines,
            means=means,
            rows=order[page.rows].tolist(),
            page=page,
        )
