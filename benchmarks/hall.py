"""A lecture hall on loopback: 300 students step through one link while five others start the largest runs."""

import asyncio
import gzip
import itertools
import json
import random
import re
import tempfile
import time
from collections import Counter
from urllib.parse import urljoin, urlsplit

import httpx
import numpy as np
import psutil

from benchmarks.timing import Row, report
from tests.support.browser import chromium, settle
from tests.support.server import serving

STUDENTS, ARRIVAL_SECONDS, STEPPING_SECONDS = 300, 5, 60
RUN = "data=blobs&n=40&k=3&seed=7"
HEAVY = [
    "pam/steps?data=blobs&n=10000&k=100&metric=minkowski&p=3",
    "cure/steps?data=cure-shapes&n=30000&k=5&representatives=100",
    "clara/steps?data=cure-shapes&n=1000000&k=100&samples=100",
    "kmeans/steps?data=rings&n=1000000&k=100",
    "cure/steps?data=moons&n=10000&k=2&linkage=average",
]


class Connection:
    """A bare HTTP client, since the load has to share two cores with the server."""

    def __init__(self, port):
        self.port, self.streams = port, None

    async def get(self, path):
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        if length := re.search(rb"content-length: (\d+)", head):
            return int(head[9:12]), await reader.readexactly(int(length[1]))
        chunks = []
        while size := int(await reader.readline(), 16):
            chunks.append((await reader.readexactly(size + 2))[:-2])
        await reader.readline()
        return int(head[9:12]), b"".join(chunks)

    def close(self):
        if self.streams:
            self.streams[1].close()


def _first_visit(url):
    """What a real browser with an empty cache fetches for the page, apart from the run itself."""
    with chromium() as browser:
        page, fetched = browser.new_page(), []
        page.on("request", lambda request: fetched.append(urlsplit(request.url).path))
        page.goto(urljoin(url, "explore/pam?data=ten-points"))
        settle(page)
    return [path for path in fetched if path.startswith("/static/")]


async def _student(port, assets, seed, statuses, frames, openings):
    chance, connection = random.Random(seed), Connection(port)
    await asyncio.sleep(chance.uniform(0, ARRIVAL_SECONDS))
    began = time.perf_counter()
    for path in [f"/explore/pam?{RUN}", *assets, f"/api/pam/steps?{RUN}"]:
        status, body = await connection.get(path)
        statuses[status] += 1
    openings.append(time.perf_counter() - began)
    steps = [step for line in re.findall(rb"data: (\[.*)", body) for step in json.loads(line)]
    moments = itertools.cycle([(step["step"], beat) for step in steps for beat in range(step["beats"])])
    language = chance.choice(["en", "pt", "sr", "zh"])
    for step, beat in itertools.islice(moments, STEPPING_SECONDS):
        began = time.perf_counter()
        status, body = await connection.get(f"/api/pam/frame?{RUN}&step={step}&beat={beat}&lang={language}")
        frames.append(time.perf_counter() - began)
        statuses[status] += 1
        await asyncio.sleep(max(0, 1 - frames[-1]))
    assert json.loads(gzip.decompress(body))["step"] == step
    connection.close()


async def _heavy_user(port, path, outcomes):
    """Starts a new run as soon as the last one ends."""
    connection = Connection(port)
    try:
        for seed in range(1_000):
            status, _body = await connection.get(f"/api/{path}&data_seed={seed}")
            outcomes[status] += 1
            await asyncio.sleep(0 if status == 200 else 1)
    finally:
        connection.close()


async def _hall(server, assets):
    port, process = urlsplit(server.url).port, psutil.Process(server.process.pid)
    statuses, outcomes, frames, openings, memory = Counter(), Counter(), [], [], 0
    heavy = [asyncio.create_task(_heavy_user(port, path, outcomes)) for path in HEAVY]
    students = asyncio.gather(
        *(_student(port, assets, i, statuses, frames, openings) for i in range(STUDENTS))
    )
    while not students.done():
        memory = max(memory, process.memory_info().rss)
        await asyncio.wait([students], timeout=0.2)
    await students
    for task in heavy:
        task.cancel()
    await asyncio.sleep(3)
    process.cpu_percent()
    await asyncio.sleep(2)
    errors = statuses.total() - statuses[200]
    return [
        Row(
            "frames, 95th percentile",
            np.percentile(frames, 95),
            "the budget",
            0.1,
            1,
            f"{len(frames):,} frames",
        ),
        Row(
            "frames, 99th percentile",
            np.percentile(frames, 99),
            note=f"{errors} errors in {statuses.total():,} requests",
        ),
        Row(
            "opening the page, 95th percentile",
            np.percentile(openings, 95),
            note=f"{len(assets)} files, none cached",
        ),
        Row("the five others", note=f"{outcomes[200]} runs ended, {outcomes[503]} refused"),
        Row("peak memory", note=f"{memory / 2**20:,.0f} MB"),
        Row("after all tabs close", note=f"{process.cpu_percent():.0f}% of a core"),
    ]


def measure():
    with tempfile.TemporaryDirectory() as folder, serving(folder) as server:
        assets = _first_visit(server.url)
        for algorithm in ("pam", "clara", "cure", "kmeans"):
            httpx.get(f"{server.url}/api/{algorithm}/result?data=blobs&k=3", timeout=300).raise_for_status()
        yield from asyncio.run(_hall(server, assets))


if __name__ == "__main__":
    report(measure())
