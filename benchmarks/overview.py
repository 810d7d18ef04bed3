"""The longest stall while Overview plays a run from start to end, in headless Chromium.

A stall is the longer of two times: that for which the page paints nothing, and that for which a picture
stays on the screen after the next one was due. The server has made none of the frames before.
"""

import tempfile

from benchmarks.timing import Row, report
from tests.support.browser import LAPTOP, chromium, settle
from tests.support.server import serving

BUDGET = 0.25
LINKS = [
    "cure?data=moons&n=300",
    "cure?data=moons&n=3000",
    "pam?data=blobs&n=300&k=5",
    "pam?data=blobs&n=3000&k=10",
    "clara?data=blobs&n=3000&k=5",
    "clarans?data=blobs&n=3000&k=5",
    "kmeans?data=blobs&n=3000&k=10",
]

_PLAY = """async () => {
    const { player } = clusterwalkModules["js/explorer/explorer.js"];
    const { INTERVAL_MS } = clusterwalkModules["js/player/overview-playback.js"];
    const { schedule } = player, planned = schedule.sampled(INTERVAL_MS), start = performance.now();
    let shown = player.stopNumber, painted = start, frozen = 0, late = 0, pictures = 0;
    player.addEventListener("frame", () => {
        const due = schedule.timeOf(planned.find((stop) => stop > shown));
        late = Math.max(late, performance.now() - start - due);
        shown = player.stopNumber;
        pictures += 1;
    });
    player.play(true);
    while (player.isPlaying) {
        await new Promise(requestAnimationFrame);
        frozen = Math.max(frozen, performance.now() - painted);
        painted = performance.now();
    }
    if (!player.atEnd) throw new Error("Play stopped before the end.");
    return [frozen, late, painted - start, pictures, planned.length - 1];
}"""


def measure(links=LINKS):
    with tempfile.TemporaryDirectory() as folder, serving(folder) as server, chromium() as browser:
        for link in links:
            page = browser.new_page(viewport=LAPTOP, bypass_csp=True)
            page.set_default_timeout(120_000)
            page.goto(f"{server.url}/explore/{link}&depth=overview")
            settle(page)
            frozen, late, whole, pictures, planned = page.evaluate(_PLAY)
            note = (
                f"no paint for {frozen:.0f} ms, a picture {late:.0f} ms late; "
                f"{pictures} of {planned} pictures in {whole / 1000:.1f} s"
            )
            yield Row(f"`{link}`", max(frozen, late) / 1000, "the budget", BUDGET, 1, note)
            page.close()


if __name__ == "__main__":
    report(measure())
