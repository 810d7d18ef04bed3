"""The same clusters as other libraries find, on data without ties."""

import numpy as np
import pytest
from pyclustering.cluster.cure import cure as their_cure
from scipy.cluster.hierarchy import linkage as their_linkage

from clusterwalk.hierarchy import cure


def blobs(n, d):
    random = np.random.RandomState(n + d)
    return random.uniform(0, 10, (6, d))[random.randint(0, 6, n)] + random.normal(size=(n, d))


@pytest.mark.parametrize(
    ("n", "d", "most", "alpha"), [(1500, 2, 10, 0.3), (400, 3, 4, 0.6), (600, 10, 10, 0.3), (300, 2, 20, 0.1)]
)
def test_pyclustering(n, d, most, alpha):
    points = blobs(n, d)
    peer = their_cure(points.tolist(), 12, most, alpha)
    peer.process()
    *_, last = cure(points, 12, representatives=most, alpha=alpha)
    ours = [np.flatnonzero(last.labels == label).tolist() for label in range(12)]
    assert ours == sorted(map(sorted, peer.get_clusters()))


@pytest.mark.parametrize("linkage", ["centroid", "single", "average", "complete"])
@pytest.mark.parametrize(("n", "d"), [(1200, 2), (700, 8), (300, 40)])
def test_scipy(linkage, n, d):
    points = blobs(n, d)
    ids = list(range(n))
    _, *steps, _ = cure(points, 1, linkage=linkage)
    for step, (a, b, distance, size) in zip(steps, their_linkage(points, linkage), strict=True):
        ids.append(min(ids[int(a)], ids[int(b)]))
        assert ({step.u, step.v}, step.size) == ({ids[int(a)], ids[int(b)]}, size)
        assert step.distance == pytest.approx(distance)
