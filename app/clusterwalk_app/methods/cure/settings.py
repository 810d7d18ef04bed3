"""CURE's settings and limits."""

from collections.abc import Iterator
from dataclasses import replace

import clusterwalk
from clusterwalk.hierarchy import CureStep
from clusterwalk_app import limits
from clusterwalk_app.methods.cure.estimate import estimate
from clusterwalk_app.parameters import Choice, Real, Switch, Whole
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.algorithm import Algorithm, Options
from clusterwalk_app.runs.object_parameters import ObjectGroups
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.runs.shared_parameters import METRIC, SEED, K
from clusterwalk_app.text import Message
from clusterwalk_app.text.queries import LinkValues


def _has_scattered_points(link: LinkValues, data_kind: str) -> bool:
    return link.get("linkage", "cure") == "cure"


REPRESENTATIVES = Whole(
    "representatives",
    Message("representatives N (c)"),
    Message(
        "CURE describes each cluster by at most this many points, its representatives. More of them "
        "follow its shape more closely. The CURE paper and many books call this number c."
    ),
    default="10",
    most=limits.COUNT,
    slider_to=30,
    keeps_place=True,
    prominent=True,
    applies=_has_scattered_points,
)
ALPHA = Real(
    "alpha",
    Message("shrink α"),
    Message(
        "How far the representatives move towards the middle of their cluster. A small α follows long "
        "shapes. With a larger α, a stray point at the edge matters less."
    ),
    default="0.3",
    least=0,
    most=1,
    slider_step=0.05,
    keeps_place=True,
    prominent=True,
    applies=_has_scattered_points,
)
LINKAGE = Choice(
    "linkage",
    Message("linkage"),
    Message(
        "How the distance between two clusters is measured. Choose another way to see what CURE does "
        "differently."
    ),
    default="cure",
    keeps_place=True,
    options={
        "cure": Message("CURE"),
        "centroid": Message("centroid"),
        "single": Message("minimum (MST)"),
        "average": Message("average"),
        "complete": Message("maximum"),
    },
)
CLUSTERS = ObjectGroups(
    "clusters",
    Message("given clusters"),
    Message(
        "Clusters to start from. A,B,C;D,E gives two of them. Every other point starts as a cluster "
        "of its own."
    ),
    clears=("sample_size",),
)
SAMPLE_SIZE = Whole(
    "sample_size",
    Message("sample size"),
    Message(
        "Saves time by clustering only this many random points. Each other point then joins the "
        "nearest cluster."
    ),
    most=limits.CURE_POINTS,
    clears=("clusters",),
)
PARTITIONS = Whole(
    "partitions",
    Message("partitions"),
    Message(
        "Splits the points into this many parts. Each part is merged until a third as many clusters "
        "are left, and then the parts are put together."
    ),
    default="1",
    most=limits.COUNT,
)
DROP_OUTLIERS = Switch(
    "drop_outliers",
    Message("drop outliers"),
    Message(
        "Treats the clusters that stay very small as stray points, and sets them aside. At the end, "
        "their points join the nearest cluster."
    ),
)
EUCLIDEAN_ONLY = replace(
    METRIC,
    help=Message("CURE takes only the Euclidean distance, as a centroid needs coordinates."),
    refused=tuple(name for name in (*METRIC.options, *METRIC.unlisted) if name != METRIC.default),
    applies=lambda link, data_kind: link.get("metric", METRIC.default) != METRIC.default,
)


def start(objects: Objects, options: Options) -> Iterator[CureStep]:
    if objects.is_matrix:
        message = Message(
            "CURE needs coordinates, and a distance matrix has none. For single, complete or average "
            "linkage on a matrix, choose the algorithm “Hierarchical”."
        )
        raise Refusal(message, field="data")
    if options["metric"] == METRIC.default:
        _check_size(objects.n, options)
    return clusterwalk.cure(objects.values, **options)


def _check_size(n: int, options: Options) -> None:
    if n > limits.POINTS.value:
        message = Message(
            "Even with a sample, CURE takes up to {most} points and this data set has {n}; use a part of it.",
            most=limits.POINTS.value,
            n=n,
        )
        raise Refusal(message, field="data", limit=limits.POINTS)
    size = min(n, options.get("sample_size", n))
    if options["linkage"] in {"average", "complete"} and size > limits.PAM_OBJECTS.value:
        message = Message(
            "This linkage takes up to {most} points, not {n}; set a sample size, such as 2500.",
            most=limits.PAM_OBJECTS.value,
            n=size,
        )
        raise Refusal(message, field="sample_size", limit=limits.PAM_OBJECTS)
    if size > limits.CURE_POINTS.value:
        message = Message(
            "CURE takes up to {most} points, not {n}; set a sample size, such as 2500.",
            most=limits.CURE_POINTS.value,
            n=size,
        )
        raise Refusal(message, field="sample_size", limit=limits.CURE_POINTS)


ALGORITHM = Algorithm(
    "cure",
    Message("CURE"),
    Message(
        "Starts with every point alone, and keeps joining the two closest groups. It can find long or "
        "curved shapes."
    ),
    parameters=(
        K,
        REPRESENTATIVES,
        ALPHA,
        LINKAGE,
        CLUSTERS,
        SAMPLE_SIZE,
        PARTITIONS,
        DROP_OUTLIERS,
        EUCLIDEAN_ONLY,
        SEED,
    ),
    start=start,
    estimate=estimate,
    example="nine-points",
    most_objects=limits.POINTS,
    needs_coordinates=True,
)
