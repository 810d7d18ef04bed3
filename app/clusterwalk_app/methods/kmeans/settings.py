"""The settings and limits of k-means."""

from collections.abc import Iterator
from dataclasses import replace

import clusterwalk
from clusterwalk import KMeansStep
from clusterwalk.distances import OF_POSITIONS
from clusterwalk_app import limits
from clusterwalk_app.parameters import Choice, Whole
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.algorithm import Algorithm, Options
from clusterwalk_app.runs.estimate import Estimate, choosing_a_start, one_distance
from clusterwalk_app.runs.links import has_given_start
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.runs.positions import Positions
from clusterwalk_app.runs.shared_parameters import INIT, MEDOIDS, METRIC, POWER, SEED, K, distance_options
from clusterwalk_app.text import Message

UPDATE = Choice(
    "update",
    Message("update"),
    Message(
        "Where each centre moves to. The median gives k-medians. The medoid is the cluster's most central "
        "member: many tutorials call that form k-medoids, but it is not PAM."
    ),
    default="mean",
    options={"mean": Message("mean"), "median": Message("median"), "medoid": Message("medoid")},
    prominent=True,
)
CENTRES_INIT = replace(
    INIT,
    help=Message(
        "How the first centres are chosen, unless they are given. k-means++ draws them one by one, and "
        "prefers points that are far from those already drawn."
    ),
    options={**INIT.options, "k-means++": Message("k-means++")},
    unlisted=(),
)
CENTRES = Positions(
    "centres",
    Message("or centres"),
    Message(
        "The positions to start from, in the data's own units, such as 2,10; 5,8. They need not be points "
        "of the data. With decimal commas, write (2,5; 10) (5; 8)."
    ),
    prominent=True,
    clears=("k", "init", "medoids"),
    applies=lambda link, data_kind: data_kind == "points" and link.get("metric", "euclidean") in OF_POSITIONS,
)
MAX_ITERATIONS = Whole(
    "max_iterations",
    Message("most moves"),
    Message("The centres move at most this many times."),
    default="300",
    most=limits.KMEANS_ITERATIONS,
)


def start(objects: Objects, options: Options) -> Iterator[KMeansStep]:
    if objects.is_matrix and options["update"] != "medoid":
        message = Message(
            "A mean or a median needs coordinates, and a distance matrix has none. "
            "Set update to medoid, or use PAM instead."
        )
        raise Refusal(message, field="data")
    if objects.n > limits.POINTS.value:
        message = Message(
            "k-means takes up to {most} points and this data set has {n}; use a part of it.",
            most=limits.POINTS.value,
            n=objects.n,
        )
        raise Refusal(message, field="data", limit=limits.POINTS)
    is_large = objects.n > limits.PAM_OBJECTS.value
    if is_large and options["update"] == "medoid":
        message = Message(
            "Finding a medoid compares all pairs in its cluster, so it takes up to {most} objects. "
            "Use the mean or the median, or CLARA.",
            most=limits.PAM_OBJECTS.value,
        )
        raise Refusal(message, field="update", limit=limits.PAM_OBJECTS)
    if is_large and options["init"] in {"build", "park-jun"} and not has_given_start(options):
        message = Message(
            "This start compares all pairs, so it takes up to {most} objects; start at random.",
            most=limits.PAM_OBJECTS.value,
        )
        raise Refusal(message, field="init", limit=limits.PAM_OBJECTS)
    return clusterwalk.kmeans(objects.values, **options | distance_options(objects, options["metric"]))


def estimate(objects: Objects, options: Options) -> Estimate:
    """The number of moves cannot be foreseen, so only the first three are counted."""
    n, k, effort = objects.n, options["k"], one_distance(objects, options)
    one_move = n * (k + n / k if options["update"] == "medoid" else k) * effort
    operations = choosing_a_start(n, effort, options) + min(3, options["max_iterations"]) * one_move
    return Estimate(operations, Message("start at random, and use a smaller k or a simpler distance"))


ALGORITHM = Algorithm(
    "kmeans",
    Message("k-means"),
    Message("Groups points around k centres, and keeps moving each centre to the average of its group."),
    parameters=(K, METRIC, POWER, UPDATE, CENTRES_INIT, MEDOIDS, CENTRES, SEED, MAX_ITERATIONS),
    start=start,
    estimate=estimate,
    example="kmeans-trap",
    most_objects=limits.POINTS,
    needs_coordinates=True,
)
