"""PAM from points to the last step, against SciPy's distances and the Rust `kmedoids` package.

FastPAM1 makes the same swaps as PAM. FasterPAM is another search, which takes the first good swap that
it meets and has no table to show. Run with `python -m benchmarks.pam`.
"""

from collections.abc import Callable, Iterator
from typing import Any

import kmedoids
import numpy as np
from scipy.spatial.distance import cdist, pdist, squareform

import clusterwalk
from benchmarks.timing import Row, best_times, last, report
from clusterwalk.arrays import Floats


def blobs(n: int, width: int = 2, count: int = 10) -> Floats:
    random = np.random.RandomState(n + width)
    return random.uniform(-10, 10, (count, width))[random.randint(0, count, n)] + random.randn(n, width)


def uniform(n: int, width: int = 2) -> Floats:
    return np.random.RandomState(n + width).rand(n, width)


def headline(name: str, points: Floats) -> Iterator[Row]:
    """The mean over several starts where that is quick, as the number of swaps varies by luck.

    FasterPAM counts with its threads or without, whichever is quicker.
    """
    seeds = range(max(1, 8000 // len(points)))
    starts = [next(clusterwalk.pam(points, 10, seed=seed)).medoids for seed in seeds]

    def theirs(search: Callable[..., Any], **keywords: Any) -> Callable[[], object]:
        return lambda: [search(cdist(points, points), start.copy(), **keywords) for start in starts]

    times = best_times(
        {
            "ours": lambda: [last(clusterwalk.pam(points, 10, seed=seed)).labels for seed in seeds],
            "fastpam1": theirs(kmedoids.fastpam1),
            "fasterpam": theirs(kmedoids.fasterpam),
            "one thread": theirs(kmedoids.fasterpam, n_cpu=1),
        }
    )
    times["fasterpam"] = min(times["fasterpam"], times["one thread"])
    case, count = f"PAM, {len(points):,} {name}, k = 10", len(starts)
    note = f"mean of {count} starts" if count > 1 else ""
    for peer, target in (("fastpam1", 8), ("fasterpam", 2)):
        yield Row(case, times["ours"] / count, f"cdist + {peer}", times[peer] / count, target, note)


def peer_matrices(data: Floats, metric: str, keywords: dict[str, Any]) -> dict[str, Callable[[], Floats]]:
    """SciPy's ways to the matrix. Gower on numbers is Manhattan on columns scaled by their range."""
    if metric == "precomputed":
        return {"": lambda: data}
    if metric == "gower":
        data = data / np.ptp(data, axis=0) / data.shape[1]
    name: Any = "cityblock" if metric in ("manhattan", "gower") else metric
    return {
        "cdist + ": lambda: cdist(data, data, name, **keywords),
        "pdist + ": lambda: squareform(pdist(data, name, **keywords)),
    }


def variant(
    case: str, data: Floats, k: int = 10, metric: str = "euclidean", init: str = "random", **keywords: Any
) -> Row:
    """Against FastPAM1 from the same start, with whichever matrix is quicker."""

    def steps() -> Iterator[Any]:
        return clusterwalk.pam(data, k, metric=metric, init=init, **keywords)

    start = next(steps()).medoids

    def theirs(matrix: Floats) -> Any:
        if init == "build":
            return kmedoids.fastpam1(matrix, k, init="build", max_iter=10_000)
        rows = np.argsort((1 / matrix.sum(axis=1)) @ matrix)[:k] if init == "park-jun" else start.copy()
        return kmedoids.fastpam1(matrix, rows, max_iter=10_000)

    results: dict[str, Any] = {}
    jobs: dict[str, Callable[[], object]] = {"ours": lambda: results.update(ours=last(steps()))}
    for name, matrix in peer_matrices(data, metric, keywords).items():
        jobs[f"{name}fastpam1"] = lambda matrix=matrix: results.update(theirs=theirs(matrix()))
    times = best_times(jobs, rounds=5, budget=1.0)
    ours, peer = times.pop("ours"), min(times, key=times.__getitem__)
    ratio = results["ours"].cost / results["theirs"].loss
    note = "same cost" if abs(ratio - 1) < 1e-9 else f"our cost {100 * (ratio - 1):+.2g}%"
    return Row(f"PAM, {len(data):,} objects, {case}", ours, peer, times[peer], 2, note)


def measure() -> Iterator[Row]:
    for n in (1000, 2000, 5000):
        yield from headline("points in blobs", blobs(n))
        yield from headline("uniform points", uniform(n))
    points = blobs(2000)
    for metric in ("manhattan", "sqeuclidean", "gower"):
        yield variant(metric, points, metric=metric)
    for p in (1.5, 3):
        yield variant(f"minkowski, p = {p}", points, metric="minkowski", p=p)
    yield variant("a matrix", cdist(points, points), metric="precomputed")
    for init in ("build", "park-jun"):
        yield variant(f"start {init}", points, init=init)
    for k in (2, 30, 100):
        yield variant(f"k = {k}", points, k)
    for width in (1, 3, 8, 20, 50):
        yield variant(f"{width}-D", blobs(2000, width))
    yield variant("one 50-D cluster, k = 2", blobs(2000, 50, count=1), 2)
    yield variant("one giant cluster", np.vstack([blobs(1950, count=1), 10 * blobs(50)]))
    yield variant("36 distinct", np.floor(uniform(2000) * 6))
    yield variant("a grid", np.indices((50, 40), float).reshape(2, -1).T.copy())
    for n, width, k in ((10_000, 2, 100), (10_000, 50, 10), (50_000, 2, 10)):
        points = blobs(n, width)
        taken = best_times({"ours": lambda points=points, k=k: last(clusterwalk.pam(points, k))}, rounds=1)
        yield Row(f"PAM, {n:,} objects, {width}-D, k = {k}", taken["ours"])


if __name__ == "__main__":
    report(measure())
