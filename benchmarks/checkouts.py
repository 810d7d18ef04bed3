"""PAM, CLARA and CURE in 2 to 10 columns, against the same library in another checkout.

Run with `python -m benchmarks.checkouts FOLDER [NAME…]`, where the names choose among pam, clara and cure.
Each checkout runs in its own process, and the two take turns. The exit status is 1 if any case has less than
80% of the other checkout's speed, or finds other clusters.
"""

import argparse
import hashlib
import math
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import platformdirs

import clusterwalk
from benchmarks.pam import blobs, uniform
from benchmarks.timing import last

HERE = Path(__file__).parents[1]
LEAST_RATIO = 0.8
SECONDS_PER_CASE = 2.0
FEWEST_TURNS = 3
DATA = {
    "points in blobs": blobs,
    "uniform points": uniform,
    "points in hundredths near 5,000": lambda n, width: np.round(blobs(n, width) + 5000, 2),
}


class Case(NamedTuple):
    algorithm: str
    n: int
    width: int
    data: str


CASES = [
    *(
        Case(algorithm, n, width, data)
        for algorithm, n in (("pam", 1000), ("cure", 2000))
        for width in (2, 5, 10)
        for data in ("points in blobs", "uniform points")
    ),
    *(
        Case(algorithm, n, width, "points in blobs")
        for algorithm, n in (("pam", 5000), ("clara", 10_000), ("clara", 1_000_000), ("cure", 10_000))
        for width in (2, 10)
    ),
    Case("pam", 1000, 2, "points in hundredths near 5,000"),
    Case("clara", 1_000_000, 2, "points in hundredths near 5,000"),
]


@lru_cache(maxsize=1)
def points_of(case: Case) -> Any:
    return DATA[case.data](case.n, case.width)


def serve() -> None:
    """In a worker: read the number of a case, run it, and print its seconds and a hash of its labels."""
    if hasattr(clusterwalk, "compile_kernels"):  # An older checkout compiles in the first turn.
        clusterwalk.compile_kernels()
    print(clusterwalk.__file__, flush=True)
    for line in sys.stdin:
        case = CASES[int(line)]
        points = points_of(case)
        start = time.perf_counter()
        labels = last(getattr(clusterwalk, case.algorithm)(points, 10)).labels
        taken = time.perf_counter() - start
        print(taken, hashlib.sha256(labels.astype(np.int64).tobytes()).hexdigest(), flush=True)


@contextmanager
def worker(checkout: Path) -> Iterator[Any]:
    """Start a process that imports the library from that checkout, and writes nothing there."""
    library = checkout.resolve() / "algorithms"
    env = {**os.environ, "PYTHONPATH": str(library), "PYTHONDONTWRITEBYTECODE": "1"}
    if checkout != HERE:  # Version 0.1.0 would otherwise keep its machine code beside its sources.
        env["NUMBA_CACHE_DIR"] = str(platformdirs.user_cache_path("clusterwalk") / "other-checkouts")
    command = [sys.executable, "-c", "from benchmarks.checkouts import serve; serve()"]
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=HERE, env=env, **pipes) as process:
        if not Path(process.stdout.readline().strip()).is_relative_to(library):
            sys.exit(f"There is no library to run in {library}.")
        yield process


def run(process: Any, case: Case) -> tuple[float, str]:
    print(CASES.index(case), file=process.stdin, flush=True)
    taken, labels = process.stdout.readline().split()
    return float(taken), labels


def compare(case: Case, ours: Any, theirs: Any) -> bool:
    """Print the case's best times, after a first turn that compiles. Return whether it passes."""
    same = run(ours, case)[1] == run(theirs, case)[1]
    our_best = their_best = math.inf
    turns, deadline = 0, time.monotonic() + SECONDS_PER_CASE
    while turns < FEWEST_TURNS or time.monotonic() < deadline:
        our_best, their_best = min(our_best, run(ours, case)[0]), min(their_best, run(theirs, case)[0])
        turns += 1
    ratio = their_best / our_best
    print(
        f"| {case.algorithm.upper()}, {case.n:,} {case.data}, {case.width}-D "
        f"| {our_best * 1000:.1f} ms | {their_best * 1000:.1f} ms "
        f"| {ratio:.0%}{'' if ratio >= LEAST_RATIO else ' (missed)'} | {'same' if same else 'DIFFERENT'} |",
        flush=True,
    )
    return same and ratio >= LEAST_RATIO


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the root of the other checkout")
    parser.add_argument("names", nargs="*", default=["pam", "clara", "cure"], help="the algorithms to run")
    arguments = parser.parse_args()
    cases = sorted(case for case in CASES if case.algorithm in arguments.names)
    if not cases:
        parser.error("Choose among pam, clara and cure.")
    with worker(HERE) as ours, worker(arguments.folder) as theirs:
        print("| Case, k = 10 | This checkout | The other | Our speed | Clusters |\n|---|--:|--:|--:|---|")
        passed = [compare(case, ours, theirs) for case in cases]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
