"""The form that brings a file and its reading options, both from the API and from the data page."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from fastapi import Request, Response
from starlette.datastructures import UploadFile

from clusterwalk_app.data.database import no_room
from clusterwalk_app.data.dataset import Dataset
from clusterwalk_app.data.reading import OPTIONS, ReadingLog, ReadingOptions, read_dataset
from clusterwalk_app.data.reading.bounds import check_size, is_workbook
from clusterwalk_app.frames.frame import to_json
from clusterwalk_app.limits import MEGABYTE
from clusterwalk_app.platforms import form_with_file
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.runs.engine import Engine
from clusterwalk_app.text import Message
from clusterwalk_app.web.scheduler import scheduler_of
from clusterwalk_app.web.uploads import new_secret, secret_of, set_secret_cookie

_LARGEST_LIGHT_FILE = 100_000
_MEMORY_PER_BYTE = 13  # that reading takes at the worst, in a file of one-digit numbers

FORM_SCHEMA = {
    "type": "object",
    "required": ["file"],
    "properties": {
        "file": {
            "type": "string",
            "format": "binary",
            "description": "Delimited text, xlsx, xls, ods or ARFF.",
        },
        **{
            option.name: option.schema() | {"description": f"{option.help}. Guessed unless given."}
            for option in OPTIONS
        },
    },
}


@dataclass(frozen=True)
class UploadForm:
    file: UploadFile | None  # It stays on the disk until its turn comes, so a queue takes no memory.
    fields: Mapping[str, Any]
    secret: str

    @property
    def is_typed(self) -> bool:
        return "typed" in self.fields

    def read(self, log: ReadingLog) -> Dataset:
        if self.file is None:
            message = Message("No file came with the request; send it as the multipart field “file”.")
            raise Refusal(message, field="file")
        check_size(self.file.size or 0)
        content, options = self.file.file.read(), ReadingOptions.parse(self.fields)
        if not self.is_typed:
            return read_dataset(content, self.file.filename or "", options, log)
        try:
            return read_dataset(content, "", replace(options, encoding="utf-8"), log)
        finally:
            log.guesses.pop("encoding", None)

    @property
    def nbytes_to_read(self) -> int:
        return _MEMORY_PER_BYTE * (self.file.size or 0) if self.file else 0

    @property
    def is_light(self) -> bool:
        if self.file is None or (self.file.size or 0) > _LARGEST_LIGHT_FILE:
            return False
        start = self.file.file.read(4)
        self.file.file.seek(0)
        return not is_workbook(start)


async def answer_form(
    request: Request, answer: Callable[[UploadForm, Engine], tuple[int, object]]
) -> Response:
    """Call `answer` in a thread, and send the status and JSON that it returns with the secret's cookie."""
    scheduler, secret = scheduler_of(request), secret_of(request) or new_secret()

    def respond(form: UploadForm) -> Response:
        status, body = answer(form, scheduler.engine)
        return Response(to_json(body), status, media_type="application/json")

    try:
        parts = await form_with_file(request, max_part_size=MEGABYTE)
    except OSError as error:  # A large file is kept in a temporary one, for which the disk may have no room.
        raise no_room() from error
    try:
        file = parts.get("file")
        form = UploadForm(
            file if isinstance(file, UploadFile) else None, {**request.query_params, **parts}, secret
        )
        job = partial(respond, form)
        response = await (
            scheduler.light(job) if form.is_light else scheduler.heavy(job, form.nbytes_to_read)
        )
    finally:
        await parts.close()
    set_secret_cookie(request, response, secret)
    return response
