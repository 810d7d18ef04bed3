"""Frames of large runs for ten students, none of them cached, while an instructor makes files."""

import asyncio
import itertools
from contextlib import suppress

from benchmarks.students import Connection, moments_of, percentile_row, stepping, warm_server
from benchmarks.timing import duration, report
from clusterwalk_app.features.practice.kinds import KINDS

STUDENTS, SECONDS = 10, 6
RUNS = [("pam", "data=blobs&n=2000&k=8"), ("cure", "data=moons&n=2000&k=2")]


def _exam(output):
    order = {"kind": list(KINDS), "variants": 300, "output": output}
    return lambda connection, turn: connection.post("/exams", order | {"seed": f"{output} {turn}"})


def _download(path):
    return lambda connection, turn: connection.get(f"{path}&data_seed={turn + 100}", keeps_body=False)


CASES = {
    "keys of 300 variants": _exam("key"),
    "Moodle quizzes of 300 variants": _exam("moodle.xml"),
    "decks": _download("/slides/cure.pptx?data=blobs&n=30&k=3"),
    "offline files": _download("/export/cure?data=blobs&n=30&k=3"),
    "handouts of 5,000 points": _download("/handout/cure?data=moons&n=5000&k=2"),
    "steps.json of 10,000 points": _download("/api/cure/steps.json?data=moons&n=10000&k=2"),
    "tables of 1,000,000 points": _download("/api/kmeans/clusters.csv?data=blobs&n=1000000&k=3"),
}


async def _while_making(server, number, name, make):
    with Connection(server) as connection:
        frames = []
        for student in range(STUDENTS):
            algorithm, link = RUNS[student % len(RUNS)]
            moments = await moments_of(
                connection, algorithm, f"{link}&data_seed={number * STUDENTS + student}"
            )
            frames.append(moments[:: max(1, len(moments) // 60)])
    async with stepping(server, frames) as waits:
        # The instructor makes one file after another, and then closes the tab.
        with Connection(server) as connection, suppress(TimeoutError):
            async with asyncio.timeout(SECONDS):
                for turn in itertools.count():
                    await make(connection, turn)
    note = f"{len(waits)} frames, the slowest {duration(max(waits))}"
    return percentile_row(f"frames during {name}", waits, 0.3, note)


def measure():
    with warm_server() as server:
        for number, case in enumerate(CASES.items()):
            yield asyncio.run(_while_making(server, number, *case))


if __name__ == "__main__":
    report(measure())
