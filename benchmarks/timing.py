"""What the benchmarks share: timing ours against its peers, and printing the table.

A benchmark module has `measure() -> Iterator[Row]`, and ends with `report(measure())`.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

import clusterwalk

Item = TypeVar("Item")


@dataclass(frozen=True)
class Row:
    """One line of the table. Times are in seconds; `target` is how many times faster ours should be."""

    case: str
    ours: float | None = None
    peer: str = ""
    theirs: float | None = None
    target: float | None = None
    note: str = ""

    @property
    def speedup(self) -> float | None:
        return self.theirs / self.ours if self.ours and self.theirs else None

    @property
    def missed(self) -> bool:
        return self.target is not None and self.speedup is not None and self.speedup < self.target


def last(steps: Iterable[Item]) -> Item:
    """Run a generator to its end."""
    return deque(steps, maxlen=1)[0]


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def best_times(
    jobs: Mapping[str, Callable[[], object]], *, rounds: int = 7, budget: float = 3.0
) -> dict[str, float]:
    """Each job's best time. They take turns, so that a busy spell slows them all alike.

    A job sits out the later rounds once it has had two turns and `budget` seconds. The first turn
    warms it up.
    """
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds + 1):
        for name, job in jobs.items():
            if len(times[name]) < 2 or math.fsum(times[name]) < budget:
                times[name].append(seconds(job))
    return {name: min(taken) for name, taken in times.items()}


def duration(taken: float | None) -> str:
    if taken is None:
        return ""
    return f"{taken:.2f} s" if taken >= 0.9995 else f"{taken * 1000:.3g} ms"


def report(rows: Iterable[Row]) -> None:
    """Print a Markdown table, each row as soon as it is measured. The rows are measured on machine code."""
    clusterwalk.compile_kernels()
    print("| Case | Ours | Peer | Peer's time | Speed-up | Target | Note |")
    print("|---|--:|---|--:|--:|--:|---|")
    for row in rows:
        speedup = "" if row.speedup is None else f"{row.speedup:.1f}×"
        target = "" if row.target is None else f"{row.target:g}×{' (missed)' if row.missed else ''}"
        cells = (row.case, duration(row.ours), row.peer, duration(row.theirs), speedup, target, row.note)
        print(f"| {' | '.join(cells)} |", flush=True)
