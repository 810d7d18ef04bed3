"""Compare two runs on one data set: how good each is, and where they disagree."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb
from typing import Any, NamedTuple

import numpy as np

from clusterwalk.arrays import Rows
from clusterwalk.assignment import is_lower
from clusterwalk.quality import adjusted_rand_index, best_matching
from clusterwalk_app.features.analysis.analysis import Analysis, Report, report
from clusterwalk_app.features.analysis.centres import CentreGap, widest_gap
from clusterwalk_app.features.analysis.pair import SHARED, SIDES, first_subject, second_subject
from clusterwalk_app.features.analysis.silhouettes import judge, sample_notice
from clusterwalk_app.features.analysis.study import shared_study
from clusterwalk_app.features.analysis.subject import Subject
from clusterwalk_app.frames.charts import Figure
from clusterwalk_app.frames.context import FrameContext
from clusterwalk_app.frames.palette import ACCENT, matching_looks
from clusterwalk_app.frames.plot import MOST_NAMED, Plot
from clusterwalk_app.methods.registry import clustering_of, method_of, presenter_for
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.engine import Engine
from clusterwalk_app.runs.run import Run
from clusterwalk_app.runs.shared_parameters import METRIC, POWER
from clusterwalk_app.text import Message, _
from clusterwalk_app.text.queries import LinkValues


class RunQuality(NamedTuple):
    """How good one run is. `known` is its adjusted Rand index against the data set's known labels."""

    labels: Rows  # one for every row of the data set
    clusters: list[Message]
    slots: list[int]
    cost: float | None
    silhouette: float | None
    known: float | None
    clustered: int
    judged: int


@dataclass(frozen=True, eq=False)
class Comparison:
    """How two runs agree on the rows that both cluster. `shared` is their contingency table."""

    scores: dict[str, RunQuality]
    agreement: float
    shared: Rows
    partners: dict[int, int]
    disagreeing: Rows
    gap: CentreGap | None  # only if the clusters are the same

    @property
    def nbytes(self) -> int:
        return self.shared.nbytes + self.disagreeing.nbytes + 2 * self.scores["a"].labels.nbytes

    @property
    def pairs(self) -> dict[str, int]:
        """Count the pairs of objects that share a cluster, from which the adjusted Rand index follows."""
        shared = self.shared
        sizes = {
            "both": shared.ravel(),
            "a": shared.sum(axis=1),
            "b": shared.sum(axis=0),
            "all": [shared.sum()],
        }
        return {name: sum(comb(int(size), 2) for size in groups) for name, groups in sizes.items()}


def _quality(run: Run) -> RunQuality:
    found, judged, known = clustering_of(run), judge(run), run.objects.dataset.known_labels
    labels, agreement = run.objects.labels_for_dataset(found.labels()), None
    if known and (labelled := (labels >= 0) & (known.codes >= 0)).any():
        agreement = adjusted_rand_index(labels[labelled], known.codes[labelled])
    slots = presenter_for(run).result_slots(FrameContext.of(run.objects, {}))
    return RunQuality(
        labels, judged.clusters, slots, found.cost, judged.mean, agreement, judged.clustered, judged.objects.n
    )


def _compare(runs: dict[str, Run]) -> Iterator[Comparison | None]:
    scores = {}
    for side, run in runs.items():
        while not run.done:
            run.advance()
            yield None
        scores[side] = _quality(run)
        yield None
    a, b = scores.values()
    rows = np.flatnonzero((a.labels >= 0) & (b.labels >= 0))
    ours, theirs, shape = a.labels[rows], b.labels[rows], (len(a.clusters), len(b.clusters))
    shared = np.bincount(ours * shape[1] + theirs, minlength=shape[0] * shape[1]).reshape(shape)
    matching = best_matching(ours, theirs)
    disagreeing = rows[matching.disagreeing]
    gap = None if len(disagreeing) else widest_gap(runs["a"], runs["b"], matching.pairs)
    yield Comparison(scores, adjusted_rand_index(ours, theirs), shared, matching.pairs, disagreeing, gap)


def _what_cost_sums(run: Run) -> tuple[object, ...]:
    """Return a value that is equal for two runs whose costs add up the same distances."""
    settings, search = run.settings, method_of(run).search
    metric = (search and search.cost_metric(settings)) or settings.get(METRIC)
    return settings.source, settings.preparation, metric, settings[POWER] if metric == "minkowski" else None


def _cost_meaning(run: Run) -> str:
    search = method_of(run).search
    return str(search.cost_meaning(run.settings)) if search else ""


def _why_dearer(dearer: Run, cheaper: Run) -> str:
    """Say why one run stops at a higher cost, if the cause is its algorithm and not only its start."""
    own, other = (
        search.why_it_stops_short(run.settings) if (search := method_of(run).search) else None
        for run in (dearer, cheaper)
    )
    return str(own) if own and not other and _cost_meaning(dearer) == _cost_meaning(cheaper) else ""


def _rings(run: Run, disagreeing: Rows) -> Figure:
    """Return the rings around disagreeing objects, which the player adds to each of its frames."""
    plot = Plot(FrameContext.of(run.objects, {}))
    rows = plot.visible_rows[np.isin(run.objects.rows[plot.visible_rows], disagreeing)]
    if len(rows):
        is_few = len(rows) <= MOST_NAMED
        size = plot.marker_size + (11 if is_few else 4)
        trace = plot.markers(
            plot.context.xy[rows], ACCENT, "circle-open", size, name=_("the results disagree")
        )
        trace["marker"]["line"]["width"] = 2.5 if is_few else 1
        trace["meta"]["rows"] = rows.tolist()  # With these, the rings can move to a dendrogram's leaves.
    return {"data": plot.traces, "layout": {}}


class Compare(Analysis):
    name = "compare"

    def __init__(self, engine: Engine, given: LinkValues) -> None:
        first = first_subject(given)
        self.subjects = {"a": first, "b": second_subject(given, first, engine.dataset(first.link))}
        self.sides = sides = {side: self._open(engine, side, self.subjects[side]) for side in SIDES}
        self.view = {"page": given.get("page", "")}
        a, b = (run.settings for run in sides.values())
        self.study = shared_study(engine, (self.name, b), a, lambda objects: _compare(sides))
        self.jobs = [self.study] if self.study.done else [*sides.values(), self.study]

    @staticmethod
    def _open(engine: Engine, side: str, subject: Subject) -> Run:
        try:
            return engine.run_for(subject.parse())
        except Refusal as refusal:
            # The data has loaded by now, so a refusal about it belongs beside this side's algorithm.
            field = side if refusal.field in {*SHARED, ""} else f"{side}.{refusal.field}"
            raise Refusal(refusal.message, field=field, status=refusal.status) from refusal

    def facts(self) -> dict[str, Any]:
        [found] = self.study.findings
        names = self.study.objects.dataset.names
        return {
            **{
                side: {
                    "cost": s.cost,
                    "silhouette": s.silhouette,
                    "known_labels": s.known,
                    "judged": s.judged,
                }
                for side, s in found.scores.items()
            },
            "adjusted_rand_index": found.agreement,
            "disagreeing": [names[row] for row in found.disagreeing.tolist()],
        }

    def report(self) -> Report | None:
        if not self.study.findings:
            return None
        [found] = self.study.findings
        a, b = found.scores.values()
        page = FrameContext.of(self.sides["a"].objects, self.view).page(len(found.disagreeing))
        cheaper, comparable = "", False
        if a.cost is not None and b.cost is not None:
            comparable = _what_cost_sums(self.sides["a"]) == _what_cost_sums(self.sides["b"])
            cheaper = "a" if is_lower(a.cost, b.cost) else "b" if is_lower(b.cost, a.cost) else ""
        dearer = "b" if cheaper == "a" else "a"
        return report(
            "compare",
            {side: _rings(run, found.disagreeing) for side, run in self.sides.items()},
            found=found,
            looks=matching_looks({b.slots[theirs]: a.slots[ours] for ours, theirs in found.partners.items()}),
            subjects=self.subjects,
            dataset=self.study.objects.dataset,
            comparable=comparable,
            cheaper=comparable and cheaper,
            meanings={side: _cost_meaning(run) for side, run in self.sides.items()},
            why_dearer=comparable and cheaper and _why_dearer(self.sides[dearer], self.sides[cheaper]),
            rows=found.disagreeing[page.rows].tolist(),
            page=page,
            notice=sample_notice(a.clustered, a.clustered, a.judged),
        )
