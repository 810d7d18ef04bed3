"""The routes that give a run or a lesson as a file: an offline page, a handout, and the downloads."""

from collections.abc import Callable
from functools import partial
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from clusterwalk_app.features.export import downloads
from clusterwalk_app.features.export.caption import caption_of
from clusterwalk_app.features.export.handout import given_rows, handout_steps, pseudocode, section
from clusterwalk_app.features.export.offline_run import OfflineRun, budget_for
from clusterwalk_app.features.export.one_file import lesson_file, run_file
from clusterwalk_app.features.lessons.loading import rendered_lesson
from clusterwalk_app.frames.depth import depth_in
from clusterwalk_app.frames.viewport import viewport_of
from clusterwalk_app.methods.registry import method_of, presenter_for
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text.languages import current_language
from clusterwalk_app.text.queries import query
from clusterwalk_app.web.dependencies import FinishedRun
from clusterwalk_app.web.responses import address_of, compressed, compressed_response, page
from clusterwalk_app.web.scheduler import scheduler_of, within_time_limit

router = APIRouter(include_in_schema=False)
router.include_router(downloads.router)


def _lasting_view(request: Request, run: Run) -> dict[str, str]:
    given = request.query_params
    return {key: given[key] for key in method_of(run).presenter.lasting() if given.get(key)}


async def _gathered(
    request: Request, run: Run, moments: list[dict[str, str]], run_count: int = 1
) -> OfflineRun:
    """Gather a file's frames. A class that asks for the same file at once shares the work."""
    scheduler = scheduler_of(request)
    key = ("offline run", current_language().code, run.settings, tuple(map(query, moments)), run_count)
    begin = partial(OfflineRun, run, moments, budget_for(run, run_count), key)
    offline = await scheduler.heavy(lambda: scheduler.engine.cache.get(key, begin))
    await scheduler.work_on(request, offline)
    return offline


async def _attachment(request: Request, name: str, write: Callable[[], str]) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="clusterwalk-{quote(name)}.html"'}
    return HTMLResponse(await scheduler_of(request).heavy(write), headers=headers)


@router.get("/export/lessons/{slug}")
async def export_lesson(request: Request, slug: str) -> Response:
    scheduler, lesson, offline_runs = scheduler_of(request), await rendered_lesson(request, slug, "./"), []
    for index, link in enumerate(lesson.runs):
        run = await scheduler.reach(request, await scheduler.open(link.algorithm, link.settings))
        offline_runs.append(await _gathered(request, run, lesson.moments_of(index), len(lesson.runs)))
    return await _attachment(request, slug, partial(lesson_file, lesson, offline_runs))


@router.get("/export/{algorithm}")
async def export(request: Request, run: FinishedRun) -> Response:
    name, view = run.algorithm.name, _lasting_view(request, run)
    return await _attachment(request, name, partial(run_file, await _gathered(request, run, [view]), view))


def _handout_page(request: Request, run: Run) -> bytes:
    presenter, view = presenter_for(run), _lasting_view(request, run)
    view.pop("show", None)  # A side panel would be repeated in every section.
    depth = depth_in(view)
    response = page(
        request,
        "export/handout.html",
        caption=caption_of(run),
        objects=run.objects,
        given=given_rows(run.objects),
        pseudocode=pseudocode(presenter, view),
        sections=[section(presenter, step, view) for step in handout_steps(presenter, depth)],
        total=len(presenter.stops(depth)),
        points=viewport_of(run.objects, view).shared_points(run.objects),
        explorer=run.settings.explorer_link(**view),
    )
    return compressed(bytes(response.body))


@router.get("/handout/{algorithm}")
async def handout(request: Request, run: FinishedRun) -> Response:
    scheduler, make = scheduler_of(request), partial(within_time_limit, partial(_handout_page, request, run))
    body = await scheduler.shared(address_of(request), make, scheduler.long_page)
    return compressed_response(
        request, body, "text/html", {"Vary": "Accept-Encoding, Accept-Language, Cookie"}
    )
