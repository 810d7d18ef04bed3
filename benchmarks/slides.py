"""Decks of slides through HTTP, uncached, and how long another user waits for a frame meanwhile."""

import io
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count

import httpx
from pptx import Presentation

from benchmarks.timing import Row, duration, report, seconds
from tests.support.server import serving

TARGET_SECONDS = 3
LECTURES = [
    "pam.pptx?data=ten-points",
    "pam.pptx?data=ten-points&answers=hidden",
    "cure.pptx?data=nine-points",
    "cure.pptx?data=nine-points&answers=hidden",
    "cure?data=nine-points",
    "clara.pptx?data=clara-by-hand",
    "hierarchical.pptx?data=six-objects",
    "lessons/route-chinese.pptx?lang=zh",
]
LARGE = "cure.pptx?data=cure-shapes&depth=overview"


def _deck(client, path, target=None):
    start = time.perf_counter()
    response = client.get(f"/slides/{path}").raise_for_status()
    taken = time.perf_counter() - start
    is_file = ".pptx" in path
    slides = (
        len(Presentation(io.BytesIO(response.content)).slides) if is_file else response.text.count("<section")
    )
    note = f"{slides} slides, {len(response.content) / 1e6:.1f} MB"
    if target:
        note += f"; target {target} s" + " (missed)" * (taken > target)
    return Row(f"`/slides/{path}`", taken, note=note)


def _frames_meanwhile(client):
    """Ask for frames that are not cached, for as long as a large deck is being made."""
    with ThreadPoolExecutor() as pool:
        deck, pages, waits = pool.submit(_deck, client, LARGE), count(1), []
        while not deck.done():
            waits.append(seconds(partial(client.get, f"/api/pam/frame?step=1&beat=3&page={next(pages)}")))
            time.sleep(0.05)
    yield deck.result()
    waits.sort()
    yield Row("a frame meanwhile, median", waits[len(waits) // 2], note=f"slowest: {duration(waits[-1])}")


def measure():
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(folder) as server,
        httpx.Client(base_url=server.url, timeout=300) as client,
    ):
        # These load the kernels, the templates and the Chinese catalogue, but make none of the timed decks.
        for path in ("/slides/pam.pptx?k=3&depth=steps", "/slides/cure?k=8", "/lessons/route-cure?lang=zh"):
            client.get(path).raise_for_status()
        for path in LECTURES:
            yield _deck(client, path, TARGET_SECONDS)
        yield from _frames_meanwhile(client)


if __name__ == "__main__":
    report(measure())
