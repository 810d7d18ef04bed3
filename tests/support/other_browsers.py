"""Firefox, and WebKit, which is Safari's engine. Selenium drives the builds that the system has installed."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import TimeoutException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browser import LAPTOP, PATIENCE_MS

# Selenium is given the path of every program. It must not download any, or report on its use.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

FIREFOX_PREFERENCES = {
    "devtools.console.stdout.content": True,
    # The tests' servers have numeric addresses. Without DNS, Firefox reaches none of its maker's services.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "browser.region.update.enabled": False,
}
# Firefox logs its own errors too, under other schemes.
ERROR_IN_A_PAGE = re.compile(r"^JavaScript error: (?:http|file|blob|data|about:srcdoc).*", re.MULTILINE)
LISTEN_FOR_ERRORS = """async () => {
    const errors = (window.errorsSeen ??= []);
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
    // A module that failed before anything listened throws the same error when it is imported again.
    for (const { src } of document.querySelectorAll("script[type=module][src]")) {
        await import(src).catch((error) => errors.push(`${src}: ${error}`));
    }
}"""


class Window:
    """A browser's window. `driver` is Selenium's own object, for whatever the methods here do not cover."""

    def __init__(self, driver):
        self.driver = driver
        driver.set_script_timeout(PATIENCE_MS / 1000)

    def resize(self, size):
        self.driver.set_window_size(size["width"], size["height"])

    def open(self, url):
        self.driver.get(url)

    def evaluate(self, script, *arguments):
        """Call a JavaScript function, which may be async, and return its result."""
        return self.driver.execute_script(f"return ({script})(...arguments)", *arguments)

    def wait_until(self, script, *arguments):
        """Call a JavaScript function until its result is true, and return that result."""
        try:
            wait = WebDriverWait(self.driver, PATIENCE_MS / 1000, poll_frequency=0.05)
            return wait.until(lambda _driver: self.evaluate(script, *arguments))
        except TimeoutException:
            pytest.fail(f"Never true: {script} {arguments}. Script errors: {self.new_errors()}")

    def find(self, selector):
        """Wait for an element that is on show."""
        return self.wait_until(
            "(selector) => [...document.querySelectorAll(selector)].find((one) => one.checkVisibility())",
            selector,
        )

    def click(self, selector):
        self.find(selector).click()

    def press(self, *keys):
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def text(self, selector):
        return " ".join(self.find(selector).get_property("textContent").split())

    def settle(self):
        """Wait until the player has drawn what was last asked of it, and knows all the run's steps."""
        self.find("#player[data-step]:not([aria-busy]):has([data-part=progress][hidden])")

    @contextmanager
    def inside_frame(self, index):
        self.driver.switch_to.frame(self.driver.find_elements(By.TAG_NAME, "iframe")[index])
        try:
            yield
        finally:
            self.driver.switch_to.parent_frame()

    def new_errors(self):
        """The script errors since the last call."""
        raise NotImplementedError


class FirefoxWindow(Window):
    def __init__(self, driver, log):
        super().__init__(driver)
        self._log, self._log_read = log, 0

    def new_errors(self):
        logged = self._log.read_text("utf-8", "replace")
        start, self._log_read = self._log_read, len(logged)
        return ERROR_IN_A_PAGE.findall(logged[start:])


class WebKitWindow(Window):
    """WebKit logs nothing while it is driven, so the page that `open` loads collects its own errors."""

    def __init__(self, driver):
        super().__init__(driver)
        self._errors = []

    def open(self, url):
        self._errors = self.new_errors()
        super().open(url)
        self.evaluate(LISTEN_FOR_ERRORS)

    def new_errors(self):
        earlier, self._errors = self._errors, []
        return earlier + self.evaluate("() => window.errorsSeen?.splice(0) ?? []")


def _program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not installed")


@contextmanager
def firefox(folder):
    """Yield a Window. The browser's log and its downloads go in `folder`."""
    options, log = webdriver.FirefoxOptions(), folder / "firefox.log"
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    downloads = {"browser.download.folderList": 2, "browser.download.dir": str(folder)}
    for name, value in (FIREFOX_PREFERENCES | downloads).items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(_program("geckodriver"), log_output=str(log))
    with webdriver.Firefox(options, service) as driver:
        yield FirefoxWindow(driver, log)


@contextmanager
def _virtual_screen():
    """Yield the name of a new X display, since WebKit has no headless mode."""
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


@contextmanager
def webkit(folder):
    """Yield a Window. The browser's log and its caches go in `folder`."""
    program, log = _program("WebKitWebDriver"), folder / "webkit.log"
    with _virtual_screen() as display:
        settings = {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "XDG_CACHE_HOME": str(folder),
            "NO_AT_BRIDGE": "1",
        }
        service = webdriver.WebKitGTKService(program, log_output=str(log), env=os.environ | settings)
        with webdriver.WebKitGTK(service=service) as driver:
            yield WebKitWindow(driver)


@contextmanager
def for_one_test(window):
    """Yield a laptop's window. A script error fails the test."""
    window.resize(LAPTOP)
    yield window
    window.driver.switch_to.default_content()
    errors = window.new_errors()
    window.open("about:blank")
    window.new_errors()  # Leaving a page breaks off its requests.
    assert errors == []
