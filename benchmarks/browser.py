"""From a key press to the painted frame, in headless Chromium, at the 95th percentile."""

import tempfile
from itertools import product

import numpy as np

from benchmarks.timing import Row, report
from tests.support.browser import LAPTOP, chromium, settle
from tests.support.server import serving

PRESSES = 60
PAUSE_MS = 120  # a quick student
EXAMPLES = [
    "pam?data=ten-points",
    "pam?data=five-objects",
    "pam?data=blobs",
    "cure?data=nine-points",
    "cure?data=moons",
    "clara?data=clara-by-hand",
    "clarans?data=ten-points",
    "kmeans?data=kmeans-trap",
    "clara?data=thousand",
    "cure?data=cure-shapes&step=2000",
]
SKIPPED = ["pam?data=ten-points", "pam?data=blobs", "cure?data=nine-points", "cure?data=moons"]
LARGE = [
    "pam?data=blobs&n=10000&k=10",
    "cure?data=blobs&n=10000&k=3&step=9000",
    "clara?data=blobs&n=1000000&k=10",
    "kmeans?data=blobs&n=1000000&k=3",
]

# A task queued from an animation frame runs once that frame is painted.
_SET_UP = """async () => {
    const { player } = clusterwalkModules["js/explorer/explorer.js"];
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    let pressed = 0;
    window.figures = [];
    addEventListener("keydown", (event) => {
        pressed = event.timeStamp;
        window.taken = new Promise((done) => player.addEventListener("frame", async () => {
            await painted();
            done([performance.now() - pressed, player.atEnd]);
            const { data, layout } = player.plot.graph;
            if (figures.length < 30) figures.push(JSON.stringify({ data, layout }));
        }, { once: true }));
    }, true);
    window.bare = async (index) => {
        const { data, layout } = JSON.parse(figures[index]);
        const start = performance.now();
        await Plotly.react(player.plot.graph, data, layout);
        await painted();
        return performance.now() - start;
    };
}"""


def _presses(page, onward):
    times, key = [], onward
    for _ in range(PRESSES):
        page.wait_for_timeout(PAUSE_MS)
        page.keyboard.press(key)
        taken, at_end = page.evaluate("window.taken")
        times.append(taken / 1000)
        key = "Home" if at_end else onward
    return times


def _bare_redraws(page):
    times = []
    for index in range(page.evaluate("figures.length")):
        page.wait_for_timeout(PAUSE_MS)
        times.append(page.evaluate("(index) => bare(index)", index) / 1000)
    return times[1:]


def measure():
    with tempfile.TemporaryDirectory() as folder, serving(folder) as server, chromium() as browser:
        for link, key in [*product(EXAMPLES + LARGE, ["ArrowRight"]), *product(SKIPPED, ["ArrowDown"])]:
            page = browser.new_page(viewport=LAPTOP, bypass_csp=True)
            page.set_default_timeout(120_000)
            page.goto(f"{server.url}/explore/{link}")
            settle(page)
            page.evaluate(_SET_UP)
            times = _presses(page, key)
            ours, note = np.percentile(times, 95), f"median {1000 * np.median(times):.0f} ms"
            if link in LARGE:
                bare = np.percentile(_bare_redraws(page), 95)
                yield Row(f"`{link}`, {key}", ours, "bare `Plotly.react`", bare, 0.5, note)
            else:
                yield Row(f"`{link}`, {key}", ours, "the budget", 0.05, 1, note)
            page.close()


if __name__ == "__main__":
    report(measure())
