"""What every request passes through: its language, and the checks that keep other sites out."""

from urllib.parse import urlsplit

from fastapi import Request
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from clusterwalk_app import limits
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.server.errors import failed
from clusterwalk_app.site import Site, is_loopback
from clusterwalk_app.text import Message
from clusterwalk_app.text.languages import first_offered, using_language
from clusterwalk_app.web.lanes import client_has_left

# Plotly styles its SVG inline, and draws heat maps and saved images through data: and blob: URLs.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


def _largest_body() -> int:
    """Return the size of a file at the limit, with room for the form around it."""
    return (limits.FILE_MB.value + 1) * limits.MEGABYTE


def _too_large() -> Refusal:
    message = Message(
        "The file is larger than {megabytes} MB; upload a sample of its rows.", megabytes=limits.FILE_MB.value
    )
    return Refusal(message, status=413, limit=limits.FILE_MB)


class _Body:
    """What a client sends after its headers: the body, and then perhaps the news that it has left."""

    def __init__(self, scope: Scope, receive: Receive) -> None:
        self._scope, self._receive = scope, receive
        self._size, self._is_read = 0, scope["method"] in {"GET", "HEAD"}

    async def receive(self) -> Event:
        """Refuse the body as soon as it has grown too large. One that is sent in chunks states no length."""
        event = await self._receive()
        self._size += len(event.get("body", b""))
        self._is_read = not event.get("more_body")
        if self._size and self._size > _largest_body():
            raise _too_large()
        return event

    async def has_client_left(self) -> bool:
        """Asking would swallow a part of the body, so it waits until that has been read."""
        return self._is_read and await Request(self._scope, self._receive).is_disconnected()


def _host_name(address: str) -> str:
    try:
        return urlsplit(address).hostname or ""
    except ValueError:
        return ""


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self.site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return

        has_begun = False

        async def send_with_headers(event: Event) -> None:
            nonlocal has_begun
            if event["type"] == "http.response.start":
                has_begun = True
                event["headers"] = [*event["headers"], *_HEADERS]
            await send(event)

        request, body = Request(scope), _Body(scope, receive)
        client_has_left.set(body.has_client_left)
        wishes = (
            request.query_params.get("lang"),
            request.cookies.get("lang"),
            request.headers.get("accept-language"),
        )
        with using_language(first_offered(*filter(None, wishes))):
            refusal = self._refusal(request)
            answer = JSONResponse({"detail": str(refusal)}, refusal.status) if refusal else self.app
            try:
                await answer(scope, body.receive, send_with_headers)
            except Exception:
                if not has_begun:
                    await (await failed(request))(scope, receive, send_with_headers)
                raise  # It is a fault in our code, which the operator's log should show.

    def _refusal(self, request: Request) -> Refusal | None:
        host = _host_name("//" + request.headers.get("host", "localhost"))
        # This stops DNS rebinding: another site points its own name at 127.0.0.1, to read our answers.
        if is_loopback(self.site.host) and not is_loopback(host) and host != _host_name(self.site.public_url):
            message = Message(
                "This server answers only as localhost; behind a proxy, start it with --public-url."
            )
            return Refusal(message, status=403)
        if request.method in {"GET", "HEAD"}:
            return None
        if self._is_foreign(request):
            message = Message("Another site may not send anything to this server; use its own pages.")
            return Refusal(message, status=403)
        length = request.headers.get("content-length", "")
        return _too_large() if length.isdecimal() and float(length) > _largest_body() else None

    def _is_foreign(self, request: Request) -> bool:
        """Whether another site sent the request. Over plain HTTP there is no Sec-Fetch-Site, only Origin."""
        if relation := request.headers.get("sec-fetch-site"):
            return relation not in {"same-origin", "none"}
        origin = request.headers.get("origin")
        ours = {request.headers.get("host"), urlsplit(self.site.public_url).netloc or None}
        return origin is not None and origin.partition("://")[2] not in ours
