"""The known misconceptions. Each kind of problem knows how to make those that apply to it."""

from dataclasses import KW_ONLY, dataclass

from clusterwalk_app.text import Message


@dataclass(frozen=True, eq=False)
class Misconception:
    """A wrong way of working that gives predictable answers."""

    slug: str
    name: Message | str
    advice: Message | str
    _: KW_ONLY
    metric: str = ""  # The distance that it measures with, if that is not the question's own.
    left_out: int | None = None  # The row that it leaves out of every sum.
    decimals: int | None = None  # It rounds to this many decimals before it goes on.


def is_left_out(row: int, misconception: Misconception | None) -> bool:
    return misconception is not None and misconception.left_out == row


EUCLIDEAN = Misconception(
    "euclidean",
    Message("Euclidean distance in place of Manhattan"),
    Message(
        "You seem to have measured in a straight line. The Manhattan distance adds up the "
        "differences along each axis. It has no squares and no square root."
    ),
    metric="euclidean",
)
EVERY_MEDOID = Misconception(
    "every-medoid",
    Message("Distances to every medoid added up"),
    Message(
        "You seem to have added up the whole table. Each point counts only once, with the "
        "distance to its own medoid."
    ),
)
LEAVING_LEFT_OUT = Misconception(
    "leaving-left-out",
    Message("The leaving medoid left out"),
    Message(
        "You seem to have left out the medoid that leaves. After the swap it is an ordinary "
        "point, so its distance grows from 0. That change is part of the cost of the swap "
        "too."
    ),
)
SIGN_REVERSED = Misconception(
    "sign-reversed",
    Message("The sign reversed"),
    Message(
        "You seem to have subtracted in the wrong order. A change is the value after the swap"
        " minus the value before it. So a good swap has a negative cost."
    ),
)
SECOND_FORGOTTEN = Misconception(
    "second-forgotten",
    Message("The second-nearest medoid forgotten"),
    Message(
        "You seem to have sent all the old medoid's points to the new medoid. Each point "
        "joins the nearest medoid, which may be one that stays. That is case 1."
    ),
)
WITHIN_CLUSTER = Misconception(
    "within-cluster",
    Message("Swaps tried only within a cluster"),
    Message(
        "You seem to have tried only the points of the medoid's own cluster. PAM tries every"
        " point that is not a medoid, in any cluster."
    ),
)
JUDGED_ON_SAMPLE = Misconception(
    "judged-on-sample",
    Message("CLARA judged on its sample"),
    Message(
        "You seem to have counted only the points of the sample. CLARA finds the medoids on "
        "the sample, but scores them on all the points. A sample can miss a whole cluster."
    ),
)
DIVIDED_BY_K = Misconception(
    "divided-by-k",
    Message("The sum divided by k"),
    Message(
        "You seem to have divided by the number of clusters, k. For the mean distance, divide"
        " by the number of points. The same sample is the best either way."
    ),
)
BETWEEN_POINTS = Misconception(
    "between-points",
    Message("Distance between points, not representatives"),
    Message(
        "You seem to have measured between the clusters' own points. CURE measures between "
        "their representatives, which have moved towards the centroids."
    ),
)
BETWEEN_CENTROIDS = Misconception(
    "between-centroids",
    Message("Distance between centroids, not representatives"),
    Message(
        "You seem to have measured between the centroids. CURE measures between the two "
        "nearest representatives, one from each cluster."
    ),
)
ONE_MINUS_ALPHA = Misconception(
    "one-minus-alpha",
    Message("Shrinking by 1 − α"),
    Message(
        "You seem to have moved each point 1 − α of the way to the centroid. It moves α of "
        "the way. With α = 0, it would not move at all."
    ),
)
FROM_CENTROID = Misconception(
    "from-centroid",
    Message("Every pick measured from the centroid"),
    Message(
        "You seem to have measured every pick from the centroid. Only the first point is "
        "picked that way. After that, measure from each point to the nearest picked point, "
        "and pick the farthest."
    ),
)
FROM_LAST_PICK = Misconception(
    "from-last-pick",
    Message("Only the last pick considered"),
    Message(
        "You seem to have measured only from the last picked point. Measure from each point "
        "to the nearest of all the picked points."
    ),
)
NO_SEARCH = Misconception(
    "no-search",
    Message("w taken without a search"),
    Message(
        "You seem to have chosen w for every cluster that was closest to u or v. But w can be"
        " farther away than they were. Then another cluster may be nearer, and rule 3.2.1 "
        "looks for it."
    ),
)
OTHER_ROWS_SKIPPED = Misconception(
    "other-rows-skipped",
    Message("Only the rows that named u or v updated"),
    Message(
        "You seem to have checked only the clusters that were closest to u or v. The new "
        "cluster w has new representatives, so it can become the closest for any cluster. "
        "That is rule 3.3.1."
    ),
)
PLAIN_MEAN = Misconception(
    "plain-mean",
    Message("The plain mean for average linkage"),
    Message(
        "You seem to have added the two old distances and divided by 2. That is right only if the two "
        "clusters are equally large. Multiply each distance by the size of its cluster, and divide by "
        "the two sizes together."
    ),
)
OPPOSITE_LINKAGE = Misconception(
    "opposite-linkage",
    Message("Single and complete linkage mixed up"),
    Message(
        "You seem to have kept the wrong one of the two old distances. Single linkage keeps the smaller, "
        "and complete linkage keeps the larger. Under both, the closest pair merges."
    ),
)
