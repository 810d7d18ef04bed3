"""One worker's peak memory, when it is asked for the largest things that the limits allow, many at once."""

import io
import tempfile
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import httpx
import numpy as np
import psutil

from benchmarks.timing import Row, report, seconds
from tests.support.server import serving

AT_ONCE = 8


def _table(rows, columns, seed):
    text = io.BytesIO()
    np.savetxt(text, np.random.RandomState(seed).randint(0, 10, (rows, columns)), "%d", ",")
    return text.getvalue()


def _requests(client):
    """Each case's name, and its jobs, which return a status."""

    ids = []

    def get(path):
        return lambda: client.get(path).status_code

    def upload(content):
        def job():
            answer = client.post("/api/datasets", files={"file": ("table.csv", content)})
            ids.append(answer.json()["id"])
            return answer.status_code

        return job

    def begin(path):
        def job():
            with client.stream("GET", path) as answer:
                next(answer.iter_lines())
                return answer.status_code

        return job

    yield (
        "16 million-point runs",
        [
            get(f"/api/{algorithm}/frame?data=blobs&n=1000000&k=10&data_seed={seed}&step=last")
            for seed in range(8)
            for algorithm in ("clara", "kmeans")
        ],
    )
    yield (
        "16 abandoned runs that hold all their distances",
        [
            begin(f"/api/pam/steps?data=blobs&n={n}&k=50&metric=gower&seed={seed}")
            for seed in range(8)
            for n in (5_000, 10_000)
        ],
    )
    tables = [_table(*shape, seed) for seed in range(2) for shape in ((50_000, 500), (1_000_000, 25))]
    yield "4 uploads of 48 MB", [upload(content) for content in tables]
    yield (
        "24 scaled runs on them",
        [
            get(f"/api/{algorithm}/frame?data={data}&k=3&scale={scale}&step=2")
            for algorithm in ("clara", "kmeans")
            for scale in ("none", "zscore", "range")
            for data in ids
        ],
    )
    yield "their tables, with clusters", [get(f"/api/clara/clusters.csv?data={data}&k=3") for data in ids]
    linked = client.post("/api/datasets", files={"file": ("t.csv", _table(10_000, 10, 2))}).json()["id"]
    yield (
        "4 linkages that hold all their distances",
        [get(f"/api/cure/frame?data={linked}&k={k}&linkage=average&step=last") for k in range(2, 6)],
    )


def _peak_during(process, job):
    peak, finished = 0, threading.Event()

    def watch():
        nonlocal peak
        while not finished.wait(0.02):
            peak = max(peak, process.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        taken = seconds(job)
    finally:
        finished.set()
        watcher.join()
    return taken, peak


def measure():
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(folder) as server,
        httpx.Client(base_url=server.url, timeout=600) as client,
        ThreadPoolExecutor(AT_ONCE) as users,
    ):
        process = psutil.Process(server.process.pid)
        for case, jobs in _requests(client):
            statuses = Counter()
            taken, peak = _peak_during(
                process, lambda j=jobs, s=statuses: s.update(users.map(lambda job: job(), j))
            )
            answers = ", ".join(f"{count} × {status}" for status, count in sorted(statuses.items()))
            yield Row(case, taken, note=f"peak {peak / 2**20:,.0f} MB; {answers}")


if __name__ == "__main__":
    report(measure())
