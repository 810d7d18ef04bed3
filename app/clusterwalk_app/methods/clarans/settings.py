"""CLARANS's settings and limit."""

from collections.abc import Iterator

import clusterwalk
from clusterwalk import ClaransStep
from clusterwalk_app import limits
from clusterwalk_app.methods.pam.settings import TIES
from clusterwalk_app.parameters import Parameter, Whole
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.algorithm import Algorithm, Options
from clusterwalk_app.runs.estimate import Estimate, choosing_a_start, one_distance
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.runs.shared_parameters import INIT, MEDOIDS, METRIC, POWER, SEED, K, distance_options
from clusterwalk_app.text import Message


class CountOrAll(Parameter[int | str]):
    def parse(self, text: str) -> int | str:
        return text if text == "all" else Whole(self.name, self.label, self.help, most=10**9).parse(text)


RESTARTS = Whole(
    "restarts",
    Message("searches"),
    Message(
        "How many times CLARANS searches for good medoids. Each search after the first starts from "
        "random points."
    ),
    default="2",
    most=limits.COUNT,
    prominent=True,
)
MAX_NEIGHBORS = CountOrAll(
    "max_neighbors",
    Message("patience"),
    Message(
        "A search ends after this many swaps in a row that do not help. Type “all” to try every swap. "
        "If you leave it empty, it is 1.25% of the swaps, but at least 250."
    ),
)


def start(objects: Objects, options: Options) -> Iterator[ClaransStep]:
    if objects.n > limits.PAM_OBJECTS.value:
        message = Message(
            "CLARANS takes up to {most} objects and this data set has {n}; use CLARA, which runs on samples.",
            most=limits.PAM_OBJECTS.value,
            n=objects.n,
        )
        raise Refusal(message, field="data", limit=limits.PAM_OBJECTS)
    return clusterwalk.clarans(objects.values, **options | distance_options(objects, options["metric"]))


def estimate(objects: Objects, options: Options) -> Estimate:
    """A search makes at least as many tries as its patience, and each try measures to every object."""
    n, effort = objects.n, one_distance(objects, options)
    swaps, patience = options["k"] * (n - options["k"]), options.get("max_neighbors")
    tries = options["restarts"] * (swaps if patience == "all" else min(swaps, patience or swaps / 80))
    operations = choosing_a_start(n, effort, options) + 4 * tries * n * effort
    return Estimate(operations, Message("use fewer searches or less patience, or use CLARA"))


ALGORITHM = Algorithm(
    "clarans",
    Message("CLARANS"),
    Message("Works like PAM, but tries changes at random and takes the first one that improves the groups."),
    parameters=(K, METRIC, POWER, INIT, MEDOIDS, RESTARTS, MAX_NEIGHBORS, SEED, TIES),
    start=start,
    estimate=estimate,
    example="ten-points",
    most_objects=limits.PAM_OBJECTS,
)
