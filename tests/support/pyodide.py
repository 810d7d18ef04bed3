"""The runtime of a static site, running in a browser's web worker with no page of the app around it."""

import json
import shutil
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from clusterwalk_app.resources import STATIC
from clusterwalk_app.static_site.runtime import write_runtime

_LOAD = """async (manifest) => {
    self.python = await import(location.href);
    self.pyodide = await python.loadPython(new URL(".", location.href), manifest);
}"""
_START = """() => { self.handle = python.startApp(pyodide, {data_dir: "/data"}); }"""
_REQUEST = """async ({body, leaves, ...request}) => {
    const chunks = [], answer = {};
    const exchange = handle(
        {...request, body: new Uint8Array(body)},
        (status, headers) => Object.assign(answer, {status, headers: Object.fromEntries(headers)}),
        (chunk) => chunks.push(chunk),
    );
    if (leaves) setTimeout(exchange.disconnect);
    await exchange.done;
    return {...answer, text: await new Blob(chunks).text()};
}"""


@dataclass
class Answer:
    status: int
    headers: dict
    text: str

    def json(self):
        return json.loads(self.text)


class BrowserPython:
    def __init__(self, worker):
        self.worker = worker

    def start(self):
        self.worker.evaluate(_START)

    def run(self, code):
        """Run Python code, and return its last expression, which must be a number or a string."""
        return self.worker.evaluate("(code) => pyodide.runPythonAsync(code)", code)

    def write(self, path, content):
        self.run(f"import os; os.makedirs(os.path.dirname({path!r}), exist_ok=True)")
        self.worker.evaluate(
            "([path, bytes]) => pyodide.FS.writeFile(path, new Uint8Array(bytes))", [path, list(content)]
        )

    def request(self, link, method="GET", headers=(), body=b"", leaves=False):
        """With `leaves`, the client goes away as soon as the worker's event loop has a turn."""
        path, _, query = link.partition("?")
        request = {"method": method, "path": path, "query": query, "headers": list(map(list, headers))}
        return Answer(**self.worker.evaluate(_REQUEST, request | {"body": list(body), "leaves": leaves}))


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def python_in(browser, folder, **choices):
    """Write a runtime into the folder, and load it. The app is not started yet."""
    runtime = write_runtime(folder, **choices)
    shutil.copy(STATIC / "js/site/python.js", folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietFiles, directory=folder)) as files:
        threading.Thread(target=files.serve_forever, daemon=True).start()
        page = browser.new_page()
        try:
            page.on("console", lambda line: print(line.text))
            page.goto(f"http://127.0.0.1:{files.server_port}/")
            with page.expect_worker() as started:
                page.evaluate("() => { window.worker = new Worker('python.js', {type: 'module'}); }")
            started.value.evaluate(_LOAD, runtime.manifest)
            yield BrowserPython(started.value)
        finally:
            page.close()
            files.shutdown()
