"""The lecture's five distances between two clusters, with the points between which each is measured."""

from typing import NamedTuple, cast

import numpy as np
from numpy.typing import ArrayLike

from clusterwalk.arrays import Floats
from clusterwalk.checks import as_points, check_whole
from clusterwalk.errors import InputError
from clusterwalk.hierarchy.arguments import check_alpha, points_and_origin
from clusterwalk.hierarchy.clusters import Clusters, single_points
from clusterwalk.hierarchy.fast.all_pairs import nearest_and_farthest_pair
from clusterwalk.hierarchy.geometry import NONE, tie_tolerance
from clusterwalk.hierarchy.representatives import form_clusters
from clusterwalk.pauses import in_pieces


class ClusterDistance(NamedTuple):
    """The distance between two clusters under one linkage."""

    distance: float
    ends: tuple[Floats, Floats] | None  # The two positions that are this far apart. The average has none.
    # Where the points behind those ends are in the two clusters. A centroid comes from no single point.
    points: tuple[int, int] | None


def five_distances(
    first: ArrayLike, second: ArrayLike, *, representatives: int = 10, alpha: float = 0.3
) -> dict[str, ClusterDistance]:
    """Return the distance under each linkage between two clusters, which are given as their points."""
    a, b = as_points(first), as_points(second)
    if a.shape[1] != b.shape[1]:
        raise InputError("data", "The two clusters must have the same columns.")
    (points, origin), u, v = points_and_origin(np.vstack([a, b])), 0, len(a)
    representatives, alpha = check_whole("representatives", representatives), check_alpha(alpha)
    clusters = single_points(points.copy(), "cure", representatives, alpha, tie_tolerance(points))
    owner = np.repeat([u, v], [len(a), len(b)]).astype(np.int32)
    form_clusters(clusters, owner)

    by_centroid = distance_between(clusters.centroids[[u]], clusters.centroids[[v]], "centroid")
    u_picks, v_picks = picked_rows(clusters, u), picked_rows(clusters, v)
    by_cure = distance_between(clusters.positions[u_picks], clusters.positions[v_picks], "cure")
    i, j = cast(tuple[int, int], by_cure.points)
    found = {
        "centroid": by_centroid._replace(points=None),
        **{
            name: distance_between(points[:v], points[v:], name) for name in ("single", "average", "complete")
        },
        "cure": by_cure._replace(points=(u_picks[i], v_picks[j] - v)),
    }
    return {
        name: each._replace(ends=each.ends and (origin.restore(each.ends[0]), origin.restore(each.ends[1])))
        for name, each in found.items()
    }


def distance_between(a: Floats, b: Floats, linkage: str) -> ClusterDistance:
    """Return the distance between two clusters, which are given as their representatives."""
    sums = np.zeros(len(b) if linkage == "average" else 0)
    points, columns, tolerance = np.array(a), b.T.copy(), tie_tolerance(np.vstack([a, b]))
    pairs, to_win = np.zeros(4, np.intp), np.array([np.inf, 0.0])
    for piece in in_pieces(0, len(a), len(a) * b.size):
        nearest_and_farthest_pair(points, columns, np.empty(len(b)), sums, tolerance, pairs, to_win, *piece)
    if linkage == "average":
        return ClusterDistance(float(sums.mean()) / len(a), None, None)
    i, j = (pairs[2:] if linkage == "complete" else pairs[:2]).tolist()
    return ClusterDistance(float(np.linalg.norm(a[i] - b[j])), (a[i], b[j]), (i, j))


def picked_rows(clusters: Clusters, cluster: int) -> list[int]:
    rows = [int(clusters.first_pick[cluster])]
    while (row := int(clusters.next_pick[rows[-1]])) != NONE:
        rows.append(row)
    return rows
