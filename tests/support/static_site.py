"""A static site, written by the real command and served by Python's own file server."""

import re
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

PREFIX = "courses/data mining/"


def build_site(folder, *arguments):
    command = [sys.executable, "-m", "clusterwalk_app", "site", str(folder), *map(str, arguments)]
    subprocess.run(command, check=True)


@contextmanager
def serving_files(web_space):
    """Serve a folder that has a site under PREFIX. Yields `root`, `requests()` and `stop()`.

    `requests()` returns the addresses that the server has been asked for so far.
    """
    log = web_space / "requests.log"
    command = [sys.executable, "-u", "-m", "http.server", "--bind", "127.0.0.1", "-d", str(web_space), "0"]
    with log.open("w") as sink, subprocess.Popen(command, stdout=subprocess.PIPE, stderr=sink) as process:

        def stop():
            process.terminate()
            process.wait()

        try:
            port = int(re.search(rb"port (\d+)", process.stdout.readline())[1])
            yield SimpleNamespace(
                root=f"http://127.0.0.1:{port}/{PREFIX.replace(' ', '%20')}",
                requests=lambda: re.findall(r'"[A-Z]+ (\S+) HTTP', log.read_text()),
                stop=stop,
            )
        finally:
            stop()


def wait_until_kept(page):
    """Wait until Python has started, and the browser has all that it needs with no network."""
    page.wait_for_selector(".python[data-works-offline]", state="attached")
