"""Small runs that call every kernel, in order to compile them all ahead of their use."""

import numpy as np

from clusterwalk.distances import make_space
from clusterwalk.fast import changeover
from clusterwalk.fast.distance_kernels import TILE
from clusterwalk.fast.jit import HAS_COMPILER
from clusterwalk.fast.nearest import cost_of_medoids
from clusterwalk.hierarchy import cure, five_distances, hierarchical
from clusterwalk.hierarchy.steps import Merged
from clusterwalk.partitioning.clarans import clarans
from clusterwalk.partitioning.kmeans import kmeans
from clusterwalk.partitioning.pam import pam
from clusterwalk.quality import silhouette


def compile_kernels() -> None:
    """Compile all the inner loops now, or load them from the disk, so that later runs are at full speed."""
    call_every_kernel(first="")


def call_every_kernel(first: str) -> None:
    """Fetch all machine code. If `first` names a module of the hierarchy package, begin with that package."""
    if not HAS_COMPILER:
        return
    runs = [_medoids, _cure, _means, _matrix, _the_rest]
    if first.startswith("clusterwalk.hierarchy"):
        runs.insert(0, runs.pop(1))
    with changeover.eagerly():
        for run in runs:
            run()


def _points(n: int, width: int = 2) -> np.ndarray:
    return np.random.RandomState(0).rand(n, width)


def _medoids() -> None:
    list(pam(_points(6), 2))
    list(clarans(_points(6), 2))
    cost_of_medoids(make_space(_points(6)), np.arange(2))


def _cure() -> None:
    merged = next(step for step in list(cure(_points(8), 2, sample_size=6)) if isinstance(step, Merged))
    clusters = merged.state.order
    merged.replay.distances_from(clusters[0], clusters[1:])


def _means() -> None:
    list(kmeans(_points(6), 2))


def _matrix() -> None:
    list(hierarchical(_points(6)))
    list(hierarchical(np.arange(100), linkage="single"))  # The spanning tree, with ties.


def _the_rest() -> None:
    with_offset = [[5000.1, 1], [5000.2, 2]]  # CURE stores it by row, and the others store it by column.
    make_space(with_offset)
    cure(with_offset, 1)
    for n in (6, TILE + 1):
        silhouette(make_space(_points(n)), np.arange(n) % 2)
    five_distances(_points(2), _points(3))
    list(cure(_points(33, 5), 31, linkage="average", clusters=[[0, 1]]))  # The cache of distances.
