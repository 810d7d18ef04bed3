"""Sharing a long loop with a second processor core."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait

from clusterwalk.fast.jit import HAS_COMPILER
from clusterwalk.pauses import PIECE_SECONDS, current_handler, handled_by, in_pieces, pause_point

# Only machine code can run on two cores at once. Python in a browser has no threads at all.
HAS_SECOND_THREAD = HAS_COMPILER and sys.platform not in ("emscripten", "wasi")
# With fewer arithmetic operations than this, starting a thread costs more time than it saves.
WORTH_A_THREAD = 8_000_000


def in_halves(job: Callable[[int, int], object], count: int, work: int) -> None:
    """Run `job(start, stop)` over `range(count)` piece by piece, on two threads if there is much work.

    `work` estimates the number of arithmetic operations. The job must write only to its own part of the
    output, so that the split never changes a result. The second thread takes the pieces from `count // 2` on.
    """

    def run(start: int, stop: int) -> None:
        for piece in in_pieces(start, stop, work * (stop - start) // count):
            job(*piece)

    if work < WORTH_A_THREAD or count < 2:
        pause_point()
        job(0, count)
    elif HAS_SECOND_THREAD:
        _side_by_side(lambda: run(0, count // 2), lambda: run(count // 2, count))
    else:
        run(0, count)


def _side_by_side(first: Callable[[], None], second: Callable[[], None]) -> None:
    """Run `second` in another thread, which pauses and stops whenever this one does."""
    handler, gate, outcome = current_handler(), threading.Lock(), Future[None]()
    is_stopped = False

    def pause_both() -> None:
        if handler:
            with gate:
                handler()

    def wait_at_gate() -> None:
        with gate:
            if is_stopped:
                raise CancelledError

    def run_second() -> None:
        try:
            with handled_by(wait_at_gate):
                second()
            outcome.set_result(None)
        except BaseException as error:
            outcome.set_exception(error)

    # It is a daemon, so that work which is paused does not keep the program from ending.
    threading.Thread(target=run_second, daemon=True).start()
    try:
        with handled_by(pause_both):
            first()
        while not wait([outcome], PIECE_SECONDS).done:
            pause_both()
    finally:
        is_stopped = True
    outcome.result()
