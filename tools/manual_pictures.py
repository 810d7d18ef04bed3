"""python -m tools.manual_pictures [NAME…] takes the screenshots in docs/pictures from the running app."""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page

from tests.support.browser import PATIENCE_MS, chromium, settle
from tests.support.server import serving

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"
HOMEWORK = "A (1, 7)\nB (2, 9)\nC (3, 6)\nD (7, 2)\nE (8, 4)\nF (9, 1)"

ADDRESSES = {
    "explorer": "/explore/pam?data=ten-points&step=1&beat=last&leaving=X8&entering=X7",
    "pam": "/explore/pam?data=ten-points&depth=steps&step=1&beat=last",
    "clara": "/explore/clara?data=clara-by-hand&depth=steps&step=last&beat=0",
    "hierarchical": "/explore/hierarchical?data=six-objects&depth=steps&step=2&beat=last",
    "cure": "/explore/cure?data=nine-points&step=6&beat=6",
    "overview": "/explore/cure?data=moons&depth=overview&step=290",
    "lesson": "/lessons/pam-ten-points",
    "check-work": "/check/pam?data=ten-points&step=1",
    "own-data": "/data",
    "present": "/explore/pam?data=ten-points&step=1&beat=last&leaving=X2&entering=X1&present=1",
    "exams": "/exams?seed=a-secret-of-your-own",
}


def _paste_homework(page: Page) -> None:
    page.fill("textarea", HOMEWORK)
    page.wait_for_selector(".js-plotly-plot .point")


def _forget_the_leaving_medoid(page: Page) -> None:
    cells = page.locator("table input")
    for index, swap_cost in {13: "8", 14: "4", 15: "2", 16: "4"}.items():
        cells.nth(index).fill(swap_cost)
    with page.expect_navigation():
        page.click("button[value=marks]")


ACTIONS: dict[str, Callable[[Page], None]] = {
    "own-data": _paste_homework,
    "check-work": _forget_the_leaving_medoid,
}


def main(names: list[str]) -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        serving(data) as server,
        chromium(prefer_shell=True) as browser,
    ):
        for name in names or ADDRESSES:
            window = {"width": 1280, "height": 720}
            page = browser.new_page(base_url=server.url, viewport=window, reduced_motion="reduce")
            page.set_default_timeout(PATIENCE_MS)
            page.goto(ADDRESSES[name], wait_until="networkidle")
            if ADDRESSES[name].startswith("/explore/"):
                settle(page)
            if name in ACTIONS:
                ACTIONS[name](page)
            page.screenshot(path=FOLDER / f"{name}.png")
            page.close()


if __name__ == "__main__":
    main(sys.argv[1:])
