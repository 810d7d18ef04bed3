"""A script: reads a workbook on standard input, and writes a line of JSON and then one sheet's cells.

The cells are separated by tabs, a row to a line. It imports nothing of ours, so that it starts fast.
"""

import json
import re
import sys
import unicodedata
from contextlib import suppress
from io import BytesIO
from itertools import islice
from typing import Any

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_LOOKS_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def restrain(memory: int, seconds: int) -> None:
    if sys.platform != "win32":
        import resource

        bounds = {resource.RLIMIT_AS: memory, resource.RLIMIT_CPU: seconds, resource.RLIMIT_CORE: 0}
        for kind, most in bounds.items():
            with suppress(ValueError):  # macOS has no bound on address space
                resource.setrlimit(kind, (most, most))


def written(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # A true number must not be mistaken for 1.234 with a thousands mark.
        return f"{text}0" if _LOOKS_LIKE_THOUSANDS.fullmatch(text) else text
    return unicodedata.normalize("NFC", " ".join(str(value).replace("\0", "").split()))


def rows_of(sheet: CalamineSheet) -> Any:
    return sheet.iter_rows() if sheet.height else iter(())


def numbers_in(sheet: CalamineSheet) -> int:
    cells = (cell for row in islice(rows_of(sheet), 2000) for cell in row if cell != "")
    return sum(re.fullmatch(r"-?[\d.,]+", str(cell)) is not None for cell in cells)


def choose(workbook: CalamineWorkbook, names: list[str]) -> tuple[str, CalamineSheet, list[str]]:
    """The first visible sheet with a fair share of the numbers, and the other sheets that have any."""
    hidden = {sheet.name for sheet in workbook.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
    sheets = {
        name: workbook.get_sheet_by_name(name, load_merged_cells=False)
        for name in [n for n in names if n not in hidden] or names
    }
    counts = {name: numbers_in(sheet) for name, sheet in sheets.items()}
    chosen = next(name for name, count in counts.items() if 2 * count >= max(counts.values()))
    return chosen, sheets[chosen], [name for name, count in counts.items() if count and name != chosen]


def main(request: dict[str, Any]) -> None:
    restrain(request["memory"], request["seconds"])
    workbook = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
    names = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    by_wish = {str(place): name for place, name in enumerate(names, 1)} | {name: name for name in names}
    chosen, sheet, others = by_wish.get(request["sheet"]), None, list[str]()
    if chosen:
        sheet = workbook.get_sheet_by_name(chosen, load_merged_cells=False)
    elif not request["sheet"]:
        chosen, sheet, others = choose(workbook, names)
    lines, rows, size = [], 0, 0
    for row in rows_of(sheet) if sheet else ():
        lines.append(line := "\t".join(map(written, row)).rstrip("\t"))
        rows, size = rows + bool(line), size + len(line) + 1
        if rows >= request["rows"] or size > request["characters"] + 1:
            break
    summary = json.dumps({"sheets": names, "chosen": chosen, "others": others, "rows": rows})
    sys.stdout.buffer.write("\n".join([summary, *lines]).encode())


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
