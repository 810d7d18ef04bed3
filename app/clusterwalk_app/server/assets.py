"""Static files, served from memory under a version that changes with their content."""

import hashlib
from importlib.metadata import version
from pathlib import PurePath

from fastapi import APIRouter, HTTPException, Request, Response

from clusterwalk_app.resources import PLOTLY_BUNDLE, STATIC
from clusterwalk_app.web import joining
from clusterwalk_app.web.responses import compressed, compressed_response
from clusterwalk_app.web.scheduler import scheduler_of

router = APIRouter(include_in_schema=False)

_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png"}
_OWN_FILES = {
    path.relative_to(STATIC).as_posix(): path
    for path in sorted(STATIC.rglob("*"))
    if path.suffix in _MEDIA_TYPES
}
_FILES = _OWN_FILES | {"plotly.min.js": PLOTLY_BUNDLE}
_MOST_PARTS = 60


def static_version() -> str:
    digest = hashlib.sha256(version("plotly").encode())
    for path in _OWN_FILES.values():
        digest.update(path.read_bytes())
    return digest.hexdigest()[:10]


def _content(name: str) -> bytes:
    if name in _FILES:
        return _FILES[name].read_bytes()
    parts = name.removeprefix(joining.FOLDER).split(",")
    suffixes = {PurePath(part).suffix for part in parts}
    is_known = name.startswith(joining.FOLDER) and len(parts) <= _MOST_PARTS and set(parts) <= set(_OWN_FILES)
    if is_known and suffixes == {".css"}:
        return joining.joined_styles(parts).encode()
    if is_known and suffixes == {".js"}:
        return joining.joined_script(parts).encode()
    raise HTTPException(404)


@router.get("/static/{asked_version}/{name:path}")
async def static_file(request: Request, asked_version: str, name: str) -> Response:
    scheduler = scheduler_of(request)
    body = await scheduler.shared(("static", name), lambda: compressed(_content(name), 5))
    is_current = asked_version == request.app.state.static_version
    caching = {"Cache-Control": "public, max-age=31536000, immutable"} if is_current else {}
    return compressed_response(request, body, _MEDIA_TYPES[PurePath(name).suffix], caching)
