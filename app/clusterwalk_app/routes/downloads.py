"""Taking results out: the clustered table, the steps, and the table that a frame shows."""

from collections.abc import AsyncIterator
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from clusterwalk_app.data.export import clustered_csv, csv_encoding
from clusterwalk_app.frames.frame import to_json
from clusterwalk_app.frames.presenters import presenter_for
from clusterwalk_app.frames.steps_record import steps_record
from clusterwalk_app.frames.table_text import Table, tables_in
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.routes.api import moment_in
from clusterwalk_app.routes.work import work_of
from clusterwalk_app.runs.run import Run
from clusterwalk_app.text import Message

router = APIRouter(include_in_schema=False)


async def _reached(request: Request, name: str, step: int | None = None) -> Run:
    work = work_of(request)
    return await work.reach(request, await work.open(name, request.query_params), step)


def _saved_as(run: Run, filename: str) -> dict[str, Any]:
    return {"Content-Disposition": f'attachment; filename="{run.algorithm.name}-{filename}"'}


@router.get("/api/{name}/clusters.csv")
async def clusters(request: Request, name: str) -> Response:
    run, work = await _reached(request, name), work_of(request)
    labels = await work.about(run, lambda: run.objects.labels_for_dataset(run.steps[-1].labels))
    pieces = clustered_csv(run.objects.dataset, labels)

    async def in_turn() -> AsyncIterator[bytes]:
        while piece := await work.about(run, lambda: next(pieces, b"")):
            yield piece

    return StreamingResponse(in_turn(), headers=_saved_as(run, "clusters.csv"), media_type="text/csv")


@router.get("/api/{name}/steps.json")
async def steps(request: Request, name: str) -> Response:
    run = await _reached(request, name)
    body = await work_of(request).heavy(lambda: to_json(steps_record(run)))
    return Response(body, headers=_saved_as(run, "steps.json"), media_type="application/json")


async def _shown_table(request: Request, name: str) -> tuple[Run, Table]:
    """`table` counts the frame's tables from 0, in the order of its panels."""
    given = request.query_params
    step, beat = moment_in(given)
    run = await _reached(request, name, step)
    frame = await work_of(request).about(run, lambda: presenter_for(run).drawn(step, beat, given))
    tables = [table for panel in frame["panels"] for table in tables_in(panel["html"])]
    table = {str(place): table for place, table in enumerate(tables)}.get(given.get("table", "0"))
    if table is None:
        raise Refusal(Message("This moment shows no such table; choose another moment."), status=404)
    return run, table


@router.get("/api/{name}/table.csv")
async def table_as_csv(request: Request, name: str) -> Response:
    run, table = await _shown_table(request, name)
    text = table.csv()
    return Response(
        text.encode(csv_encoding([text])), headers=_saved_as(run, "table.csv"), media_type="text/csv"
    )


@router.get("/api/{name}/table.tex")
async def table_as_latex(request: Request, name: str) -> Response:
    run, table = await _shown_table(request, name)
    return Response(table.latex(), headers=_saved_as(run, "table.tex"), media_type="text/x-tex")
