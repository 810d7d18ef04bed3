"""Reads xlsx, xls and ods workbooks in a child process, as a damaged or bloated one can abort its reader."""

import json

from clusterwalk_app.data.reading.bounds import MARGIN, check_rows, too_large
from clusterwalk_app.data.reading.grid import Grid
from clusterwalk_app.data.reading.log import ReadingLog, excerpt
from clusterwalk_app.data.reading.names import first_few
from clusterwalk_app.data.reading.splitting import lines_of, split
from clusterwalk_app.limits import FILE_MB, FILE_ROWS, MEGABYTE, WORKBOOK_MB, WORKBOOK_SECONDS
from clusterwalk_app.platforms import in_child_process
from clusterwalk_app.refusal import Refusal
from clusterwalk_app.text import Message

_CHILD = "clusterwalk_app.data.reading.workbook_child"


def read_workbook(content: bytes, sheet: str, log: ReadingLog) -> Grid:
    most_characters = 2 * FILE_MB.value * MEGABYTE
    request = {
        "sheet": sheet[:200],
        "memory": WORKBOOK_MB.value * MEGABYTE,
        "seconds": WORKBOOK_SECONDS.value,
        "rows": FILE_ROWS.value + MARGIN + 1,
        "characters": most_characters,
    }
    output = in_child_process(_CHILD, request, content, WORKBOOK_SECONDS.value, WORKBOOK_MB.value * MEGABYTE)
    if output is None:
        message = Message(
            "The workbook is damaged, locked or too large to open; save the sheet as CSV, or paste its cells."
        )
        raise Refusal(message, field="file")
    summary, _, text = output.decode(errors="replace").partition("\n")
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
    _note_hidden(answer["hidden_rows"], answer["hidden_columns"], log)
    if not answer["rows"] and (answer["hidden_rows"] or answer["hidden_columns"]):
        raise Refusal(
            Message("Every cell in the sheet is hidden; unhide the table, and save it."), field="file"
        )
    return Grid.of(*split(*lines_of(text), "tab", quote=""))


def _note_hidden(rows: list[int], columns: list[tuple[int, str]], log: ReadingLog) -> None:
    """Each column comes as its number and its first cell, which is usually its heading."""
    if columns:
        named = [f"{_column_letters(number)} (“{excerpt(cell)}”)" for number, cell in columns]
        log.note(Message("Hidden columns are left out: {columns}.", columns=first_few(named)))
    if rows:
        log.note(Message("Hidden rows are left out: {rows}.", rows=first_few(list(map(str, rows)))))


def _column_letters(number: int) -> str:
    """Name a column as a spreadsheet does: 1 is A, and 27 is AA."""
    before, letter = divmod(number - 1, 26)
    return (_column_letters(before) if before else "") + chr(ord("A") + letter)
