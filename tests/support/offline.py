"""A file from disk, in a browser with no network."""

from contextlib import contextmanager

from tests.support.browser import LAPTOP, PATIENCE_MS


@contextmanager
def opened_offline(browser, path):
    """Any request but the file's own, and any script error, fails the test."""
    context = browser.new_context(viewport=LAPTOP, offline=True)
    context.set_default_timeout(PATIENCE_MS)
    page, faults = context.new_page(), []

    def block(route):
        faults.append(route.request.url)
        route.abort()

    context.route(lambda url: url != path.as_uri(), block)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: line.type == "error" and faults.append(line.text))
    page.goto(path.as_uri())
    yield page
    context.close()
    assert faults == []
