"""The main pages, the offline file and a notebook's output, in Firefox and in WebKit."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from clusterwalk_app.commands import main
from clusterwalk_app.notebook import show
from tests.support.browser import POSITION_ON_PLOT
from tests.support.links import TEN_POINTS_PAGE

# Each page, with something that its scripts draw or switch on.
PAGES = {
    "/": ".live-figure .dot",
    "/explore/cure?data=nine-points&step=6&beat=6&lang=pt": ".plot .point",
    "/explore/hierarchical?step=last": ".plot .point",
    "/analyse/compare?data=outlier&a=kmeans&b=pam": ".plot .point",
    "/data/draw": ".editor-canvas",
    "/manual/cure": "main img",
}
FILLS = "() => [...document.querySelectorAll('.plot .point')].map((point) => getComputedStyle(point).fill)"


def wait_for_text(window, selector, text):
    window.wait_until("(at, text) => document.querySelector(at)?.textContent.includes(text)", selector, text)


def step_to_the_end(window, last_words):
    window.settle()
    first = window.text("#narration")
    window.click("[data-action=next]")
    window.wait_until("() => document.querySelector('[data-action=back]').ariaDisabled === 'false'")
    window.press(Keys.END)
    wait_for_text(window, "#narration", last_words)
    assert last_words not in first
    window.wait_until(f"() => ({FILLS})().includes('rgb(0, 114, 178)')")  # The first cluster is blue.
    assert "rgb(0, 0, 0)" not in window.evaluate(FILLS)


def test_a_script_error_is_noticed(other_browser, tmp_path):
    (tmp_path / "broken.html").write_text('<button onclick="missing()">Press</button>')
    other_browser.open((tmp_path / "broken.html").as_uri())
    other_browser.click("button")
    assert len(WebDriverWait(other_browser, 20).until(lambda window: window.new_errors())) == 1


@pytest.mark.parametrize("path", PAGES)
def test_a_page_is_drawn_within_the_window(other_browser, server, path):
    other_browser.open(server + path)
    other_browser.find(PAGES[path])
    assert other_browser.evaluate("() => document.documentElement.scrollWidth <= innerWidth")


def test_the_explorer_steps_to_the_end(other_browser, server):
    other_browser.open(server + TEN_POINTS_PAGE)
    step_to_the_end(other_browser, "the cost is 18")


def test_a_label_stays_on_the_side_that_is_clear_of_lines(other_browser, server):
    """A line runs to the right from X1, so its label belongs above it."""
    other_browser.open(f"{server}{TEN_POINTS_PAGE}&step=1&beat=8")
    other_browser.settle()
    label = other_browser.wait_until(
        """() => [...document.querySelectorAll(".plot .graph:not(.spare) .textpoint")]
            .find((label) => /^X1\\s/.test(label.textContent))?.getBoundingClientRect().toJSON()"""
    )
    _x, y = other_browser.evaluate(POSITION_ON_PLOT, [2, 6])
    assert label["y"] + label["height"] / 2 < y - 8


def test_a_medoid_is_dragged_to_another_point(other_browser, server):
    other_browser.open(f"{server}{TEN_POINTS_PAGE}&step=0&beat=last")
    other_browser.settle()
    hand = ActionChains(other_browser.driver)
    pointer = hand.w3c_actions.pointer_action
    x8, x7 = (map(round, other_browser.evaluate(POSITION_ON_PLOT, point)) for point in ([7, 4], [7, 3]))
    pointer.move_to_location(*x8).pointer_down().move_by(0, 10).move_to_location(*x7)
    hand.perform()
    wait_for_text(other_browser, ".move-value", "X7: TC = +2")
    hand.release().perform()
    other_browser.wait_until("() => location.search.includes('swaps=1:X8:X7')")


@pytest.mark.parametrize("entry", ["label", "[data-present=larger]"])
def test_a_menu_stays_open_until_its_entry_is_clicked(other_browser, server, entry):
    """A click on a label, or on a button in Safari, gives the focus to the toolbar around the menu."""
    other_browser.open(f"{server}{TEN_POINTS_PAGE}&step=1&beat=8&present=1")
    other_browser.settle()
    other_browser.click("#presenting-tools summary")
    other_browser.click(f"#presenting-tools .menu {entry}")
    assert other_browser.find("#presenting-tools .menu").get_property("open")


def test_a_lesson_marks_a_typed_answer(other_browser, server):
    other_browser.open(f"{server}/lessons/pam-ten-points#distance")
    other_browser.find("[aria-current] [name=answer]").send_keys("3", Keys.ENTER)
    other_browser.find("[aria-current] [data-verdict=right]")


def test_a_practice_problem_is_marked(other_browser, server):
    other_browser.open(f"{server}/practice/cases?seed=7")
    other_browser.find("#total").send_keys("1000", Keys.ENTER)
    assert "Marks: 0 of 15" in other_browser.text("#marks")


def test_typed_points_are_previewed_and_run(other_browser, server):
    other_browser.open(f"{server}/data")
    other_browser.find("#typed").send_keys("(0,0) (1,0) (9,9) (9,7)")
    other_browser.wait_until("() => document.querySelectorAll('#preview tbody tr').length === 4")
    other_browser.find("#preview .scatterlayer .point")
    other_browser.click("[data-start][href*='/pam']")
    other_browser.settle()
    other_browser.find("#player .plot .point")


def test_the_offline_file_steps_to_the_end(other_browser, tmp_path):
    assert main(["export", "pam", "ten-points", "-o", str(tmp_path / "demo.html")]) == 0
    other_browser.open((tmp_path / "demo.html").as_uri())
    step_to_the_end(other_browser, "the cost is 18")
    assert other_browser.evaluate("() => document.querySelector('#old-browser').hidden")


def test_the_output_of_a_notebook_steps_to_the_end(other_browser, tmp_path):
    output = show("pam", [[0, 0], [1, 0], [9, 9], [9, 7]], k=2, medoids=[0, 1])._repr_html_()
    (tmp_path / "notebook.html").write_text(f"<meta charset=utf-8>{output}", "utf-8")
    other_browser.open((tmp_path / "notebook.html").as_uri())
    with other_browser.inside_frame(0):
        step_to_the_end(other_browser, "the cost is 3")
