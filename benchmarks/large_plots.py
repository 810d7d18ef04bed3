"""From → to the painted frame on large data, against Plotly drawing every trace, at the 95th percentile."""

import numpy as np

from benchmarks.browser import explorer
from benchmarks.timing import Row, report
from tests.support.browser import player_of

PRESSES, REDRAWS = 60, 20
PAUSE_MS = 120  # a quick student
LINKS = [
    "cure?data=cure-shapes&step=2000",
    "pam?data=blobs&n=10000&k=10",
    "cure?data=blobs&n=10000&k=3&step=9000",
    "clara?data=blobs&n=1000000&k=10",
    "kmeans?data=blobs&n=1000000&k=3",
]

_FIGURE = "({ plot: { graph } }) => JSON.stringify({ data: graph.layers, layout: graph.layout })"
_BARE_REDRAW = """async (player, figure) => {
    const { data, layout } = JSON.parse(figure);
    const start = performance.now();
    await Plotly.react(player.plot.graph, data, layout);
    await painted();
    return (performance.now() - start) / 1000;
}"""


def measure():
    with explorer() as open_run:
        for link in LINKS:
            page = open_run(link)
            player, ours, figures, bare, key = player_of(page), [], [], [], "ArrowRight"
            for _ in range(PRESSES):
                page.wait_for_timeout(PAUSE_MS)
                page.keyboard.press(key)
                shown = page.evaluate("window.taken")
                ours.append(shown["seconds"])
                figures.append(player.evaluate(_FIGURE))
                key = "Home" if "ArrowRight" in shown["deadKeys"] else "ArrowRight"
            for figure in figures[:REDRAWS]:
                page.wait_for_timeout(PAUSE_MS)
                bare.append(player.evaluate(_BARE_REDRAW, figure))
            slow, slow_bare = np.percentile(ours, 95), np.percentile(bare[1:], 95)
            note = f"median {1000 * np.median(ours):.0f} ms"
            yield Row(f"`{link}`", slow, "bare `Plotly.react`", slow_bare, 0.5, note)


if __name__ == "__main__":
    report(measure())
