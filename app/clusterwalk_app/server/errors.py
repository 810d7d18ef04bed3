"""Every error is one sentence: as JSON from the API, and as a page elsewhere."""

from urllib.parse import quote

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message
from clusterwalk_app.web.responses import page

_RETRY_SECONDS = 3


async def _refused(request: Request, refusal: Refusal) -> Response:
    response: Response
    if request.scope["path"].startswith("/api/") or request.method != "GET":
        response = JSONResponse({"detail": str(refusal)}, refusal.status)
    else:
        response = page(request, "error.html", refusal.status, refusal=refusal)
    if refusal.status == 503:
        response.headers["Retry-After"] = str(_RETRY_SECONDS)
    return response


def _without_last_slash(request: Request) -> Response | None:
    """Send /practice/ to /practice. The redirect is relative, so it keeps a proxy's prefix."""
    path: str = request.scope["path"]
    name = path[:-1].rpartition("/")[2]
    if not path.endswith("/") or not name or request.method != "GET":
        return None
    query = request.scope["query_string"].decode("latin-1")
    return RedirectResponse(f"../{quote(name)}" + (f"?{query}" if query else ""))


async def _not_served(request: Request, error: HTTPException) -> Response:
    if error.status_code == 404:
        if redirect := _without_last_slash(request):
            return redirect
        message = Message("There is nothing at this address; check the link, or start from the home page.")
    else:
        message = Message("The request could not be served: {reason}.", reason=str(error.detail).rstrip("."))
    response = await _refused(request, Refusal(message, status=error.status_code))
    response.headers.update(error.headers or {})
    return response


async def _malformed(request: Request, error: RequestValidationError) -> Response:
    name = str(error.errors()[0]["loc"][-1])
    message = Message("“{name}” is missing or malformed; the page at /docs says what it takes.", name=name)
    return await _refused(request, Refusal(message))


async def _left(_request: Request, _error: ClientDisconnect) -> Response:
    """Answer a client that is no longer there, such as one that has cancelled its upload."""
    return Response(status_code=499)


async def _out_of_memory(request: Request, _error: MemoryError) -> Response:
    message = Message("The server ran out of memory; try again later, or use less data.")
    return await _refused(request, Refusal(message, status=503))


async def failed(request: Request) -> Response:
    """Answer a request that has ended in an error that nobody foresaw."""
    message = Message("Something went wrong on the server; try again, and tell its operator if it goes on.")
    return await _refused(request, Refusal(message, status=500))


def handle_errors(app: FastAPI) -> None:
    app.exception_handler(ClientDisconnect)(_left)
    app.exception_handler(MemoryError)(_out_of_memory)
    app.exception_handler(Refusal)(_refused)
    app.exception_handler(HTTPException)(_not_served)
    app.exception_handler(RequestValidationError)(_malformed)
