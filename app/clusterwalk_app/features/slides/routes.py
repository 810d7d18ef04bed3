"""A run's or a lesson's slides: the page that shows and prints them, and with `.pptx`, the PowerPoint file.

With `progress=1`, either address works on the deck for a moment and says how far it is.
"""

import time
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from markupsafe import Markup

from clusterwalk_app.features.lessons.loading import rendered_lesson
from clusterwalk_app.features.slides.deck import Deck, Outline
from clusterwalk_app.features.slides.lesson_topics import ROOT, LessonOutline
from clusterwalk_app.features.slides.powerpoint import MEDIA_TYPE, PowerPointWriter
from clusterwalk_app.features.slides.printing import PageWriter
from clusterwalk_app.features.slides.run_topics import ANSWERS, RunOutline, deck_view
from clusterwalk_app.frames.depth import DEPTH
from clusterwalk_app.runs.job import Job
from clusterwalk_app.text.languages import current_language
from clusterwalk_app.text.queries import query
from clusterwalk_app.web.responses import page, root_of, site_of
from clusterwalk_app.web.scheduler import scheduler_of

router = APIRouter(include_in_schema=False)

_SUFFIX = ".pptx"
_SECONDS_BETWEEN_REPORTS = 0.4


def _site_root(request: Request) -> str:
    """Return the address that a file links back to. Only the browser knows a proxy's path, so it may say."""
    own, seen = str(request.base_url), request.query_params.get("root", "")
    is_this_host = seen.startswith((f"http://{request.url.netloc}/", f"https://{request.url.netloc}/"))
    return (site_of(request).public_url or (seen if is_this_host else own)).rstrip("/") + "/"


async def _work_on(request: Request, job: Job) -> None:
    """Finish the job, unless the request only asks how far it is."""
    is_report, report_at = "progress" in request.query_params, time.monotonic() + _SECONDS_BETWEEN_REPORTS
    await scheduler_of(request).work_on(
        request, job, until=lambda: is_report and time.monotonic() > report_at
    )


async def _answer(
    request: Request, name: str, subject: Hashable, outline: Callable[[], Outline], **for_page: Any
) -> Response:
    """Make the deck that `name` asks for. A class that asks for the same one at once shares the work."""
    scheduler, is_file = scheduler_of(request), name.endswith(_SUFFIX)
    root = _site_root(request) if is_file else root_of(request)
    key = ("deck", subject, current_language().code, is_file, root)

    def begin() -> Deck:
        return Deck(outline(), PowerPointWriter(root) if is_file else PageWriter(root), key)

    cache = scheduler.engine.cache
    deck: Deck = cache.peek(key) or await scheduler.heavy(lambda: cache.get(key, begin))
    await _work_on(request, deck)
    if "progress" in request.query_params:
        return JSONResponse({"done": deck.done, "progress": deck.progress})
    if is_file:
        headers = {"Content-Disposition": f'attachment; filename="clusterwalk-{quote(name)}"'}
        return Response(deck.body, headers=headers, media_type=MEDIA_TYPE)
    file = f"{quote(name)}{_SUFFIX}?{query(request.query_params, lang=current_language().code)}"
    return await scheduler.run_by_size(
        deck,
        lambda: page(
            request,
            "slides/page.html",
            title=deck.title,
            slides=Markup(deck.body.decode()),
            file=file,
            given=dict(request.query_params),
            **for_page,
        ),
    )


@router.get("/slides/lessons/{name}")
async def lesson_slides(request: Request, name: str) -> Response:
    scheduler, lesson = (
        scheduler_of(request),
        await rendered_lesson(request, name.removesuffix(_SUFFIX), ROOT),
    )
    runs = [await scheduler.reach(request, await scheduler.open(*link)) for link in lesson.runs]
    outline = partial(LessonOutline, lesson, runs, request.query_params.get("notation", ""))
    # The text is the key, so that an edited lesson gets a new deck.
    subject = lesson.body, request.query_params.get("notation", "")
    return await _answer(request, name, subject, outline, live=f"lessons/{quote(lesson.slug)}", choices=[])


@router.get("/slides/{name}")
async def run_slides(request: Request, name: str) -> Response:
    run = await scheduler_of(request).open(name.removesuffix(_SUFFIX), request.query_params)
    view = deck_view(run, request.query_params)
    await _work_on(request, run)
    if not run.done:
        return JSONResponse({"done": False, "progress": 0})
    return await _answer(
        request,
        name,
        (run.settings, query(view)),
        partial(RunOutline, run, view),
        live=run.settings.explorer_link(**{key: value for key, value in view.items() if key != ANSWERS.name}),
        choices=[(DEPTH, view.get("depth", "detail")), (ANSWERS, view.get("answers", "shown"))],
    )
