"""The exported file, opened from disk with every request blocked."""

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from clusterwalk_app.commands import main
from clusterwalk_app.features.export.offline_run import Budget, OfflineRun
from clusterwalk_app.features.export.one_file import run_file
from tests.support.browser import markers_drawn, narration, settle, wait_for_moment
from tests.support.offline import opened_offline

ATTACK = "<img src=x onerror=alert(1)></script>"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    path = tmp_path_factory.mktemp("export") / "demo.html"
    assert main(["export", "pam", "ten-points", "-o", str(path)]) == 0
    return path


def walk(page):
    """Every moment and its sentence, by the → key."""
    settle(page)
    player, told = page.locator("#player"), []
    while True:
        told.append((player.get_attribute("data-step"), player.get_attribute("data-beat"), narration(page)))
        if page.get_attribute("[data-action=next]", "aria-disabled") == "true":
            return told
        page.keyboard.press("ArrowRight")
        settle(page)


def test_the_demo_is_small_and_tells_what_the_live_page_tells(demo, browser, page):
    assert demo.stat().st_size < 2_500_000
    page.goto("/explore/pam?data=ten-points")
    live = walk(page)
    with opened_offline(browser, demo) as offline:
        assert walk(offline) == live
        assert offline.locator(".plot .point").count() >= 10
    assert "the cost is 18" in live[-1][2]


@pytest.mark.parametrize("depth", ["overview", "steps"])
def test_a_file_steps_at_every_depth_as_the_live_page_does(demo, browser, page, depth):
    page.goto(f"/explore/pam?data=ten-points&depth={depth}")
    live = walk(page)
    with opened_offline(browser, demo) as offline:
        settle(offline)
        offline.click(f"[data-part=depths] [value={depth}]")
        assert walk(offline) == live
        expect(offline.locator("#player")).to_have_attribute("data-depth", depth)


def test_a_file_keeps_the_place_and_the_open_cell_through_the_depths(demo, browser):
    with opened_offline(browser, demo) as page:
        settle(page)
        page.keyboard.press("ArrowDown")
        page.click('[data-go="leaving=X8&entering=X7"]')
        settle(page)
        opened = narration(page)
        for depth in ("steps", "overview", "detail"):
            page.click(f"[data-part=depths] [value={depth}]")
            settle(page)
            assert page.locator(".lacking").count() == 0
            assert (narration(page) == opened) == (depth != "overview")


def test_cells_open_and_views_last(demo, browser):
    with opened_offline(browser, demo) as page:
        settle(page)
        page.keyboard.press("ArrowDown")
        page.click('[data-go="leaving=X8&entering=X7"]')
        settle(page)
        assert "from 20 to 22, so the swap cost is TC = +2" in narration(page)
        assert not page.get_by_text("Make this swap instead").is_visible()
        page.get_by_text("show as totals").click()
        page.get_by_role("button", name="distances", exact=True).click()
        page.get_by_role("columnheader", name="medoid after").wait_for()
        page.keyboard.press("ArrowDown")
        wait_for_moment(page, 2, 0)
        assert page.get_by_role("heading", name="Distance matrix").is_visible()
        assert page.locator(".lacking").count() == 0


def test_a_coarse_file_says_so_and_passes_over_the_steps_that_it_lacks(engine, browser, tmp_path):
    run = engine.finished("cure", {"data": "thousand", "n": "310", "k": "3"})
    held = OfflineRun(run, budget=Budget(beats=50, steps=12, near=0, far=0, megabytes=10))
    (tmp_path / "coarse.html").write_text(run_file(held), "utf-8")
    beats = {summary["step"]: summary["stops"]["detail"] for summary in held.content()["steps"]}
    steps = [step for step in beats if beats[step]]
    with opened_offline(browser, tmp_path / "coarse.html") as page:
        assert sorted({int(step) for step, _beat, _told in walk(page)}) == steps
        assert f"12 of the {len(run.steps)}" in page.inner_text(".notice:visible")
        assert markers_drawn(page.locator(".plot")) >= 310
        for step in steps[-2:-6:-1]:
            page.keyboard.press("ArrowUp")
            wait_for_moment(page, step, beats[step][0])
        page.locator(".readouts button").first.click()
        assert "does not hold" in page.inner_text(".lacking")


def test_the_command_refuses_what_it_cannot_write(tmp_path, capsys):
    data = tmp_path / "points.csv"
    data.write_text("x,y\n1,1\n2,1\n9,9\n")
    assert main(["export", "kmeans", str(data), "-o", str(data)]) == 2
    assert main(["export", "kmeans", str(data), "-o", str(tmp_path / "nowhere" / "a.html")]) == 2
    assert "cannot be written" in capsys.readouterr().err
    assert data.read_text().startswith("x,y")


def test_two_outputs_of_a_real_notebook_step_apart(browser, tmp_path):
    cells = [
        "import numpy as np, pandas as pd\nfrom clusterwalk_app.notebook import show",
        'show("pam", np.array([[0, 0], [1, 0], [9, 9], [9, 7]]), k=2, metric="manhattan", medoids=[0, 1])',
        f'show("cure", pd.DataFrame({{"kg": [1, 2, 9]}}, index=[{ATTACK!r}, "b", "c"]), k=2)',
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    NotebookClient(notebook, timeout=300).execute()
    outputs = [output.data["text/html"] for cell in notebook.cells for output in cell.outputs]
    (tmp_path / "notebook.html").write_text("<meta charset=utf-8>" + "".join(outputs), "utf-8")
    with opened_offline(browser, tmp_path / "notebook.html") as page:
        pam, cure = page.main_frame.child_frames
        settle(pam)
        pam.locator("[data-action=next]").press("End")
        settle(pam)
        assert "the cost is 3" in narration(pam)
        wait_for_moment(cure, 0, 0)
        cure.click("[data-action=skip]")
        wait_for_moment(cure, 1, 0)
        assert ATTACK in cure.inner_text("#player")
        assert "the cost is 3" in narration(pam)


def test_a_browser_that_cannot_unpack_the_file_says_so(demo, page):
    page.route("**/demo.html", lambda route: route.fulfill(path=demo))
    # As in Safari before 16.4. The error that follows is expected.
    page.add_init_script(
        "delete window.DecompressionStream; addEventListener('error', (e) => e.preventDefault())"
    )
    page.goto("/demo.html")
    expect(page.get_by_text("This browser is too old")).to_be_visible()
