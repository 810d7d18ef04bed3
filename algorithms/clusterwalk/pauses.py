"""Places within a long step at which a program that runs the library can pause it, or stop it.

Nothing can interrupt compiled code, not even Ctrl-C. So long work is done in pieces of some hundredths of a
second, with a `pause_point` between them. How the work is cut never changes a result.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from clusterwalk.fast.changeover import has_changed_over

Handler = Callable[[], None]
PIECE_SECONDS = 0.03
# The first piece has about this many arithmetic operations. Later ones are sized by the time that it took.
FIRST_COMPILED_WORK, FIRST_PLAIN_WORK = 100_000_000, 2_000_000
_MOST_GROWTH = 4

_handler: ContextVar[Handler | None] = ContextVar("handler", default=None)


@contextmanager
def handled_by(handler: Handler | None) -> Iterator[None]:
    """Call `handler` at this thread's pause points. It blocks to pause the work, or raises to stop it."""
    token = _handler.set(handler)
    try:
        yield
    finally:
        _handler.reset(token)


def current_handler() -> Handler | None:
    return _handler.get()


def pause_point() -> None:
    if handler := _handler.get():
        handler()


def in_pieces(start: int, stop: int, work: int) -> Iterator[tuple[int, int]]:
    """Cut a range into consecutive pieces. `work` estimates the arithmetic operations for all of it."""
    first_work = (
        FIRST_PLAIN_WORK if work > FIRST_PLAIN_WORK and not has_changed_over() else FIRST_COMPILED_WORK
    )
    length = max(1, (stop - start) * first_work // max(1, work))
    while start < stop:
        pause_point()
        began = time.perf_counter()
        yield start, min(start + length, stop)
        taken = time.perf_counter() - began
        start += length
        length = max(1, int(length * PIECE_SECONDS / max(taken, PIECE_SECONDS / _MOST_GROWTH)))
