"""The list of lessons, each lesson, and the glossary."""

from functools import partial

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse

from clusterwalk_app.features.lessons.glossary import definitions, glossary
from clusterwalk_app.features.lessons.listing import DataFiles, data_files, entries
from clusterwalk_app.features.lessons.loading import first_passage_if_slow, rendered_lesson, snapshot_of
from clusterwalk_app.frames.notation import NOTATION
from clusterwalk_app.web.responses import page, root_of
from clusterwalk_app.web.scheduler import scheduler_of

router = APIRouter(include_in_schema=False)


@router.get("/lessons")
async def lessons(request: Request) -> Response:
    scheduler, snapshot = scheduler_of(request), await snapshot_of(request)
    key, read = (snapshot, "tables"), partial(data_files, snapshot, scheduler.engine.catalog)
    found: DataFiles | None = scheduler.engine.cache.peek(key) if snapshot.data_files else DataFiles()
    found = found or await scheduler.loading({}, lambda: scheduler.engine.cache.get(key, read))
    errors = [*snapshot.errors(), *found.errors]
    return page(
        request,
        "lessons/index.html",
        entries=entries(snapshot),
        data_files=found.links,
        errors=errors,
        warnings=list(snapshot.warnings.values()),
    )


@router.get("/lessons/glossary")
async def terms(request: Request) -> Response:
    snapshot = await snapshot_of(request)
    found = await scheduler_of(request).light(lambda: glossary(snapshot, root_of(request)))
    return page(request, "lessons/glossary.html", terms=found)


@router.get("/lessons/glossary/entries")
async def term_dialogs(request: Request) -> Response:
    """The entries alone, which terms.js adds to a page. It also puts that page's root before their links."""
    snapshot = await snapshot_of(request)
    return HTMLResponse(await scheduler_of(request).light(lambda: definitions(snapshot, "")))


@router.get("/lessons/{slug}")
async def lesson(request: Request, slug: str) -> Response:
    root = root_of(request)
    rendered = await first_passage_if_slow(request, slug, root) or await rendered_lesson(request, slug, root)
    return page(
        request,
        "lessons/page.html",
        lesson=rendered,
        notations=NOTATION.options,
        given=dict(request.query_params),
    )


@router.get("/lessons/{slug}/images/{digest}")
async def image(request: Request, slug: str, digest: str) -> Response:
    """Only an image that the lesson's text shows is served, and never another file of its folder."""
    rendered = await rendered_lesson(request, slug, "../")
    for link, shown in rendered.images.items():
        if f"/{digest}?" in link:
            # As an attachment, an SVG file shows in an <img> but never opens as a page of this site.
            headers = {"Cache-Control": "max-age=31536000, immutable", "Content-Disposition": "attachment"}
            return Response(shown.content, media_type=shown.media_type, headers=headers)
    raise HTTPException(404)
