"""Runs of every algorithm, reduced to hashes, so that two ways of running the kernels can be compared."""

import hashlib
import json
from pathlib import Path

import numpy as np

from clusterwalk import clara, clarans, cure, hierarchical, kmeans, pam
from clusterwalk.hierarchy import five_distances
from clusterwalk.hierarchy.clusters import LINKAGES
from clusterwalk.hierarchy.hierarchical import HIERARCHICAL_LINKAGES
from tests.oracles.distances import KINDS, METRICS, random_case

ROOT = Path(__file__).parents[2]


def medoid_walk(steps):
    for step in steps:
        table = getattr(step, "swap_costs", None)
        yield step.kind, getattr(step, "cost", None), None if table is None else table.tolist()
    yield step.labels.tolist()


def cure_walk(steps):
    steps = list(steps)
    merges = [step for step in steps if hasattr(step, "u")]
    yield [(step.u, step.v, step.distance) for step in merges], steps[-1].labels.tolist()
    for step in merges[:: len(merges) // 3]:
        yield step.queue, step.changes, step.state.cells


def matrix_walk(steps):
    tree = list(steps)[-1].dendrogram
    yield tree.pairs.tolist(), tree.heights.tolist(), tree.sizes.tolist()


def walks():
    """Yield a name and a walk. The sizes reach the blocks, the tiles, the cache and the spanning tree."""
    for seed, metric in enumerate(METRICS):
        for kind, n in zip(KINDS, (40, 270, 30, 12), strict=True):
            data, keywords = random_case(seed, metric, kind, n)
            yield f"pam {metric} {kind}", medoid_walk(pam(data, 3, init="build", **keywords))
            if n < 100:
                yield f"clarans {metric} {kind}", medoid_walk(clarans(data, 2, **keywords))
                yield f"clara {metric} {kind}", medoid_walk(clara(data, 2, sample_size=10, **keywords))
                yield f"matrix {metric} {kind}", matrix_walk(hierarchical(data, **keywords))
    random = np.random.RandomState(0)
    for name, points in {
        "ties": random.randint(0, 9, (110, 2)) / 10 + 5000,
        "wide": random.normal(size=(70, 9)),
        "huge": random.normal(size=(40, 2)) * 1e139,
        "tiny": random.normal(size=(40, 3)) * 1e-130,
    }.items():
        yield f"kmeans {name}", medoid_walk(kmeans(points, 5))
        yield f"five distances {name}", [five_distances(points[:15], points[15:])]
        yield f"stages {name}", cure_walk(cure(points, 2, sample_size=36, partitions=2, drop_outliers=True))
        for linkage in LINKAGES:
            yield f"cure {linkage} {name}", cure_walk(cure(points, 2, linkage=linkage))
        for linkage in HIERARCHICAL_LINKAGES:
            yield f"matrix {linkage} {name}", matrix_walk(hierarchical(points, linkage=linkage))


def hashes():
    with np.printoptions(floatmode="unique", threshold=10**9):
        return {name: hashlib.sha256(repr(list(walk)).encode()).hexdigest() for name, walk in walks()}


if __name__ == "__main__":
    print(json.dumps(hashes()))
