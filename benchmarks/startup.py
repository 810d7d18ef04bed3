"""From the command to a served page, and on to the first frame: with no compiled kernels, then with them."""

import tempfile
import time

import httpx

from benchmarks.timing import Row, report
from tests.support.links import TEN_POINTS, TEN_POINTS_PAGE
from tests.support.server import serving


def measure():
    with tempfile.TemporaryDirectory() as folder, httpx.Client(timeout=300) as client:
        for start in ("first start", "later start"):
            began = time.perf_counter()
            with serving(folder, env={"NUMBA_CACHE_DIR": folder}) as server:
                page = client.get(server.url + TEN_POINTS_PAGE).raise_for_status()
                served = time.perf_counter()
                client.get(f"{server.url}/api/pam/frame", params=TEN_POINTS | {"step": 1}).raise_for_status()
                stepped = time.perf_counter()
                yield Row(f"{start}: command to page", served - began, "the budget", 2, 1)
                note = "the page says that it is warming up" if "Warming up" in page.text else ""
                yield Row(f"{start}: page to first table", stepped - served, note=note)


if __name__ == "__main__":
    report(measure())
