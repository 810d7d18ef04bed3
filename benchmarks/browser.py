"""From a key press to the painted frame on the examples, in headless Chromium, at the 95th percentile.

The presses are a seeded mix of the arrow keys, Home, End and clicks on the timeline, at each depth in turn.
Each comes straight after the paint before it, and the server has made none of the frames before.
`python -m benchmarks.browser "pam?data=blobs"` measures one run, with more presses.
"""

import random
import sys
import tempfile
from contextlib import contextmanager

import numpy as np

from benchmarks.timing import Row, report
from clusterwalk_app.data.examples import EXAMPLES
from tests.support.browser import LAPTOP, chromium, player_of, settle
from tests.support.server import serving

BUDGET = 0.05
MOST_POINTS = 1_000
DEPTHS = ("detail", "steps", "overview")
PRESSES, PRESSES_OF_ONE_RUN = 24, 100  # at each depth
# How often each move is made, where it is possible.
MOVES = {"ArrowRight": 8, "ArrowLeft": 4, "ArrowDown": 3, "ArrowUp": 2, "Home": 1, "End": 1, "timeline": 3}
LINKS = [
    f"{algorithm}?data={name}"
    for name, example in EXAMPLES.items()
    if example.size <= MOST_POINTS
    for algorithm in example.openings
]

# The event "frame" comes when the sentence, the tables and all the figures are in the page.
# A task queued from an animation frame runs once that frame is painted.
_WATCH = """(player) => {
    window.painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    window.deadKeys = () => [
        ...(player.atStart ? ["ArrowLeft", "ArrowUp", "Home"] : []),
        ...(player.atEnd ? ["ArrowRight", "End"] : []),
        ...(player.stops.stepBeside(player.frame, 1) ? [] : ["ArrowDown"]),
    ];
    const watch = ({ timeStamp }) => {
        const before = player.frame;
        window.taken = new Promise((done) => player.addEventListener("frame", async () => {
            await painted();
            const seconds = (performance.now() - timeStamp) / 1000;
            done({ seconds, deadKeys: deadKeys(), hasMoved: player.frame !== before });
        }, { once: true }));
    };
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, watch, true);
}"""


@contextmanager
def explorer():
    """Yield a function that opens a run in a laptop's window, and returns the page."""
    with tempfile.TemporaryDirectory() as folder, serving(folder) as server, chromium() as browser:
        page = browser.new_page(viewport=LAPTOP, bypass_csp=True)
        page.set_default_timeout(120_000)

        def open_run(link):
            page.goto(f"{server.url}/explore/{link}")
            settle(page)
            player_of(page).evaluate(_WATCH)
            return page

        yield open_run


def presses(page, depth, count, chance):
    """Yield each move with the seconds that it took."""
    if depth != page.get_attribute("#player", "data-depth"):
        page.click(f"[data-part=depths] [value={depth}]")
        page.evaluate("window.taken")
    timeline = page.locator("[data-part=timeline]").bounding_box()
    shown = {"deadKeys": page.evaluate("deadKeys()")}
    while count:
        moves = {move: weight for move, weight in MOVES.items() if move not in shown["deadKeys"]}
        [move] = chance.choices(list(moves), list(moves.values()))
        if move == "timeline":
            page.mouse.click(
                timeline["x"] + chance.uniform(0.01, 0.99) * timeline["width"], timeline["y"] + 10
            )
        else:
            page.keyboard.press(move)
        shown = page.evaluate("window.taken")
        if shown["hasMoved"]:  # A click on the place that is shown already draws nothing.
            count -= 1
            yield move, shown["seconds"]


def _row(case, times, note=""):
    note = f"median {1000 * np.median(times):.0f} ms{note}"
    return Row(case, np.percentile(times, 95), "the budget", BUDGET, 1, note)


def measure(links=LINKS, count=PRESSES):
    every_time = []
    with explorer() as open_run:
        for link in links:
            page, chance = open_run(link), random.Random(link)
            found = {depth: [taken for _, taken in presses(page, depth, count, chance)] for depth in DEPTHS}
            times = [taken for depth in DEPTHS for taken in found[depth]]
            every_time += times
            by_depth = ", ".join(f"{depth} {1000 * np.percentile(found[depth], 95):.0f}" for depth in DEPTHS)
            yield _row(f"`{link}`", times, f"; {by_depth}")
    if len(links) > 1:
        yield _row(f"All {len(every_time):,} presses", every_time)


if __name__ == "__main__":
    report(measure(sys.argv[1:], PRESSES_OF_ONE_RUN) if sys.argv[1:] else measure())
