"""PAM's settings and limit."""

from collections.abc import Iterator

import clusterwalk
from clusterwalk import PamStep
from clusterwalk_app import limits
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.algorithm import Algorithm, Options
from clusterwalk_app.runs.estimate import Estimate, one_distance, passes_over_pairs
from clusterwalk_app.runs.object_parameters import Swaps, Ties
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.runs.shared_parameters import INIT, MEDOIDS, METRIC, POWER, SEED, K, distance_options
from clusterwalk_app.text import Message

TIES = Ties(
    "ties",
    Message("ties"),
    Message("Decides where a point goes when two medoids are equally near. E:B puts E with B in such a tie."),
)
SWAPS = Swaps(
    "swaps",
    Message("your swaps"),
    Message(
        "Makes a swap of your own in place of the best one. 1:X8:X7 replaces the medoid X8 by X7 in "
        "iteration 1."
    ),
    keeps_place=True,
)


def start(objects: Objects, options: Options) -> Iterator[PamStep]:
    if objects.n > limits.PAM_OBJECTS.value:
        message = Message(
            "PAM takes up to {most} objects and this data set has {n}; use CLARA, which runs PAM on samples.",
            most=limits.PAM_OBJECTS.value,
            n=objects.n,
        )
        raise Refusal(message, field="data", limit=limits.PAM_OBJECTS)
    return clusterwalk.pam(objects.values, **options | distance_options(objects, options["metric"]))


def pam_operations(n: int, effort: int, k: int) -> float:
    """Each swap updates the sums for a share of the objects, and the shares add up to a few whole passes."""
    return passes_over_pairs(min(k, 4), n, effort)


def estimate(objects: Objects, options: Options) -> Estimate:
    operations = pam_operations(objects.n, one_distance(objects, options), options["k"])
    return Estimate(operations, Message("use CLARA, fewer columns or a simpler distance"))


ALGORITHM = Algorithm(
    "pam",
    Message("PAM"),
    Message("Groups points around k of the points themselves, and keeps improving that choice."),
    parameters=(K, METRIC, POWER, INIT, MEDOIDS, SEED, TIES, SWAPS),
    start=start,
    estimate=estimate,
    example="ten-points",
    most_objects=limits.PAM_OBJECTS,
)
