"""The pages of the analyses. A page is sent at once, and its reports are then streamed into it."""

from fastapi import APIRouter, HTTPException, Request, Response

from clusterwalk_app.features.analysis import api, changes, forms
from clusterwalk_app.limits import POINTS
from clusterwalk_app.runs.changes import CHANGE, changes_in
from clusterwalk_app.runs.fitting import fitted_to
from clusterwalk_app.text import Message
from clusterwalk_app.web.responses import page
from clusterwalk_app.web.scheduler import scheduler_of

router = APIRouter()
router.include_router(api.router)

# Each page's form, what a change in it does, and the reports on it.
_PAGES = {
    "compare": (forms.compare, changes.of_two_runs, ["compare"]),
    "choose-k": (forms.choose_k, changes.of_one_run, ["choose-k", "silhouette"]),
    "starts": (forms.starts, changes.of_many_starts, ["starts"]),
    "work": (forms.work, changes.of_one_run, ["work"]),
}


@router.get("/analyse/{name}", include_in_schema=False)
async def analyse(request: Request, name: str) -> Response:
    if name not in _PAGES:
        raise HTTPException(404)
    make_form, apply_changes, reports = _PAGES[name]
    given, size_notices = fitted_to(POINTS, request.query_params)
    scheduler = scheduler_of(request)

    def changed_form() -> tuple[forms.Form, list[Message]]:
        link, dropped = apply_changes(scheduler.engine, given) if CHANGE in given else (given, [])
        return make_form(scheduler.engine, link), dropped

    form, dropped = await scheduler.loading(given | changes_in(given), changed_form)
    template = "analysis/compare_page.html" if form.sides else "analysis/page.html"
    status = 422 if form.refusal else 200
    is_embedded = bool(given.get("embed"))
    return page(
        request,
        template,
        status,
        name=name,
        form=form,
        reports=reports,
        dropped=dropped,
        notices=form.dataset.notices + size_notices,
        is_embedded=is_embedded,
    )
