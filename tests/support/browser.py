"""Real Chromium, and the player in it."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 390, "height": 844}
# The first frame of a run can wait for its kernels to compile.
PATIENCE_MS = 60_000
POSITION_ON_PLOT = """([x, y]) => {
    const plot = document.querySelector('#player [data-part=plot] .js-plotly-plot');
    const {xaxis, yaxis} = plot._fullLayout, box = plot.getBoundingClientRect();
    return [box.left + xaxis._offset + xaxis.l2p(x), box.top + yaxis._offset + yaxis.l2p(y)];
}"""


@contextmanager
def chromium(prefer_shell=False):
    """The one that CHROMIUM names or that is on the PATH, or else Playwright's own.

    The headless shell is the same engine without the browser's own windows, so it opens a page sooner.
    """
    shell = prefer_shell and shutil.which("chromium-headless-shell")
    path = os.environ.get("CHROMIUM") or shell or shutil.which("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


def never_answer(_route):
    """A handler for `page.route` that leaves the request waiting, as a slow server would."""


def wait_for_moment(page, step, beat):
    page.wait_for_selector(f'#player[data-step="{step}"][data-beat="{beat}"]:not([aria-busy])')


def settle(page):
    """Wait until the player has drawn what was last asked of it, and knows all the run's steps."""
    page.wait_for_selector("#player[data-step]:not([aria-busy]):has([data-part=progress][hidden])")


def use_tool(page, selector):
    """Click an entry of the explorer's Tools menu. On a phone, the menu is behind the "⋯" button."""
    if not page.is_visible("#tools"):
        page.click(".more-controls")
    page.click("#tools > summary")
    page.click(selector)


def player_of(page):
    """A handle on the explorer's Player."""
    return page.evaluate_handle("""clusterwalkModules["js/explorer/explorer.js"].player""")


def narration(page):
    return " ".join(page.locator("#narration").text_content().split())


def position_on_plot(page, x, y):
    """Where those data coordinates are in the window."""
    return page.evaluate(POSITION_ON_PLOT, [x, y])


def markers_drawn(within):
    """How many markers a locator holds, a crowd's included."""
    return within.evaluate(
        """(element) => [...element.querySelectorAll(':is(.point, [data-markers]):not(.spare *)')]
            .reduce((count, marker) => count + Number(marker.dataset.markers ?? 1), 0)"""
    )
