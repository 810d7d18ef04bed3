"""Every feature through HTTP and the command, uncached, on inputs of many shapes."""

import io
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx
import numpy as np
from scipy.spatial.distance import cdist

from benchmarks.timing import Row, duration, report, seconds
from clusterwalk_app.features.practice.kinds import KINDS
from clusterwalk_app.methods.registry import ALGORITHMS
from tests.support.server import serving

FRAMES_TIMED = 12


def _tables():
    random = np.random.RandomState(2027)
    cloud = random.lognormal(size=(2_000, 3))
    return {
        "1-D, 5,000": random.exponential(size=(5_000, 1)),
        "50-D, 5,000": random.normal(size=(5_000, 50)) + random.randint(0, 3, (5_000, 1)),
        "duplicates, 10,000": random.randint(0, 4, (10_000, 3)),
        "grid, 10,000": np.indices((100, 100)).reshape(2, -1).T,
        "giant cluster, 10,000": random.standard_t(2, (10_000, 2)),
        "matrix, 2,000": cdist(cloud, cloud),
        "8-D, 500,000": random.normal(size=(500_000, 8)) + 3 * random.randint(0, 2, (500_000, 8)),
    }


RUNS = [
    ("pam", "1-D, 5,000", "k=2&init=build"),
    ("pam", "50-D, 5,000", "k=30&metric=manhattan"),
    ("pam", "duplicates, 10,000", "k=30&init=park-jun"),
    ("pam", "grid, 10,000", "k=100"),
    ("pam", "giant cluster, 10,000", "k=10&metric=gower"),
    ("pam", "matrix, 2,000", "k=30"),
    ("clarans", "matrix, 2,000", "k=10"),
    ("clarans", "giant cluster, 10,000", "k=30"),
    ("clara", "8-D, 500,000", "k=30&scale=zscore"),
    ("kmeans", "8-D, 500,000", "k=30"),
    ("kmeans", "grid, 10,000", "k=100"),
    ("cure", "50-D, 5,000", "k=2"),
    ("cure", "duplicates, 10,000", "k=30"),
    ("cure", "grid, 10,000", "k=100"),
    ("cure", "giant cluster, 10,000", "k=2"),
    ("cure", "giant cluster, 10,000", "k=2&linkage=average"),
    ("cure", "8-D, 500,000", "k=30&sample_size=2500&partitions=4&drop_outliers=true"),
]
REQUESTS = [
    "/",
    "/lessons",
    "/lessons/pam-ten-points",
    "/lessons/cure-in-practice?lang=zh",
    "/api/analysis/choose-k?algorithm=pam&data=blobs",
    "/api/analysis/choose-k?algorithm=pam&data=thousand&n=10000",
    "/api/analysis/choose-k?algorithm=clara&data=thousand&n=1000000",
    "/api/analysis/silhouette?algorithm=pam&data=moons&n=10000&k=30",
    "/api/analysis/starts?algorithm=pam&data=thousand",
    "/api/analysis/starts?algorithm=kmeans&data=thousand&n=100000&k=10",
    "/api/analysis/compare?data=cure-shapes&a=cure&b=kmeans",
    "/api/clara/clusters.csv?data=blobs&n=1000000&k=3",
    "/api/cure/steps.json?data=moons&n=10000",
    "/export/pam?data=ten-points",
    "/export/cure?data=moons",
    "/export/cure?data=rings&n=10000",
    "/export/lessons/cure-q-and-t",
    "/handout/pam?data=ten-points",
    "/handout/clara?data=thousand",
]


def _csv(table):
    text = io.BytesIO()
    np.savetxt(text, table, "%.5g", ",")
    return text.getvalue()


def _time(client, path, **request):
    return seconds(lambda: client.request("POST" if request else "GET", path, **request).raise_for_status())


def _uploads(client, files, ids):
    for name, content in files.items():

        def upload(name=name, content=content):
            ids[name] = client.post("/api/datasets", files={"file": ("table.csv", content)}).json()["id"]

        yield Row(f"upload: {name}", seconds(upload), note=f"{len(content) / 2**20:.1f} MB")


def _walk(client, algorithm, table, link):
    """The whole stream; then frames spread over the run, the first of which also makes the projection."""
    lines = []
    taken = seconds(lambda: lines.extend(client.get(f"/api/{algorithm}/steps?{link}").text.splitlines()))
    assert "event: done" in lines, lines[-3:]
    steps = [step for line in lines if line.startswith("data: [") for step in json.loads(line[6:])]
    spread = [steps[int(index)] for index in np.linspace(0, len(steps) - 1, FRAMES_TIMED)]
    first, *frames = (
        _time(client, f"/api/{algorithm}/frame?{link}&step={step['step']}&beat={turn % step['beats']}")
        for turn, step in enumerate(spread)
    )
    note = f"{len(steps):,} steps; first frame {duration(first)}, "
    note += f"median {duration(np.median(frames))}, slowest {duration(max(frames))}"
    return Row(f"{algorithm}: {table}, `{link.partition('&')[2]}`", taken, note=note)


def _commands(folder, files):
    for name in ("50-D, 5,000", "8-D, 500,000"):
        Path(folder, name.partition(",")[0] + ".csv").write_bytes(files[name])
    for words in [
        "run pam ten-points",
        "run cure nine-points --json",
        "run cure moons",
        "run pam 50-D.csv --k 10 --json",
        "run clara 8-D.csv --k 10 --json",
        "export pam ten-points -o demo.html",
    ]:
        command = [sys.executable, "-m", "clusterwalk_app", *words.split()]
        taken = seconds(lambda c=command: subprocess.run(c, cwd=folder, check=True, capture_output=True))
        yield Row(f"`clusterwalk {words}`", taken)


def measure():
    files, ids = {name: _csv(table) for name, table in _tables().items()}, {}
    with tempfile.TemporaryDirectory() as folder:
        with serving(folder) as server, httpx.Client(base_url=server.url, timeout=300) as client:
            for algorithm in ALGORITHMS:
                _walk(client, algorithm, "", "data=blobs&k=3")
            yield from _uploads(client, files, ids)
            for algorithm, table, settings in RUNS:
                yield _walk(client, algorithm, table, f"data={ids[table]}&{settings}")
            for path in REQUESTS:
                yield Row(f"`{path}`", _time(client, path))
            problems = [
                _time(client, f"/practice/{kind}?seed={seed}") for kind in KINDS for seed in range(500, 520)
            ]
            yield Row(
                "a practice problem, median",
                np.median(problems),
                note=f"slowest of {len(problems)}: {duration(max(problems))}",
            )
        yield from _commands(folder, files)


if __name__ == "__main__":
    report(measure())
