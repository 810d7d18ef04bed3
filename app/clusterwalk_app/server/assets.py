"""Static files, served from memory under a version that changes with their content."""

import hashlib
import threading
from importlib.metadata import version

from fastapi import APIRouter, HTTPException, Request, Response

from clusterwalk_app.platforms import in_thread
from clusterwalk_app.resources import PLOTLY_BUNDLE, STATIC
from clusterwalk_app.web.responses import compressed, compressed_response

router = APIRouter(include_in_schema=False)

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png"}
_OWN_FILES = {
    path.relative_to(STATIC).as_posix(): path
    for path in sorted(STATIC.rglob("*"))
    if path.suffix in _MEDIA_TYPES
}
_FILES = _OWN_FILES | {"plotly.min.js": PLOTLY_BUNDLE}
_bodies: dict[str, bytes] = {}
_compressing = threading.Lock()


def static_version() -> str:
    digest = hashlib.sha256(version("plotly").encode())
    for path in _OWN_FILES.values():
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


def _body(name: str) -> bytes:
    with _compressing:
        if name not in _bodies:
            _bodies[name] = compressed(_FILES[name].read_bytes(), 5)
        return _bodies[name]


@router.get("/static/{asked_version}/{name:path}")
async def static_file(request: Request, asked_version: str, name: str) -> Response:
    if name not in _FILES:
        raise HTTPException(404)
    body = _bodies.get(name) or await in_thread(lambda: _body(name))
    is_current = asked_version == request.app.state.static_version
    caching = {"Cache-Control": "public, max-age=31536000, immutable"} if is_current else {}
    return compressed_response(request, body, _MEDIA_TYPES[_FILES[name].suffix], caching)
