"""How soon long work stops at a closed tab, its time limit and Ctrl-C, and how good the estimates are."""

import asyncio
import io
import signal
import time
from contextlib import suppress

import httpx
import numpy as np

from benchmarks.students import Connection, warm_server
from benchmarks.timing import Row, duration, report, seconds
from clusterwalk_app.data.reading import read_dataset
from clusterwalk_app.methods.registry import ALGORITHMS
from clusterwalk_app.runs.engine import run_on

WORK = {
    "CURE on 10,000 × 500": "/api/cure/result?data={}&k=3",
    "PAM on it, with Minkowski's p = 3": "/api/pam/result?data={}&k=1&metric=minkowski&p=3",
    "single linkage, with p = 3": "/api/hierarchical/result?data={}&linkage=single&metric=minkowski&p=3",
    "the silhouettes of k-means on it, with p = 3": "/api/analysis/silhouette?algorithm=kmeans&data={}&k=2"
    "&metric=minkowski&p=3&max_iterations=1",
}
ESTIMATED = {
    "pam": 5000,
    "clara": 10_000,
    "clarans": 1000,
    "kmeans": 10_000,
    "hierarchical": 3000,
    "cure": 1500,
}


def _table(n, width=500):
    text = io.BytesIO()
    np.savetxt(text, np.random.RandomState(0).randint(10, size=(n, width)), "%d", ",")
    return text.getvalue()


def _upload(server, table):
    return httpx.post(f"{server.url}/api/datasets", files={"file": table}, timeout=120).json()["id"]


async def _leave(server, request, after=1.5):
    """Begin a request, and close its connection while the server is at work on it."""
    with Connection(server) as connection, suppress(TimeoutError):
        await asyncio.wait_for(request(connection), after)
        raise AssertionError("The work ended too soon to be stopped.")


def _until_idle(server):
    began = time.perf_counter()
    while server.usage.cpu_percent(0.1) > 15:
        pass
    return time.perf_counter() - began


def _row(case, taken):
    return Row(case, taken, "the budget", 1, 1)


async def _interrupt(server, path):
    with Connection(server) as connection:
        request = asyncio.create_task(connection.send(path))
        await asyncio.sleep(1.5)
        request.cancel()
        server.process.send_signal(signal.SIGINT)
        return seconds(server.process.wait)


def measure():
    table = _table(10_000)
    with warm_server() as server:
        data = _upload(server, table)
        for case, path in WORK.items():
            asyncio.run(_leave(server, lambda connection, path=path: connection.get(path.format(data))))
            yield _row(f"a closed tab: {case}", _until_idle(server))
        head = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
        form, kind = head + table * 5 + b"\r\n--b--\r\n", "multipart/form-data; boundary=b"
        asyncio.run(_leave(server, lambda connection: connection.post("/api/datasets", form, kind), 0.8))
        yield _row("a closed tab: reading a file of 48 MB", _until_idle(server))
        yield _row("Ctrl-C during CURE", asyncio.run(_interrupt(server, f"/api/cure/result?data={data}&k=4")))
    with warm_server("--limit", "run_seconds=3") as server:
        for n, words in ((3000, "was stopped"), (10_000, "would need")):
            answer = httpx.get(
                f"{server.url}/api/cure/result?data={_upload(server, _table(n))}&k=3", timeout=60
            )
            assert words in answer.text, answer.text
            yield Row(f"CURE on {n:,} × 500, with a limit of 3 s", answer.elapsed.total_seconds(), note=words)
    for name, n in ESTIMATED.items():
        run = run_on(read_dataset(_table(n), "table.csv"), ALGORITHMS[name], {"k": "20"}).finish()
        estimate = run.algorithm.estimate(run.objects, run.options).seconds
        yield Row(f"{name} on {n:,} × 500", run.seconds, note=f"estimated at {duration(estimate)}")


if __name__ == "__main__":
    report(measure())
