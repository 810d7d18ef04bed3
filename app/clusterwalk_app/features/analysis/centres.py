"""Finds where two runs with the same clusters put a cluster's centre in very different places."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from clusterwalk.arrays import Floats, Rows
from clusterwalk.assignment import is_lower
from clusterwalk_app.methods.registry import clustering_of
from clusterwalk_app.runs.run import Run


class CentreGap(NamedTuple):
    """The distance between two centres of one cluster. A medoid counts as a centre."""

    distance: float
    labels: dict[str, int]  # the cluster's label in each run
    pulled_side: str = ""  # the run whose mean was pulled away, if one point explains most of the gap
    outlier: str = ""  # that point's name


def _centres(run: Run) -> Floats | None:
    found, objects = clustering_of(run), run.objects
    if objects.is_matrix or objects.metric or objects.categorical:
        return None  # The distance in a straight line means nothing there.
    return found.centres if found.medoid_rows is None else objects.values[found.medoid_rows]


def _large_gap(
    run: Run, rows: Rows, centres: Mapping[str, Floats], labels: dict[str, int]
) -> CentreGap | None:
    """A gap is large if most of the cluster's points lie nearer to one centre than the other centre does."""
    points, gap = run.objects.values[rows], float(np.linalg.norm(centres["a"] - centres["b"]))
    distances = {side: np.linalg.norm(points - centre, axis=1) for side, centre in centres.items()}
    central, other = sorted(distances, key=lambda side: float(np.median(distances[side])))
    if not distances[central].any() or not is_lower(float(np.median(distances[central])), gap):
        return None
    farthest = int(distances[central].argmax())
    is_mean = np.linalg.norm(points.mean(axis=0) - centres[other]) < gap / 1000
    if is_mean and np.linalg.norm(np.delete(points, farthest, 0).mean(axis=0) - centres[central]) < gap / 2:
        return CentreGap(gap, labels, other, run.objects.name(int(rows[farthest])))
    return CentreGap(gap, labels)


def widest_gap(a: Run, b: Run, partners: Mapping[int, int]) -> CentreGap | None:
    """Return the widest of the large gaps. `partners` pairs each of A's clusters with the same one in B."""
    of_a, of_b = _centres(a), _centres(b)
    if of_a is None or of_b is None or a.settings.preparation != b.settings.preparation:
        return None
    labels = clustering_of(a).labels()
    gaps = (
        _large_gap(a, rows, {"a": of_a[ours], "b": of_b[theirs]}, {"a": ours, "b": theirs})
        for ours, theirs in partners.items()
        if len(rows := np.flatnonzero(labels == ours))
    )
    return max(filter(None, gaps), key=lambda gap: gap.distance, default=None)
