"""A run's steps, frames and result. Each algorithm has its own routes, so that /docs lists its settings."""

from collections.abc import AsyncIterator, Callable, Iterable
from difflib import get_close_matches
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import BaseModel

from clusterwalk_app.frames.depth import DEPTH
from clusterwalk_app.frames.frame import to_json
from clusterwalk_app.frames.notation import NOTATION
from clusterwalk_app.frames.viewport import viewport_of
from clusterwalk_app.methods.registry import frames_of, presenter_for
from clusterwalk_app.methods.result import result_of
from clusterwalk_app.parameters import Parameter, Text
from clusterwalk_app.questions.question_frames import last_step_needed
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.algorithm import Algorithm
from clusterwalk_app.runs.position import BEAT, STEP, Position
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import Message
from clusterwalk_app.text.queries import LinkValues
from clusterwalk_app.web.dependencies import open_run
from clusterwalk_app.web.responses import ErrorBody, address_of, compressed, compressed_response
from clusterwalk_app.web.scheduler import scheduler_of

_LANGUAGE = Text("lang", Message("language"), Message("By default, the browser's language."))
_LARGEST_BATCH = 1_000
_QUICK_BATCH = 100  # So few steps are described on the event loop, which saves the change of threads.
_NO_STEP = -1  # A run has reached this before it begins.


class RunResult(BaseModel):
    names: list[str]
    labels: list[int]
    medoids: list[str] | None
    cost: float | None


async def _cached_json(
    request: Request, algorithm: Algorithm, step: int | None, make: Callable[[Run], object]
) -> Response:
    """Compute the run up to that step, and make the answer once for everybody who asks at this address."""
    scheduler = scheduler_of(request)
    key = address_of(request)
    body = scheduler.engine.cache.peek(key)
    if body is None:
        run = await scheduler.reach(request, await open_run(request, algorithm.name), step)
        body = await scheduler.shared(
            key, lambda: compressed(to_json(make(run))), partial(scheduler.frame, run)
        )
    return compressed_response(request, body)


async def _step_events(request: Request, run: Run) -> AsyncIterator[ServerSentEvent]:
    scheduler, presenter, sent = scheduler_of(request), presenter_for(run), 0

    def event_for(batch: range) -> ServerSentEvent:
        return ServerSentEvent(raw_data=to_json([presenter.summary(index) for index in batch]).decode())

    try:
        while not run.done or sent < len(run.steps):
            await scheduler.reach(request, run, sent)
            batch = range(sent, min(len(run.steps), sent + _LARGEST_BATCH))
            if batch:
                if len(batch) <= _QUICK_BATCH and not run.is_large:
                    yield event_for(batch)
                else:
                    yield await scheduler.frame(run, partial(event_for, batch))
                sent = batch.stop
    except Refusal as refusal:
        yield ServerSentEvent(event="failed", data={"detail": str(refusal)})
    else:
        yield ServerSentEvent(event="done", data={"steps": sent})


def _refuse_misspelt_keys(algorithm: Algorithm, link: LinkValues) -> None:
    known = [parameter.name for parameter in algorithm.all_parameters]
    for key in link:
        if key not in known and (meant := get_close_matches(key, known, 1, cutoff=0.8)):
            raise Refusal(
                Message("There is no setting called “{key}”; did you mean {meant}?", key=key, meant=meant)
            )


def _documented(algorithm: Algorithm, *extra: Parameter) -> dict[str, Any]:
    """Describe a route's query for OpenAPI."""
    return {
        "parameters": [
            {"name": p.name, "in": "query", "description": str(p.help), "schema": p.schema()}
            | ({"example": algorithm.example} if p.name == "data" else {})
            for p in (*algorithm.all_parameters, *extra)
        ]
    }


def _router_for(algorithm: Algorithm) -> APIRouter:
    router = APIRouter(
        prefix=f"/api/{algorithm.name}",
        tags=[algorithm.name],
        responses={"4XX": {"model": ErrorBody}, 503: {"model": ErrorBody}},
    )

    async def admitted_run(request: Request) -> AsyncIterator[Run]:
        """A dependency is resolved before the stream begins, so a refusal still has its own status."""
        run = await open_run(request, algorithm.name)
        with scheduler_of(request).admitted(run):
            yield run

    @router.get("/steps", response_class=EventSourceResponse, openapi_extra=_documented(algorithm, _LANGUAGE))
    async def steps(
        request: Request, run: Annotated[Run, Depends(admitted_run)]
    ) -> AsyncIterator[ServerSentEvent]:
        """Server-sent events: lists of `{step, kind, beats, chapter, stops}`, and then `event: done`.

        `stops` has the beats at which the depths `overview` and `steps` stop.
        A run that has to stop ends with `event: failed` and a `detail`. Closing the stream pauses the run.
        """
        async for event in _step_events(request, run):
            yield event

    @router.get("/frame", openapi_extra=_documented(algorithm, STEP, BEAT, DEPTH, _LANGUAGE, NOTATION))
    async def frame(request: Request) -> Response:
        """One moment: its sentence, pseudocode line, panels as HTML, and Plotly figures."""
        given = request.query_params
        step, beat = Position.parse(given)
        return await _cached_json(
            request,
            algorithm,
            last_step_needed(step, given),
            lambda run: frames_of(run).rendered(step, beat, given),
        )

    @router.get("/points", openapi_extra=_documented(algorithm))
    async def points(request: Request) -> Response:
        """The plotted points of a large data set, as base64 typed arrays. Frames pick from them by index."""

        def plotted(run: Run) -> object:
            return viewport_of(run.objects, request.query_params).shared_points(run.objects)

        return await _cached_json(request, algorithm, _NO_STEP, plotted)

    @router.get("/result", response_model=RunResult, openapi_extra=_documented(algorithm))
    async def result(request: Request) -> Response:
        """The finished run. Medoids go by name, and a row that was left out has the label −1."""
        _refuse_misspelt_keys(algorithm, request.query_params)
        return await _cached_json(request, algorithm, None, result_of)

    return router


def router_for_each(algorithms: Iterable[Algorithm]) -> APIRouter:
    router = APIRouter()
    for algorithm in algorithms:
        router.include_router(_router_for(algorithm))
    return router
