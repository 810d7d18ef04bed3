"""First starts: each case gets a new server or command, and an empty cache of machine code.

A server's clock starts as soon as it answers, so its warm-up and its compiler compete with the case.
`python -m benchmarks.startup lessons` runs one part: lessons, examples, commands or changeover.
"""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import numpy as np
import psutil

from benchmarks.timing import Row, report, seconds
from clusterwalk_app.methods.registry import ALGORITHMS
from tests.support.server import serving

LESSONS = sorted(plan.parent.name for plan in (Path(__file__).parents[1] / "lessons").glob("*/lesson.toml"))
THOUSAND, SHAPES = {"data": "thousand"}, {"data": "cure-shapes"}
# The plain path was not tuned on these.
OTHER_RUNS = [
    ("pam", {"data": "rings", "n": 1000, "k": 12, "init": "build"}),
    ("pam", {"data": "penguins", "metric": "gower", "k": 3}),
    ("clarans", {"data": "bridge", "n": 1000, "k": 8, "metric": "manhattan"}),
    ("cure", {"data": "moons", "n": 1000, "k": 2, "data_seed": 7}),
    ("cure", {"data": "unequal-sizes", "n": 1000, "k": 3, "linkage": "average"}),
    ("hierarchical", {"data": "rings", "n": 1000, "k": 2, "linkage": "ward"}),
]


def within(budget, case, taken, note=""):
    return Row(case, taken, "the budget", budget, 1, note)


@contextmanager
def first_start():
    """Yield a client of a new server, and the server's process."""
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(folder, env={"NUMBA_CACHE_DIR": folder}) as server,
        httpx.Client(base_url=server.url, timeout=300, headers={"Accept": "text/html"}) as client,
    ):
        yield client, psutil.Process(server.process.pid)


def time_to_get(client, path, link=None):
    return seconds(lambda: client.get(path, params=link).raise_for_status())


def lessons():
    times, starts = {}, []
    for slug in LESSONS:
        began = time.perf_counter()
        with first_start() as (client, _process):
            starts.append(time.perf_counter() - began)
            times[slug] = time_to_get(client, f"/lessons/{slug}")
    yield within(2, "From the command to a server that answers, median", float(np.median(starts)))
    slowest = max(times, key=times.get)
    yield within(
        3, f"A lesson's first passage, median of {len(times)}", float(np.median(list(times.values())))
    )
    yield within(3, "A lesson's first passage, slowest", times[slowest], slowest)


def walk(algorithm, link, budget):
    """Time the page, all the steps and the last frame together, and then the frames of each kind of step."""
    with first_start() as (client, _process):
        began, api = time.perf_counter(), f"/api/{algorithm}"
        client.get(f"/explore/{algorithm}", params=link).raise_for_status()
        events = client.get(f"{api}/steps", params=link).raise_for_status().text.splitlines()
        client.get(f"{api}/frame", params=link | {"step": "last"}).raise_for_status()
        taken = time.perf_counter() - began
        steps = [step for line in events if line.startswith("data: [") for step in json.loads(line[6:])]
        slowest = max(
            time_to_get(client, f"{api}/frame", link | {"step": step["step"], "beat": beat})
            for step in {step["kind"]: step for step in steps}.values()
            for beat in {0, step["beats"] - 1}
        )
    case = f"{algorithm}?{httpx.QueryParams(link)}, from the page to the last frame"
    return within(budget, case, taken, f"the slowest later frame takes {slowest:.2f} s")


def examples():
    for algorithm, link in [(name, THOUSAND) for name in ALGORITHMS] + OTHER_RUNS:
        yield walk(algorithm, link, 3)
    yield walk("cure", SHAPES, 15)


def command(budget, *words):
    """Time the whole command, in a folder that holds a table of 1,000 rows and 6 columns."""
    with tempfile.TemporaryDirectory() as folder:
        table = np.random.RandomState(11).lognormal(size=(1000, 6))
        np.savetxt(Path(folder, "table.csv"), table, "%.3f", ",", header="a,b,c,d,e,f", comments="")
        began = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, "-m", "clusterwalk_app", "run", *words],
            cwd=folder,
            env=os.environ | {"NUMBA_CACHE_DIR": folder},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            process_group=0,
        )
        _, errors = process.communicate()
        taken = time.perf_counter() - began
        with suppress(ProcessLookupError):  # The command's compiler would go on, and slow the next case.
            os.killpg(process.pid, signal.SIGKILL)
    if process.returncode:
        sys.exit(errors.decode())
    return within(budget, f"`clusterwalk run {' '.join(words)}`", taken)


def commands():
    yield command(3, "cure", "moons")
    for algorithm in ALGORITHMS:
        yield command(3, algorithm, "thousand")
    for algorithm in ("pam", "cure"):
        yield command(3, algorithm, "table.csv", "--k", "6")
    yield command(15, "cure", "cure-shapes")


def changeover():
    """While the child compiles, one user after another asks for a small run that nobody has made yet."""
    with first_start() as (client, process):
        began, waits = time.perf_counter(), []
        while not process.children():
            time.sleep(0.05)
        while any(child.status() != psutil.STATUS_ZOMBIE for child in process.children()):
            link = {"data": "ten-points", "seed": len(waits), "init": "random", "step": "last"}
            waits.append(time_to_get(client, "/api/pam/frame", link))
            time.sleep(0.2)
        yield Row("Until everything is compiled", time.perf_counter() - began)
        yield within(0.1, "A new ten-point run meanwhile, 95th percentile", float(np.percentile(waits, 95)))
        yield Row("CURE on cure-shapes afterwards", time_to_get(client, "/api/cure/result", SHAPES))


PARTS = {part.__name__: part for part in (lessons, examples, commands, changeover)}


def measure(names=PARTS):
    for name in names:
        yield from PARTS[name]()


if __name__ == "__main__":
    report(measure(sys.argv[1:] or PARTS))
