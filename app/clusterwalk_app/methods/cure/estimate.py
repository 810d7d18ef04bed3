"""How long CURE is likely to take. That depends on how much of the data its kd-tree can rule out."""

from dataclasses import replace

import numpy as np

from clusterwalk.arrays import Floats
from clusterwalk.fast.jit import HAS_COMPILER
from clusterwalk.hierarchy.fast.distance_cache import cached_rows
from clusterwalk_app.runs.algorithm import Options
from clusterwalk_app.runs.estimate import Estimate
from clusterwalk_app.runs.objects import Objects
from clusterwalk_app.text import Message

# A search in the tree cannot use vector instructions, and a run makes a few searches for each point.
# Without a compiler it cannot use numpy either, as the other algorithms do.
_OPERATIONS_FOR_EACH_VALUE = 20 if HAS_COMPILER else 200
_PROBES, _MOST_PROBED_VALUES = 5, 3_000_000
_NEAR = 1.5  # The tree cannot rule out a point that is less than this many times as far as the nearest.


def estimate(objects: Objects, options: Options) -> Estimate:
    n, width = min(objects.n, options.get("sample_size") or objects.n), objects.values.shape[1]
    advice = Message("set a smaller sample size, or use fewer columns")
    pairs = n * n * (1 if options["partitions"] == 1 else 1 / options["partitions"] + 1 / 9)
    if cached_rows(n, width, options["linkage"]):
        return Estimate(pairs * width, advice, "sample_size")
    worst = Estimate(_OPERATIONS_FOR_EACH_VALUE * pairs * width, advice, "sample_size")
    if worst.is_small:
        return worst
    return replace(worst, operations=worst.operations * _share_searched(objects.values))


def _share_searched(points: Floats) -> float:
    """Estimate the share of the points that a search must measure. In many independent columns it is all."""
    sample = points[:: 1 + points.size // _MOST_PROBED_VALUES]
    sample = sample / (np.abs(sample).max() or 1)
    shares = []
    for probe in sample[:: 1 + len(sample) // _PROBES]:
        distances = np.linalg.norm(sample - probe, axis=1)
        apart = distances[distances > 0]
        shares.append(np.count_nonzero(apart < _NEAR * apart.min(initial=np.inf)) / len(sample))
    return float(np.median(shares))
