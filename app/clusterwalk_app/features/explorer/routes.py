"""The explorer: one run in the player, under its settings."""

from fastapi import APIRouter, Request, Response

from clusterwalk.fast.background import is_compiling
from clusterwalk_app.features.explorer import api, settings_form
from clusterwalk_app.frames.notation import notation_for
from clusterwalk_app.frames.viewport import viewport_of
from clusterwalk_app.methods.registry import ALGORITHMS, method_named
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.algorithm import Algorithm
from clusterwalk_app.runs.changes import CHANGE, Changed, changed_link, changes_in
from clusterwalk_app.runs.fitting import fitted_to
from clusterwalk_app.runs.links import complete_link
from clusterwalk_app.runs.position import Position
from clusterwalk_app.text.queries import LinkValues, query
from clusterwalk_app.web.responses import page
from clusterwalk_app.web.scheduler import Scheduler, scheduler_of
from clusterwalk_app.web.uploads import with_own_remarks

router = APIRouter()
router.include_router(api.router_for_each(ALGORITHMS.values()))


async def _link_asked_for(scheduler: Scheduler, algorithm: Algorithm, given: LinkValues) -> Changed:
    """Return the run's link, after the changes that the settings bar has sent with it."""
    if CHANGE not in given:
        return Changed(complete_link(algorithm, given), [])
    before, changes = method_named(given.get("algorithm") or algorithm.name).algorithm, changes_in(given)
    return await scheduler.loading(
        {**given, **changes}, lambda: changed_link(scheduler.engine, before, given, algorithm, changes)
    )


@router.get("/explore/{name}", include_in_schema=False)
async def explore(request: Request, name: str) -> Response:
    method, scheduler = method_named(name), scheduler_of(request)
    algorithm = method.algorithm
    given, size_notices = fitted_to(algorithm.most_objects, request.query_params)
    link, dropped = await _link_asked_for(scheduler, algorithm, given)
    view = method.presenter.view_in(given)
    run, refusal = None, None
    try:
        run = opened = await scheduler.open(name, link)
        dataset = run.objects.dataset
        notation_for(view.get("notation"))
        if "axis_x" in view or "axis_y" in view:
            await scheduler.run_by_size(run, lambda: viewport_of(opened.objects, view))
    except Refusal as refused:
        if refused.status != 422:
            raise
        # The page shows the refusal beside its control, so it needs the data set but no run.
        run, refusal = None, refused
        source = {"data": link["data"]} if refused.field in {"n", "data_seed"} else link
        dataset = await scheduler.loading(source, lambda: scheduler.engine.dataset(source))
    dataset = await with_own_remarks(request, link["data"], dataset)
    fields = settings_form.fields(algorithm, link, view, dataset, refusal)
    moment = Position.parse_or_start(given).link
    return page(
        request,
        "explorer/page.html",
        refusal.status if refusal else 200,
        algorithm=algorithm,
        method=method,
        link=link,
        run=run,
        run_query=query(link),
        moment=query(moment | view),
        dataset=dataset,
        notices=(dataset.notices + run.objects.notices if run else ()) + size_notices,
        fields=fields,
        dropped=dropped,
        refusal=refusal,
        is_slowed=run is not None and run.is_large and is_compiling(),
        algorithm_links=settings_form.algorithm_links(algorithm, link),
        example_links=settings_form.data_links(algorithm, link),
    )
