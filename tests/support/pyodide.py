"""The runtime of a static site, running in a browser's web worker with no page of the app around it."""

import shutil
import threading
from base64 import b64decode, b64encode
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import httpx

from clusterwalk_app.resources import STATIC
from clusterwalk_app.static_site.runtime import write_runtime

_LOAD = """async (manifest) => {
    self.python = await import(location.href);
    self.pyodide = await python.loadPython(new URL(".", location.href), manifest);
}"""
_START = """() => { self.handle = python.startApp(pyodide, {data_dir: "/data"}); }"""
_REQUEST = """async ([request, body, leaves]) => {
    const chunks = [], answer = {};
    const exchange = handle(
        {...request, body: Uint8Array.from(atob(body), (letter) => letter.charCodeAt(0))},
        (status, headers) => Object.assign(answer, {status, headers}),
        (chunk) => chunks.push(chunk),
    );
    if (leaves) setTimeout(exchange.disconnect);
    await exchange.done;
    return {...answer, body: new FileReaderSync().readAsDataURL(new Blob(chunks)).split(",")[1] ?? ""};
}"""


class BrowserPython(httpx.BaseTransport):
    """Its `client` sends requests to the app. One with the header X-Leave is abandoned at once."""

    def __init__(self, worker):
        self.worker = worker
        self.client = httpx.Client(transport=self, base_url="http://localhost", follow_redirects=True)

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

    def handle_request(self, request):
        path, _, query = request.url.raw_path.decode().partition("?")
        headers = [[name, value] for name, value in request.headers.items() if name != "cookie"]
        asked = {"method": request.method, "path": path, "query": query, "headers": headers}
        answer = self.worker.evaluate(
            _REQUEST, [asked, b64encode(request.read()).decode(), "x-leave" in request.headers]
        )
        return httpx.Response(answer["status"], headers=answer["headers"], content=b64decode(answer["body"]))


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
