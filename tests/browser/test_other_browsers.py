"""The main pages, the offline file and a notebook's output, in Firefox and in WebKit."""

from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait


def test_a_script_error_is_noticed(other_browser, tmp_path):
    (tmp_path / "broken.html").write_text('<button onclick="missing()">Press</button>')
    other_browser.open((tmp_path / "broken.html").as_uri())
    other_browser.click("button")
    assert len(WebDriverWait(other_browser, 20).until(lambda window: window.new_errors())) == 1


def test_the_explorer_steps_to_the_end(other_browser, server):
    other_browser.open(f"{server}/explore/pam?data=ten-points")
    other_browser.settle()
    other_browser.press(Keys.END)
    other_browser.wait_until(
        "() => document.querySelector('#narration').textContent.includes('the cost is 18')"
    )
