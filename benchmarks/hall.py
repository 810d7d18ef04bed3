"""A lecture hall on loopback: 300 students step through one link while five others start the largest runs."""

import asyncio
import itertools
import random
import time
from collections import Counter

import numpy as np

from benchmarks.students import (
    ARRIVAL_SECONDS,
    Connection,
    files_named_in,
    moments_of,
    percentile_row,
    warm_server,
)
from benchmarks.timing import Row, report

STUDENTS, STEPPING_SECONDS = 300, 60
RUN = "data=blobs&n=40&k=3&seed=7"
HEAVY = [
    "pam/steps?data=blobs&n=10000&k=100&metric=minkowski&p=3",
    "cure/steps?data=cure-shapes&n=30000&k=5&representatives=100",
    "clara/steps?data=cure-shapes&n=1000000&k=100&samples=100",
    "kmeans/steps?data=rings&n=1000000&k=100",
    "cure/steps?data=moons&n=10000&k=2&linkage=average",
]


async def _student(server, seed, frames, openings):
    chance, page = random.Random(seed), f"/explore/pam?{RUN}"
    await asyncio.sleep(chance.uniform(0, ARRIVAL_SECONDS))
    with Connection(server) as connection:
        began = time.perf_counter()
        for path in files_named_in(await connection.get(page), page):
            await connection.get(path, keeps_body=False)
        moments = await moments_of(connection, "pam", RUN)
        openings.append(time.perf_counter() - began)
        language = chance.choice(["en", "pt", "sr", "zh"])
        for moment in itertools.islice(itertools.cycle(moments), STEPPING_SECONDS):
            began = time.perf_counter()
            await connection.get(f"{moment}&lang={language}", keeps_body=False)
            frames.append(time.perf_counter() - began)
            await asyncio.sleep(1 - frames[-1])


async def _heavy_user(server, path, outcomes):
    """Starts a new run as soon as the last one ends."""
    with Connection(server) as connection:
        for seed in itertools.count():
            status, _body = await connection.send(f"/api/{path}&data_seed={seed}", keeps_body=False)
            outcomes[status] += 1
            await asyncio.sleep(0 if status == 200 else 1)


async def _hall(server):
    process, outcomes, frames, openings, memory = server.usage, Counter(), [], [], 0
    heavy = [asyncio.create_task(_heavy_user(server, path, outcomes)) for path in HEAVY]
    students = asyncio.gather(*(_student(server, seed, frames, openings) for seed in range(STUDENTS)))
    while not students.done():
        memory = max(memory, process.memory_info().rss)
        await asyncio.wait([students], timeout=0.2)
    await students
    for task in heavy:
        task.cancel()
    await asyncio.sleep(3)
    process.cpu_percent()
    await asyncio.sleep(2)
    return [
        percentile_row("frames", frames, 0.1, f"{len(frames):,} frames"),
        Row("frames, 99th percentile", np.percentile(frames, 99)),
        Row("opening the page, 95th percentile", np.percentile(openings, 95), note="nothing cached"),
        Row(
            "the five others", note=f"{outcomes[200]} runs ended, {outcomes.total() - outcomes[200]} refused"
        ),
        Row("peak memory", note=f"{memory / 2**20:,.0f} MB"),
        Row("after all tabs close", note=f"{process.cpu_percent():.0f}% of a core"),
    ]


def measure():
    with warm_server() as server:
        yield from asyncio.run(_hall(server))


if __name__ == "__main__":
    report(measure())
