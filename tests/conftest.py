import os

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from clusterwalk import compile_kernels
from clusterwalk_app.limits import LIMITS
from clusterwalk_app.methods.registry import ALGORITHMS
from clusterwalk_app.runs.engine import Engine
from clusterwalk_app.server.app import create_app
from clusterwalk_app.site import Site
from tests.support import other_browsers
from tests.support.browser import LAPTOP, PATIENCE_MS, chromium
from tests.support.server import serving
from tools import programs_for_tests

programs_for_tests.add_to_path()


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="Leave out the browser's tests and the slow ones.")
    parser.addoption(
        "--no-skips", action="store_true", help="Fail a test that would skip for want of a tool."
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    # The course files are not in the repository, so their test has no cases on most machines.
    is_excused = hasattr(report, "wasxfail") or item.path.name == "test_course_files.py"
    if report.skipped and item.config.getoption("--no-skips") and not is_excused:
        report.outcome, report.longrepr = "failed", f"--no-skips forbids this. {report.longrepr[-1]}"
    return report


def pytest_sessionstart():
    """The tests and their servers get machine code. It is compiled once, before any worker starts."""
    compile_kernels()
    # Without a compiler some defaults are lower. Only the tests of that should depend on it.
    os.environ.update({limit.variable: str(limit.default) for limit in LIMITS.values() if limit.is_lowered})


def _is_quick(item):
    browsers = {"browser", "running_firefox", "running_webkit", "other_browser"}
    needs_browser = item.path.parent.name == "browser" or browsers.intersection(item.fixturenames)
    return not needs_browser and not item.get_closest_marker("slow")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        config.hook.pytest_deselected(items=[item for item in items if not _is_quick(item)])
        items[:] = filter(_is_quick, items)


@pytest.fixture(scope="session")
def engine(tmp_path_factory):
    return Engine(ALGORITHMS, tmp_path_factory.mktemp("engine"))


@pytest.fixture(scope="session")
def client(tmp_path_factory):
    """The app in this process."""
    app = create_app(Site(data_dir=str(tmp_path_factory.mktemp("client"))))
    return TestClient(app, base_url="http://localhost")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The address of the real command's server."""
    with serving(tmp_path_factory.mktemp("server")) as served:
        yield served.url


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE_MS / 3)
    with chromium(prefer_shell=True) as launched:
        yield launched


@pytest.fixture
def page(browser, server):
    """A laptop's window on the server. A script error or a blocked resource fails the test."""
    context = browser.new_context(base_url=server, viewport=LAPTOP)
    context.set_default_timeout(PATIENCE_MS)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    yield page
    context.close()
    assert faults == []


@pytest.fixture(scope="module")
def running_firefox(tmp_path_factory):
    with other_browsers.firefox(tmp_path_factory.mktemp("firefox")) as window:
        yield window


@pytest.fixture(scope="module")
def running_webkit(tmp_path_factory):
    with other_browsers.webkit(tmp_path_factory.mktemp("webkit")) as window:
        yield window


@pytest.fixture
def firefox(running_firefox):
    """A window of Firefox. The tests of one file share its cookies and storage."""
    with other_browsers.for_one_test(running_firefox) as window:
        yield window


@pytest.fixture(params=["firefox", "webkit"])
def other_browser(request):
    """As `firefox`, but the test runs in Firefox and then in WebKit."""
    with other_browsers.for_one_test(request.getfixturevalue(f"running_{request.param}")) as window:
        yield window
