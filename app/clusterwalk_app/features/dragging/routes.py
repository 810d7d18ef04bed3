"""The moves that the player offers while a marker is dragged."""

from fastapi import APIRouter, Request, Response

from clusterwalk_app.frames.context import FrameContext, precision_of
from clusterwalk_app.frames.frame import to_json
from clusterwalk_app.methods.registry import method_of, presenter_for
from clusterwalk_app.parameters import Whole
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.position import STEP
from clusterwalk_app.text import Message, using_precision
from clusterwalk_app.web.dependencies import OpenRun
from clusterwalk_app.web.responses import compressed, compressed_response
from clusterwalk_app.web.scheduler import scheduler_of

router = APIRouter(include_in_schema=False)

_ROW = Whole("row", Message("row"), Message("The object that is dragged."), default="0", least=0, most=10**9)


@router.get("/api/{algorithm}/moves")
async def moves(request: Request, run: OpenRun) -> Response:
    """Say where the marker of the object `row` can go at `step`, and what each move would cost."""
    given, scheduler, presenter = request.query_params, scheduler_of(request), presenter_for(run)
    step, row = STEP.read(given), _ROW.read(given)
    await scheduler.reach(request, run, step)

    def body() -> bytes:
        index, _ = presenter.locate(step, 0)
        context = FrameContext.of(run.objects, presenter.view_in(given))
        with using_precision(precision_of(run.objects)):
            found = method_of(run).moves(run, index, row, context)
        if found is None:
            raise Refusal(Message("That object cannot be moved at this step."), status=404)
        return compressed(to_json(found))

    return compressed_response(request, await scheduler.frame(run, body))
