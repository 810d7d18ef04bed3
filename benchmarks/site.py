"""The static site in headless Chromium, from `python -m http.server` on loopback.

Each time is the median of three visits, each by a browser that has never seen the site.
"""

import gzip
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.parse import unquote, urlsplit

import numpy as np

from benchmarks.timing import Row, duration, report
from tests.support.browser import LAPTOP, chromium, settle
from tests.support.links import TEN_POINTS_PAGE
from tests.support.static_site import PREFIX, build_site, serving_files, wait_until_kept

VISITS = 3
PRESSES = 30
PAUSE_MS = 120  # a quick student
TYPED_POINTS = "explore/pam?data=points~x_y~2_6~3_4~3_8~4_7~6_2~6_4~7_3~7_4~8_5~9_9&k=2"
FIRST_FRAME = "#player[data-step]"
MOST_MEGABYTES = 15

# A task queued from an animation frame runs once that frame is painted.
_PRESS = """(key) => new Promise((done) => {
    const start = performance.now();
    const painted = () => requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    const player = document.querySelector("#player");
    new MutationObserver(painted).observe(player, { attributeFilter: ["data-beat"] });
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
})"""
_FRAME_FROM_PYTHON = """async (beat) => {
    const start = performance.now();
    await (await fetch(`../api/pam/frame${location.search}&step=1&beat=${beat}&notation=sr`)).json();
    return performance.now() - start;
}"""


def _seconds_until(page, link, selector):
    start = time.perf_counter()
    page.goto(link, wait_until="commit")
    page.wait_for_function("(selector) => document.querySelector(selector)", arg=selector)
    return time.perf_counter() - start


def _first_visit(link, selector):
    with chromium() as browser:
        return _seconds_until(browser.new_page(viewport=LAPTOP), link, selector)


def _later_steps(page):
    times = []
    for _ in range(PRESSES):
        page.wait_for_timeout(PAUSE_MS)
        times.append(page.evaluate(_PRESS, "ArrowRight") / 1000)
    return times


def _megabytes(web_space, requests):
    """What a host that compresses would send for those requests."""
    paths = (web_space / unquote(urlsplit(request).path)[1:] for request in requests)
    files = (path / "index.html" if path.is_dir() else path for path in paths)
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6


def measure():
    with tempfile.TemporaryDirectory() as scratch:
        web_space = Path(scratch)
        build_site(web_space / PREFIX)
        with serving_files(web_space) as site:
            yield from measure_site(web_space, site)


def measure_site(web_space, site):
    with chromium() as browser:
        page = browser.new_page(viewport=LAPTOP)
        page.set_default_timeout(120_000)
        page.goto(site.root + TYPED_POINTS)
        wait_until_kept(page)
        settle(page)
        megabytes = _megabytes(web_space, site.requests())
        steps = _later_steps(page)
        frames = [page.evaluate(_FRAME_FROM_PYTHON, beat) / 1000 for beat in range(15)]
    for case, link, selector, budget in [
        ("The home page", "", ".hero", 1.5),
        ("A deep link to the ten-point demo, to its first frame", TEN_POINTS_PAGE[1:], FIRST_FRAME, 1.5),
        ("A deep link to typed points, to its first frame", TYPED_POINTS, FIRST_FRAME, 6),
    ]:
        taken = median(_first_visit(site.root + link, selector) for _ in range(VISITS))
        yield Row(case, taken, "the budget", budget, 1)
    note = f"median {duration(median(steps))}; a frame not fetched ahead adds {duration(median(frames))}"
    yield Row(
        "A later step of that run, 95th percentile", np.percentile(steps, 95), "the budget", 0.1, 1, note
    )
    verdict = "" if megabytes <= MOST_MEGABYTES else " (missed)"
    note = f"{megabytes:.1f} MB gzipped, against a budget of {MOST_MEGABYTES}{verdict}"
    yield Row("The first download, until the site works with no network", note=note)


if __name__ == "__main__":
    report(measure())
