"""How a job's generator is run for one slice of time, and how that time is counted.

One step of the library can take a minute. To be paused in the middle of it, the generator runs in a thread of
its own, which blocks at one of the library's pause points. The thread ends when a slice ends at a step.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from contextvars import ContextVar

from clusterwalk.fast.changeover import seconds_without_machine_code
from clusterwalk.pauses import handled_by
from clusterwalk_app.platforms import thread_seconds

# The scheduler sets this to a function that waits while more urgent work is going on.
giving_way: ContextVar[Callable[[], None]] = ContextVar("giving_way", default=lambda: None)


class Abandoned(BaseException):
    """Ends work that nobody waits for any more. It is no Exception, so that the work cannot catch it."""


class _ThisThread(threading.local):
    seconds_of_helpers = 0.0


_this_thread = _ThisThread()


def counted_seconds() -> float:
    """Read the clock for limits: the processor time of this thread, and of those that it has waited for.

    So a busy server does not change what is allowed. Nor does a first start, whose slow kernels are left out.
    """
    return thread_seconds() - seconds_without_machine_code() + _this_thread.seconds_of_helpers


def _is_finished_by(work: Iterator[None], is_time_up: Callable[[], bool]) -> bool:
    """Run the generator until the time is up at one of its yields. Return whether it has ended instead."""
    return not any(is_time_up() for _pause in work)


class Slices:
    """Runs a generator in the caller's thread. It pauses only where it yields."""

    def __init__(self, work: Iterator[None]) -> None:
        self.seconds = 0.0
        self._work = work

    def run_one(self, length: float, check_limits: Callable[[], None]) -> bool:
        """Work for about so many seconds, and return whether the work is finished."""
        deadline, start = time.perf_counter() + length, counted_seconds() - self.seconds
        give_way = giving_way.get()

        def within_a_step() -> None:
            give_way()
            if time.perf_counter() > deadline:
                self.seconds = counted_seconds() - start
                check_limits()

        try:
            with handled_by(within_a_step):
                return _is_finished_by(self._work, lambda: time.perf_counter() > deadline)
        finally:
            self.seconds = counted_seconds() - start

    def abandon(self) -> None:
        """Free the generator's memory. It cannot go on afterwards."""
        self._work = iter(())


class SlicesWithinSteps(Slices):
    """Also pauses at the library's pause points. The work must hold no lock there, as a pause can last."""

    def __init__(self, work: Iterator[None]) -> None:
        super().__init__(work)
        self._resumed, self._handed_back = threading.Semaphore(0), threading.Semaphore(0)
        self._is_within_a_step = self._is_abandoned = self._is_finished = False
        self._errors: list[BaseException] = []

    def run_one(self, length: float, check_limits: Callable[[], None]) -> bool:
        self._deadline, self._give_way, before = time.perf_counter() + length, giving_way.get(), self.seconds
        if self._is_within_a_step:
            self._resumed.release()
        else:
            threading.Thread(target=self._run, name="job", daemon=True).start()
        self._handed_back.acquire()
        _this_thread.seconds_of_helpers += self.seconds - before
        if self._errors:
            raise self._errors.pop()
        return self._is_finished

    def abandon(self) -> None:
        super().abandon()
        self._is_abandoned = True
        self._resumed.release()

    def _is_time_up(self) -> bool:
        return time.perf_counter() > self._deadline

    def _run(self) -> None:
        self._start = counted_seconds() - self.seconds
        giving_way.set(lambda: self._give_way())
        try:
            with suppress(Abandoned), handled_by(self._within_a_step):
                self._is_finished = _is_finished_by(self._work, self._is_time_up)
        except BaseException as error:
            self._errors.append(error)
        self._hand_back(is_within_a_step=False)

    def _within_a_step(self) -> None:
        self._give_way()
        if self._is_time_up():
            self._hand_back(is_within_a_step=True)
            self._resumed.acquire()
        if self._is_abandoned:
            raise Abandoned

    def _hand_back(self, is_within_a_step: bool) -> None:
        self.seconds, self._is_within_a_step = counted_seconds() - self._start, is_within_a_step
        self._handed_back.release()
