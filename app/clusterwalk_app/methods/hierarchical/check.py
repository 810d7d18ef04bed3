"""The sheet of hierarchical clustering for Check my work: the matrix before a merge, and the merge."""

from dataclasses import replace
from functools import partial

from clusterwalk.hierarchy.dendrogram import ON_COORDINATES, HierarchicalStep, PairMerged
from clusterwalk_app.frames.notation import Notation
from clusterwalk_app.methods.hierarchical.settings import LINKAGE
from clusterwalk_app.methods.merging.check import closest_pair_question
from clusterwalk_app.questions.misconceptions import PLAIN_MEAN, Misconception
from clusterwalk_app.questions.question import Question
from clusterwalk_app.questions.simple_causes import MANHATTAN, SQUARED, other_distances, usual_roundings
from clusterwalk_app.questions.step_sheet import RunData, StepSheet
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import Message, _

_LINKAGE_OF = {
    Misconception(
        f"{linkage}-linkage",
        Message("Another linkage: {name}", name=name),
        Message("You seem to have measured between clusters by another rule than this run does."),
    ): linkage
    for linkage, name in LINKAGE.options.items()
}


def _halved_weights(step: PairMerged, cluster: int) -> dict[int, float]:
    """Return each member's share of a distance, if both sides of every merge were given half."""
    weights = {row: {row: 1.0} for row in range(step.dendrogram.space.n)}
    for u, v in step.dendrogram.pairs[: step.merges - 1].tolist():
        weights[u] = {row: weight / 2 for row, weight in (weights[u] | weights.pop(v)).items()}
    return weights[cluster]


def _question(data: RunData, step: PairMerged, _notation: Notation) -> Question:
    own, clusters = step.dendrogram.linkage, {u: step.before.members(u) for u in step.before.ids.tolist()}

    def between(u: int, v: int, cause: Misconception | None) -> float:
        if cause is PLAIN_MEAN:
            first, second = (_halved_weights(step, cluster).items() for cluster in (u, v))
            return float(sum(a * b * data.distances[x, y] for x, a in first for y, b in second))
        linkage = _LINKAGE_OF.get(cause, own) if cause else own
        if linkage == "centroid" and cause is MANHATTAN:
            return float(
                abs(data.values[clusters[u]].mean(axis=0) - data.values[clusters[v]].mean(axis=0)).sum()
            )
        uses_means = linkage in ON_COORDINATES
        measure = replace(
            step.dendrogram, linkage=linkage, space=(data if uses_means else data.under(cause)).space
        )
        return measure.distance(clusters[u], clusters[v]) ** (2 if uses_means and cause is SQUARED else 1)

    causes = [
        *(cause for cause in other_distances(data) if own != "ward" or cause is SQUARED),
        *(
            cause
            for cause, linkage in _LINKAGE_OF.items()
            if linkage != own and (data.metric == "euclidean" or linkage not in ON_COORDINATES)
        ),
        *([PLAIN_MEAN] if own == "average" else []),
    ]
    givens = Question(
        [_("The linkage is: {name}.", name=LINKAGE.options[own])],
        diagram=data.diagram(),
        givens=[data.table()],
    )
    names = {u: "+".join(data.named(members)) for u, members in clusters.items()}
    return closest_pair_question(
        givens, data, names, (step.u, step.v), between, causes, usual_roundings(data)
    )


def hierarchical_sheets(run: Run[HierarchicalStep], index: int) -> list[StepSheet]:
    step = run.steps[index]
    if not isinstance(step, PairMerged):
        return []
    data = RunData.measured_by(step.dendrogram.space, run.objects)
    return [
        StepSheet(_("Merge {number}: the closest pair", number=step.merges), partial(_question, data, step))
    ]
