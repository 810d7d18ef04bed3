"""CLARA on a million points, from the array to every label, against R's `clara`.

R times itself, so its start-up and its reading of the data do not count.
Run with `python -m benchmarks.clara`.
"""

import shutil
import statistics
import subprocess
import tempfile
import tracemalloc
from collections.abc import Iterator
from pathlib import Path

import clusterwalk
from benchmarks.pam import blobs
from benchmarks.timing import Row, best_times, last, report
from clusterwalk.arrays import Floats

K = 10
PEER = "R's clara"
NO_R = "not compared: R with its cluster package is not installed"
SCRIPT = """
given <- commandArgs(TRUE)
x <- matrix(readBin(given[1], "double", file.size(given[1]) / 8), ncol = as.integer(given[2]), byrow = TRUE)
k <- as.integer(given[3])
for (seed in seq_len(as.integer(given[4]))) {
  set.seed(seed)
  taken <- system.time(
    fit <- cluster::clara(x, k, samples = 5, sampsize = 40 + 2 * k,
                          pamLike = TRUE, rngR = TRUE, keep.data = FALSE)
  )
  cat(taken[["elapsed"]], format(fit$objective, digits = 15), "\n")
}
"""


def has_r() -> bool:
    command = ["Rscript", "-e", "library(cluster)"]
    return bool(shutil.which("Rscript")) and not subprocess.run(command, capture_output=True).returncode


def run_r(points: Floats, seeds: int) -> list[tuple[float, float]]:
    """The seconds and the mean distance for each seed."""
    with tempfile.TemporaryDirectory() as folder:
        script, data = Path(folder, "clara.R"), Path(folder, "points")
        script.write_text(SCRIPT)
        points.tofile(data)
        command = ["Rscript", script, data, str(points.shape[1]), str(K), str(seeds)]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return [(float(taken), float(mean)) for taken, mean in map(str.split, lines)]


def speed(n: int, width: int, target: float | None) -> Row:
    points = blobs(n, width)

    def job() -> object:
        return last(clusterwalk.clara(points, K, keep_best=True)).labels

    ours = best_times({"ours": job}, rounds=10)["ours"]
    tracemalloc.start()
    job()
    note = f"peak memory {tracemalloc.get_traced_memory()[1] / n:.0f} bytes a point"
    tracemalloc.stop()
    case = f"CLARA, {n:,} points, {width}-D, k = {K}"
    if not has_r():
        return Row(case, ours, note=f"{note}; {NO_R}")
    return Row(case, ours, PEER, min(taken for taken, _ in run_r(points, 5)), target, note)


def quality(width: int) -> Row:
    points, case = blobs(100_000, width), f"CLARA's mean cost over 20 seeds, 100,000 points, {width}-D"
    if not has_r():
        return Row(case, note=NO_R)
    runs = (clusterwalk.clara(points, K, keep_best=True, seed=seed) for seed in range(20))
    ours = statistics.fmean(last(run).cost / len(points) for run in runs)
    theirs = statistics.fmean(mean for _, mean in run_r(points, 20))
    verdict = "" if ours <= 1.02 * theirs else " (missed)"
    note = f"{ours:.4f} against {theirs:.4f}: {ours / theirs - 1:+.1%}; target +2% or less{verdict}"
    return Row(case, peer=PEER, note=note)


def measure() -> Iterator[Row]:
    yield speed(1_000_000, 2, 8)
    yield speed(1_000_000, 8, 5)
    yield speed(100_000, 2, None)
    yield speed(100_000, 50, None)
    yield quality(2)
    yield quality(8)


if __name__ == "__main__":
    report(measure())
