"""The app as it runs inside Pyodide. A web worker hands it each request, in place of a server."""

import asyncio
import json
import traceback
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import unquote, urlsplit

from starlette.types import Message as Event
from starlette.types import Receive, Send

from clusterwalk_app.resources import SITE_LESSONS
from clusterwalk_app.server.app import create_app
from clusterwalk_app.site import Site

Headers = list[tuple[str, str]]
Answer = Callable[[Receive, Send], Awaitable[None]]
OnStart = Callable[[int, Headers], object]
OnBody = Callable[[bytes], object]

# A service worker's answers are not unpacked by the browser, so the app must not compress them.
_REPLACED_HEADERS = {"accept-encoding", "content-length", "cookie", "host"}


class CookieJar:
    """The cookies that the app sets. A browser ignores those in an answer from a service worker."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def _read(self) -> dict[str, str]:
        return dict(json.loads(self._path.read_bytes())) if self._path.exists() else {}

    def keep(self, header: str) -> None:
        cookies = {name: cookie.value for name, cookie in SimpleCookie(header).items()}
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._path.write_text(json.dumps(self._read() | cookies))

    def pairs(self) -> list[str]:
        return [f"{name}={value}" for name, value in self._read().items()]


class Exchange:
    """One request, and the answer that is streamed back."""

    def __init__(
        self, answer: Answer, body: bytes, on_start: OnStart, on_body: OnBody, cookies: CookieJar
    ) -> None:
        self._answer = answer
        self._unread: bytes | None = body
        self._on_start, self._on_body, self._cookies = on_start, on_body, cookies
        self._client_gone = asyncio.Event()

    async def answered(self) -> None:
        try:
            await self._answer(self._receive, self._send)
        except Exception:
            traceback.print_exc()  # The app has already answered with status 500, as it does on a server.

    def disconnect(self) -> None:
        """Tell the app that nobody waits for the answer any more."""
        self._client_gone.set()

    async def _receive(self) -> Event:
        if self._unread is not None:
            body, self._unread = self._unread, None
            return {"type": "http.request", "body": body}
        await self._client_gone.wait()
        return {"type": "http.disconnect"}

    async def _send(self, event: Event) -> None:
        if event["type"] == "http.response.start":
            headers = [(name.decode("latin-1"), value.decode("latin-1")) for name, value in event["headers"]]
            for name, value in headers:
                if name == "set-cookie":
                    self._cookies.keep(value)
            self._on_start(event["status"], [header for header in headers if header[0] != "set-cookie"])
        elif event.get("body"):
            self._on_body(bytes(event["body"]))


class BrowserApp:
    def __init__(self, site: Site) -> None:
        self._app = create_app(site)
        self._root = urlsplit(site.public_url or "http://localhost")
        self._cookies = CookieJar(Path(site.data_dir, "cookies.json"))

    def _headers(self, given: Iterable[Iterable[str]], body: bytes) -> list[tuple[bytes, bytes]]:
        headers = [(name.lower(), value) for name, value in given]
        cookies = [*(value for name, value in headers if name == "cookie"), *self._cookies.pairs()]
        headers = [header for header in headers if header[0] not in _REPLACED_HEADERS]
        headers += [
            ("host", self._root.netloc),
            ("content-length", str(len(body))),
            ("cookie", "; ".join(cookies)),
        ]
        return [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers]

    def handle(
        self,
        method: str,
        path: str,
        query: str,
        headers: Iterable[Iterable[str]],
        body: bytes,
        on_start: OnStart,
        on_body: OnBody,
    ) -> Exchange:
        """Take a request. Await the `answered` of the result to have it answered through the two callbacks.

        `path` begins with a slash, and leaves out the site's prefix. It and `query` are percent-encoded.
        """
        scope = {
            "type": "http",
            "asgi": {"version": "3.0"},
            "http_version": "1.1",
            "method": method,
            "scheme": self._root.scheme,
            "path": unquote(path),
            "raw_path": path.encode(),
            "query_string": query.encode(),
            "headers": self._headers(headers, body),
        }
        return Exchange(partial(self._app, scope), body, on_start, on_body, self._cookies)


def start(config: str) -> BrowserApp:
    """Make the app. `config` is a JSON object with fields of `Site`."""
    lessons_dir = str(SITE_LESSONS) if SITE_LESSONS.is_dir() else ""
    return BrowserApp(Site(**json.loads(config), lessons_dir=lessons_dir))
