"""Sharing a long loop with a second processor core."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from clusterwalk.fast.jit import HAS_COMPILER

# Only machine code can run on two cores at once. Python in a browser has no threads at all.
HAS_SECOND_THREAD = HAS_COMPILER and sys.platform not in ("emscripten", "wasi")
# With fewer arithmetic operations than this, starting a thread costs more time than it saves.
WORTH_A_THREAD = 8_000_000


def in_halves(job: Callable[[int, int], object], count: int, work: int) -> None:
    """Run `job(start, stop)` over `range(count)`, on two threads if there is much work.

    `work` estimates the number of arithmetic operations. The job must write only to its own part of the
    output, so that the split never changes a result.
    """
    if work < WORTH_A_THREAD or count < 2 or not HAS_SECOND_THREAD:
        job(0, count)
        return
    with ThreadPoolExecutor(1) as second_thread:
        other_half = second_thread.submit(job, count // 2, count)
        job(0, count // 2)
        other_half.result()
