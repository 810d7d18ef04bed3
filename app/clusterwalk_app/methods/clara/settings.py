"""CLARA's settings and limits."""

from collections.abc import Iterator
from dataclasses import replace

import clusterwalk
from clusterwalk import ClaraStep
from clusterwalk_app import limits
from clusterwalk_app.methods.pam.settings import pam_operations
from clusterwalk_app.parameters import Switch, Whole
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.algorithm import Algorithm, Options
from clusterwalk_app.runs.estimate import Estimate, one_distance
from clusterwalk_app.runs.object_parameters import ObjectGroups
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.runs.settings import RunSettings
from clusterwalk_app.runs.shared_parameters import INIT, METRIC, POWER, SEED, K, distance_options
from clusterwalk_app.text import Message
from clusterwalk_app.text.queries import LinkValues


def _has_random_samples(link: LinkValues, data_kind: str) -> bool:
    return "draws" not in link


SAMPLES = Whole(
    "samples",
    Message("samples"),
    Message("How many random samples CLARA tries. It runs PAM once on each."),
    default="5",
    most=limits.COUNT,
    prominent=True,
    applies=_has_random_samples,
)
SAMPLE_SIZE = Whole(
    "sample_size",
    Message("sample size"),
    Message(
        "How many points each sample has. If you leave it empty, it has 40 + 2k, or all the points if "
        "there are fewer."
    ),
    most=limits.PAM_OBJECTS,
    prominent=True,
    applies=_has_random_samples,
)
KEEP_BEST = Switch(
    "keep_best",
    Message("keep best"),
    Message("Puts the best medoids so far into every later sample, as R does."),
    applies=_has_random_samples,
)
DRAWS = ObjectGroups(
    "draws",
    Message("given samples"),
    Message("Your own samples, in place of random ones. A,B,C;D,E,F gives two samples of three points each."),
    clears=("samples", "sample_size", "keep_best"),
)
SAMPLE_INIT = replace(
    INIT, help=Message("How PAM chooses its first medoids in each sample."), default="build", prominent=False
)


def default_sample_size(k: int) -> int:
    return 40 + 2 * k


def with_random_samples(settings: RunSettings[ClaraStep]) -> RunSettings[ClaraStep]:
    """Replace the samples that are given by name with as many random ones, of the same size."""
    if draws := settings.get(DRAWS):
        settings = settings.with_value(SAMPLES, len(draws)).with_value(SAMPLE_SIZE, max(map(len, draws)))
    return settings.without(DRAWS)


def why_samples_agree(settings: RunSettings[ClaraStep], n: int) -> Message | None:
    size = settings.get(SAMPLE_SIZE) or default_sample_size(settings[K])
    if size < n or settings[SAMPLE_INIT] == "random":
        return None
    return Message(
        "Each sample holds all {n} objects, so every seed gives the same run. "
        "Set a smaller sample size to see how the samples differ.",
        n=n,
    )


def start(objects: Objects, options: Options) -> Iterator[ClaraStep]:
    if objects.n > limits.POINTS.value:
        message = Message(
            "CLARA takes up to {most} objects and this data set has {n}; use a part of it.",
            most=limits.POINTS.value,
            n=objects.n,
        )
        raise Refusal(message, field="data", limit=limits.POINTS)
    draws = options.get("draws", [])
    if len(draws) > limits.COUNT.value or any(len(rows) > limits.PAM_OBJECTS.value for rows in draws):
        message = Message(
            "CLARA takes up to {samples} samples of up to {size} objects; give fewer, or smaller ones.",
            samples=limits.COUNT.value,
            size=limits.PAM_OBJECTS.value,
        )
        raise Refusal(message, field="draws", limit=limits.PAM_OBJECTS)
    return clusterwalk.clara(objects.values, **options | distance_options(objects, options["metric"]))


def estimate(objects: Objects, options: Options) -> Estimate:
    n, k, effort = objects.n, options["k"], one_distance(objects, options)
    size = min(n, options.get("sample_size") or default_sample_size(k))
    sizes = list(map(len, options.get("draws", []))) or [size] * (options["samples"] if size < n else 1)
    operations = sum(pam_operations(size, effort, k) + n * k * effort for size in sizes)
    return Estimate(operations, Message("use fewer or smaller samples, or a smaller k"), "sample_size")


ALGORITHM = Algorithm(
    "clara",
    Message("CLARA"),
    Message(
        "Handles large data sets by running PAM on a few small samples, and keeps the result that "
        "fits all the points best."
    ),
    parameters=(K, METRIC, POWER, SAMPLES, SAMPLE_SIZE, KEEP_BEST, DRAWS, SAMPLE_INIT, SEED),
    start=start,
    estimate=estimate,
    example="clara-by-hand",
    most_objects=limits.POINTS,
)
