"""k-means, CLARANS and the quality measures, against scikit-learn where it has them.

Run with `python -m benchmarks.library`.
"""

from collections.abc import Callable, Iterator

from sklearn import metrics
from sklearn.cluster import KMeans

import clusterwalk
from benchmarks.pam import blobs
from benchmarks.timing import Row, best_times, last, report
from clusterwalk import quality
from clusterwalk.distances import make_space


def against(case: str, ours: Callable[[], object], theirs: Callable[[], object]) -> Row:
    times = best_times({"ours": ours, "theirs": theirs}, rounds=3)
    return Row(case, times["ours"], "scikit-learn", times["theirs"])


def kmeans(n: int, width: int, k: int) -> Row:
    points = blobs(n, width)
    centres = next(clusterwalk.kmeans(points, k)).centres
    return against(
        f"k-means, {n:,} points, {width}-D, k = {k}, up to 30 moves",
        lambda: last(clusterwalk.kmeans(points, k, max_iterations=30)).labels,
        lambda: KMeans(k, init=centres.copy(), n_init=1, tol=0, max_iter=30).fit(points),
    )


def silhouette(n: int, width: int) -> Row:
    points = blobs(n, width)
    labels = last(clusterwalk.clara(points, 10)).labels
    return against(
        f"Silhouettes, {n:,} points, {width}-D",
        lambda: quality.silhouette(make_space(points), labels),
        lambda: metrics.silhouette_samples(points, labels),
    )


def agreement(n: int) -> Row:
    first, second = (last(clusterwalk.clara(blobs(n), k)).labels for k in (10, 30))
    return against(
        f"Adjusted Rand index, {n:,} objects",
        lambda: quality.adjusted_rand_index(first, second),
        lambda: metrics.adjusted_rand_score(first, second),
    )


def clarans(n: int, k: int) -> Row:
    points = blobs(n)
    times = best_times({"ours": lambda: last(clusterwalk.clarans(points, k))}, rounds=1)
    return Row(f"CLARANS, {n:,} points, k = {k}", times["ours"])


def measure() -> Iterator[Row]:
    yield kmeans(1_000_000, 2, 10)
    yield kmeans(100_000, 50, 30)
    yield silhouette(10_000, 2)
    yield silhouette(10_000, 50)
    yield agreement(1_000_000)
    yield clarans(1000, 10)
    yield clarans(10_000, 10)


if __name__ == "__main__":
    report(measure())
