"""Exams through HTTP, asked for as their page does: by its progress, and then the file."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import numpy as np

from benchmarks.timing import Row, duration, report, seconds
from clusterwalk_app.features.practice.kinds import KINDS
from tests.support.server import serving

FRAME = "/api/pam/frame?data=ten-points&step=1&beat={beat}"
BEATS = 10
SECONDS_BETWEEN_FRAMES = 0.5


def _download(url, form):
    """Return the time at the start, at each report of progress and at the end, and the file."""
    times = [time.perf_counter()]
    with httpx.Client(base_url=url, timeout=300) as client:
        while not client.post("/exams/progress", data=form).raise_for_status().json()["done"]:
            times.append(time.perf_counter())
        file = client.post("/exams", data=form).raise_for_status().content
    return [*times, time.perf_counter()], file


def _frame_time(client, turn):
    return seconds(lambda: client.get(FRAME.format(beat=turn % BEATS)).raise_for_status())


def measure():
    exam = {"kind": list(KINDS), "seed": "2027"}
    with tempfile.TemporaryDirectory() as folder, serving(folder) as server:
        times, _file = _download(server.url, exam | {"variants": "30", "output": "sheets"})
        yield Row("30 exam sheets of every kind", times[-1] - times[0])

        with httpx.Client(base_url=server.url, timeout=300) as student, ThreadPoolExecutor(1) as instructor:
            idle, busy = [_frame_time(student, turn) for turn in range(2 * BEATS)], []
            quiz = instructor.submit(
                _download, server.url, exam | {"variants": "300", "output": "moodle.xml"}
            )
            while not quiz.done():
                busy.append(_frame_time(student, len(busy)))
                time.sleep(SECONDS_BETWEEN_FRAMES)
        times, file = quiz.result()
        assert file.count(b'type="cloze"') == 300 * len(KINDS)
        yield Row(
            "300 variants of every kind for Moodle",
            times[-1] - times[0],
            note=f"should be under 60 s; {len(file) / 2**20:.0f} MB; {len(times) - 2} reports of progress, "
            f"at most {duration(np.diff(times).max())} apart",
        )
        yield Row(
            "another user's frame meanwhile, median",
            np.median(busy),
            note=f"slowest of {len(busy)}: {duration(max(busy))}; when idle, {duration(np.median(idle))}",
        )


if __name__ == "__main__":
    report(measure())
