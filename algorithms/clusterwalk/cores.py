"""Sharing a long loop with a second core."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

# In rough arithmetic operations. Below it, starting a thread costs more than it saves.
WORTH_A_THREAD = 8_000_000


def in_halves(job: Callable[[int, int], object], count: int, work: int) -> None:
    """Run `job(start, stop)` over `range(count)`, on two threads if there is much work.

    The job writes only to its own part of the output, so the split never changes a result.
    """
    if work < WORTH_A_THREAD or count < 2:
        job(0, count)
        return
    with ThreadPoolExecutor(1) as helper:
        other_half = helper.submit(job, count // 2, count)
        job(0, count // 2)
        other_half.result()
