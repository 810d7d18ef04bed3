"""The settings and limits of hierarchical clustering."""

from collections.abc import Iterator

import clusterwalk
from clusterwalk.checks import check_k
from clusterwalk.hierarchy.dendrogram import HierarchicalStep, MergingFinished
from clusterwalk_app import limits
from clusterwalk_app.parameters import Choice
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.algorithm import Algorithm, Options
from clusterwalk_app.runs.estimate import Estimate, one_distance
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.runs.shared_parameters import METRIC, POWER, K, distance_options
from clusterwalk_app.text import Message

LINKAGE = Choice(
    "linkage",
    Message("linkage"),
    Message(
        "How the distance between two clusters is measured. Centroid and Ward linkage need coordinates "
        "and the Euclidean distance."
    ),
    default="average",
    options={
        "single": Message("single (min)"),
        "complete": Message("complete (max)"),
        "average": Message("average"),
        "centroid": Message("centroid"),
        "ward": Message("Ward"),
    },
    prominent=True,
    keeps_place=True,
)


def start(objects: Objects, options: Options) -> Iterator[HierarchicalStep]:
    if objects.n > limits.HIERARCHICAL_OBJECTS.value:
        message = Message(
            "Hierarchical clustering takes up to {most} points and this data set has {n}; use CURE with a "
            "sample.",
            most=limits.HIERARCHICAL_OBJECTS.value,
            n=objects.n,
        )
        raise Refusal(message, field="data", limit=limits.HIERARCHICAL_OBJECTS)
    to_one_cluster: Options = options | distance_options(objects, options["metric"]) | {"k": 1}
    steps = clusterwalk.hierarchical(objects.values, **to_one_cluster)
    return _stopping_after(objects.n - check_k(options["k"], objects.n), steps)


def _stopping_after(merges: int, steps: Iterator[HierarchicalStep]) -> Iterator[HierarchicalStep]:
    """Yield only that many merges. The others are made too, as the screen shows the whole dendrogram."""
    for step in steps:
        if step.kind == "finished":
            yield MergingFinished(step.dendrogram, merges)
        elif step.merges <= merges:
            yield step


def estimate(objects: Objects, options: Options) -> Estimate:
    operations = objects.n**2 * one_distance(objects, options)
    return Estimate(operations, Message("use fewer columns or a simpler distance, or CURE with a sample"))


ALGORITHM = Algorithm(
    "hierarchical",
    Message("Hierarchical"),
    Message(
        "Starts with every point alone, and keeps joining the two closest groups. A tree shows all the "
        "merges, and you choose where to cut it."
    ),
    parameters=(LINKAGE, K, METRIC, POWER),
    start=start,
    estimate=estimate,
    example="six-objects",
    most_objects=limits.HIERARCHICAL_OBJECTS,
)
