"""Pages, and bodies that are compressed once and sent many times."""

import gzip
from collections.abc import Hashable, Mapping
from typing import Any

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel

from clusterwalk_app.platforms import IS_STATIC_SITE
from clusterwalk_app.site import Site
from clusterwalk_app.text.languages import LANGUAGES, current_language
from clusterwalk_app.text.markup import render
from clusterwalk_app.text.queries import query
from clusterwalk_app.web.joining import with_joined_files


class ErrorBody(BaseModel):
    """What the API answers with a refusal."""

    detail: str


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def root_of(request: Request) -> str:
    """Return the relative path from this page to the site's root. It survives a proxy's path prefix."""
    return "../" * (request.scope["raw_path"].partition(b"?")[0].count(b"/") - 1) or "./"


def address_of(request: Request) -> Hashable:
    """Return the key under which an answer is cached, if it is the same for all who ask at this address."""
    return request.scope["raw_path"], request.scope["query_string"], current_language().code


def page(request: Request, template: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    """Render a page. Its template extends base.html, and writes its links as `{{ root }}lessons`."""
    root, given = root_of(request), dict(request.query_params)
    html: str = render(
        template,
        root=root,
        is_static_site=IS_STATIC_SITE,
        static=f"{root}static/{request.app.state.static_version}/",
        player_styles=request.app.state.player_styles,
        language_links=[(language, f"?{query(given, lang=code)}") for code, language in LANGUAGES.items()],
        **context,
    )
    if site_of(request).joins_static_files and not IS_STATIC_SITE:
        html = with_joined_files(str(html))
    return HTMLResponse(html, status, {"Vary": "Accept-Language, Cookie"})


def compressed(body: bytes, level: int = 3) -> bytes:
    return gzip.compress(body, level, mtime=0)


def compressed_response(
    request: Request,
    body: bytes,
    media_type: str = "application/json",
    headers: Mapping[str, str] | None = None,
) -> Response:
    headers = {"Vary": "Accept-Encoding", "Cache-Control": "no-cache", **(headers or {})}
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(body, headers=headers | {"Content-Encoding": "gzip"}, media_type=media_type)
    return Response(gzip.decompress(body), headers=headers, media_type=media_type)
