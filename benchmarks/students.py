"""What the benchmarks of a server under load share: a warm server, a cheap client, and students' habits."""

import asyncio
import gzip
import itertools
import json
import random
import re
import tempfile
import time
from contextlib import asynccontextmanager, contextmanager, suppress
from urllib.parse import urlencode, urljoin, urlsplit

import httptools
import httpx
import numpy as np
import psutil

from benchmarks.timing import Row
from tests.support.server import serving

ARRIVAL_SECONDS = 5
CONNECTIONS = 6  # as a browser holds
_CHUNK_BYTES = 2**20


class _Reader(asyncio.BufferedProtocol):
    buffer = memoryview(bytearray(_CHUNK_BYTES))  # All share it, as each read is parsed at once.

    def __init__(self):
        self.parser, self.answered, self.is_open = httptools.HttpResponseParser(self), None, True

    def get_buffer(self, _hint):
        return self.buffer

    def buffer_updated(self, nbytes):
        self.parser.feed_data(self.buffer[:nbytes])

    def on_body(self, body):
        if self.parts is not None:
            self.parts.append(body)

    def on_message_complete(self):
        self.is_open = self.parser.should_keep_alive()
        if not self.answered.done():
            self.answered.set_result(self.parser.get_status_code())

    def connection_lost(self, _error):
        self.is_open = False
        if self.answered and not self.answered.done():
            self.answered.set_exception(ConnectionError())


class Connection:
    """A bare HTTP client, since the load has to share two cores with the server."""

    def __init__(self, server):
        self.port, self.transport, self.reader = urlsplit(server.url).port, None, None

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        if self.transport:
            self.transport.close()

    async def send(self, path, method="GET", headers="", body=b"", keeps_body=True):
        """Return the answer's status and body."""
        head = f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nAccept-Encoding: gzip\r\n{headers}\r\n"
        if self.reader and self.reader.is_open:
            # A server may close an idle connection just as it is used again. A browser then opens a new one.
            with suppress(ConnectionError):
                return await self._exchange(head.encode() + body, keeps_body)
        loop = asyncio.get_running_loop()
        self.transport, self.reader = await loop.create_connection(_Reader, "127.0.0.1", self.port)
        return await self._exchange(head.encode() + body, keeps_body)

    async def _exchange(self, request, keeps_body):
        reader = self.reader
        reader.answered = asyncio.get_running_loop().create_future()
        reader.parts = [] if keeps_body else None
        self.transport.write(request)
        return await reader.answered, b"".join(reader.parts or ())

    async def get(self, path, **options):
        """Return the body, unpacked. Any status but 200 ends the benchmark."""
        status, body = await self.send(path, **options)
        assert status == 200, (status, path, body[:300])
        return gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body

    async def post(self, path, body, media_type="application/x-www-form-urlencoded"):
        body = urlencode(body, doseq=True).encode() if isinstance(body, dict) else body
        headers = f"Content-Type: {media_type}\r\nContent-Length: {len(body)}\r\n"
        return await self.get(path, method="POST", headers=headers, body=body)


@contextmanager
def warm_server(*arguments, **options):
    """A server that has loaded its machine code and gone quiet, but has served no page."""
    with tempfile.TemporaryDirectory() as folder, serving(folder, *arguments, **options) as server:
        for algorithm in ("pam", "clara", "cure", "kmeans", "hierarchical"):
            httpx.get(f"{server.url}/api/{algorithm}/result?data=blobs&k=3", timeout=300).raise_for_status()
        server.usage = psutil.Process(server.process.pid)
        while server.usage.cpu_percent(0.5) > 5 or server.usage.children():
            pass
        yield server


def files_named_in(page, path):
    """Return the static files that a page names. They import no others, as its modules are joined."""
    names = re.findall(rb'(?:src|href)="([./]+static/[^"]+)"', page)
    return [urljoin(path, name.decode()) for name in dict.fromkeys(names)]


async def moments_of(connection, algorithm, link):
    """Follow a run's stream to its end, and return the address of each of its frames."""
    events = await connection.get(f"/api/{algorithm}/steps?{link}")
    steps = [step for line in re.findall(rb"data: (\[.*)", events) for step in json.loads(line)]
    return [
        f"/api/{algorithm}/frame?{link}&step={step['step']}&beat={beat}"
        for step in steps
        for beat in range(step["beats"])
    ]


async def arriving(count, visit):
    """Start `visit(number)` for so many students within five seconds. Return how long each took."""

    async def timed(number):
        await asyncio.sleep(random.Random(number).uniform(0, ARRIVAL_SECONDS))
        began = time.perf_counter()
        await visit(number)
        return time.perf_counter() - began

    return await asyncio.gather(*map(timed, range(count)))


@asynccontextmanager
async def stepping(server, frames_of_each):
    """Let each student ask for the next of their frames once a second. Yields the waits as they are timed."""
    waits = []

    async def step(number, frames):
        with Connection(server) as connection:
            await asyncio.sleep(number / len(frames_of_each))
            for frame in itertools.cycle(frames):
                began = time.perf_counter()
                await connection.get(frame, keeps_body=False)
                waits.append(time.perf_counter() - began)
                await asyncio.sleep(1 - waits[-1])

    async with asyncio.TaskGroup() as group:
        students = [group.create_task(step(*student)) for student in enumerate(frames_of_each)]
        yield waits
        counted = len(waits)
        await asyncio.sleep(1)  # A frame that is still awaited may be the slowest of all.
        for student in students:
            student.cancel()
    assert len(waits) > counted


def percentile_row(case, waits, budget, note):
    return Row(f"{case}, 95th percentile", np.percentile(waits, 95), "the budget", budget, 1, note)
