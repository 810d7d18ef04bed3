"""xlsx, xls and ods. A damaged or bloated one can abort the process that opens it, so a child does."""

import json
import subprocess
import sys
from pathlib import Path

from clusterwalk_app.data.reading.bounds import MARGIN, check_rows, too_large
from clusterwalk_app.data.reading.grid import Grid
from clusterwalk_app.data.reading.log import Log, excerpt
from clusterwalk_app.data.reading.splitting import lines_of, split
from clusterwalk_app.limits import FILE_MB, FILE_ROWS, MEGABYTE
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message

_CHILD = Path(__file__).with_name("workbook_child.py")
_SECONDS = 30
_MEMORY = 1000 * MEGABYTE


def read_workbook(content: bytes, sheet: str, log: Log) -> Grid:
    most_characters = 2 * FILE_MB.value * MEGABYTE
    request = {
        "sheet": sheet[:200],
        "memory": _MEMORY,
        "seconds": _SECONDS,
        "rows": FILE_ROWS.value + MARGIN + 1,
        "characters": most_characters,
    }
    try:
        # -P keeps this folder's modules from shadowing the standard library's.
        command = [sys.executable, "-P", str(_CHILD), json.dumps(request)]
        child = subprocess.run(command, input=content, capture_output=True, timeout=_SECONDS, check=True)
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired):
        message = Message(
            "The workbook is damaged, locked or too large to open; save the sheet as CSV, or paste its cells."
        )
        raise Refusal(message, field="file") from None
    summary, _, text = child.stdout.decode(errors="replace").partition("\n")
    answer = json.loads(summary)
    log.sheets = answer["sheets"]
    log.guesses["sheet"] = answer["chosen"] or ""
    if answer["chosen"] is None:
        message = Message(
            "The workbook has no sheet “{sheet}”; its sheets are {sheets}.",
            sheet=excerpt(sheet),
            sheets=log.sheets,
        )
        raise Refusal(message, field="sheet")
    if len(text) > most_characters:
        raise too_large()
    check_rows(answer["rows"], MARGIN)
    if not sheet and answer["others"]:
        message = Message(
            "The sheet “{sheet}” is read, and not {others}.", sheet=answer["chosen"], others=answer["others"]
        )
        log.note(message)
    return Grid.of(*split(*lines_of(text), "tab", quote=""))
