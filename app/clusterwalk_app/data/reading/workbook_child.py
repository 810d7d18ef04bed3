"""A script that reads a workbook on standard input, and writes a line of JSON and then one sheet's cells.

The cells are separated by tabs, a row to a line. The script imports nothing of ours, so that it starts fast.
"""

import json
import posixpath
import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from itertools import islice
from typing import Any
from xml.parsers import expat
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

_LOOKS_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_CHUNK_BYTES = 2**20
Attributes = dict[str, str]


def limit_resources(memory: int, seconds: int) -> None:
    if sys.platform != "win32":
        import resource

        bounds = {resource.RLIMIT_AS: memory, resource.RLIMIT_CPU: seconds, resource.RLIMIT_CORE: 0}
        for kind, most in bounds.items():
            with suppress(ValueError):  # macOS has no bound on address space
                resource.setrlimit(kind, (most, most))


def cell_text(value: object) -> str:
    if isinstance(value, float):
        text = repr(value).removesuffix(".0")
        # A true number must not be mistaken for 1.234 with a thousands mark.
        return f"{text}0" if _LOOKS_LIKE_THOUSANDS.fullmatch(text) else text
    return unicodedata.normalize("NFC", " ".join(str(value).replace("\0", "").split()))


def rows_of(sheet: CalamineSheet) -> Iterator[list[Any]]:
    """Iterate from the sheet's first row, but from its first column that is in use."""
    return sheet.iter_rows() if sheet.height else iter(())


def count_numbers(sheet: CalamineSheet) -> int:
    cells = (cell for row in islice(rows_of(sheet), 2000) for cell in row if cell != "")
    return sum(re.fullmatch(r"-?[\d.,]+", str(cell)) is not None for cell in cells)


def choose_sheet(workbook: CalamineWorkbook, names: list[str]) -> tuple[CalamineSheet, list[str]]:
    """Return the first visible sheet with a fair share of the numbers, and the others that have any."""
    hidden = {sheet.name for sheet in workbook.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
    sheets = {
        name: workbook.get_sheet_by_name(name, load_merged_cells=False)
        for name in [n for n in names if n not in hidden] or names
    }
    counts = {name: count_numbers(sheet) for name, sheet in sheets.items()}
    chosen = next(name for name, count in counts.items() if 2 * count >= max(counts.values()))
    return sheets[chosen], [name for name, count in counts.items() if count and name != chosen]


@dataclass
class Hidden:
    """A sheet's hidden rows and columns, counted from 1. Calamine does not report them, but the XML does."""

    rows: set[int] = field(default_factory=set)
    columns: set[int] = field(default_factory=set)


def mentions(archive: ZipFile, member: str, word: bytes) -> bool:
    """Search a member of the archive, which is many times quicker than parsing it."""
    with archive.open(member) as xml:
        text = b""
        while chunk := xml.read(_CHUNK_BYTES):
            if word in (text := text[-len(word) :] + chunk):
                return True
    return False


def visit_elements(archive: ZipFile, member: str, visit: Callable[[str, Attributes], object]) -> None:
    """Call `visit` with each element's tag, less its prefix, and its attributes."""
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, attributes: visit(tag.rpartition(":")[2], attributes)
    with archive.open(member) as xml:
        parser.ParseFile(xml)


def xlsx_member(archive: ZipFile, sheet: str) -> str:
    """Find the member of an xlsx archive that holds a sheet."""
    members = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    found: list[Attributes] = []
    for member in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels"):
        visit_elements(archive, members[member], lambda _, attributes: found.append(attributes))
    entry = next(each for each in found if each.get("name") == sheet)
    relationship = next(value for name, value in entry.items() if name.endswith(":id"))
    target = next(each["Target"] for each in found if each.get("Id") == relationship).lower()
    return members.get(posixpath.normpath(f"xl/{target}")) or members[target.lstrip("/")]


def hidden_in_xlsx(archive: ZipFile, sheet: str, last_column: int) -> Hidden:
    hidden, row = Hidden(), 0

    def visit(tag: str, attributes: Attributes) -> None:
        nonlocal row
        if tag == "row":
            row = int(attributes.get("r", row + 1))
            if attributes.get("hidden") in ("1", "true"):
                hidden.rows.add(row)
        elif tag == "col" and attributes.get("hidden") in ("1", "true"):
            hidden.columns.update(range(int(attributes["min"]), min(int(attributes["max"]), last_column) + 1))

    if mentions(archive, member := xlsx_member(archive, sheet), b"hidden"):
        visit_elements(archive, member, visit)
    return hidden


def hidden_in_ods(archive: ZipFile, sheet: str, last_row: int, last_column: int) -> Hidden:
    hidden, table, seen = Hidden(), "", {"rows": 0, "columns": 0}
    kinds = {
        "table-row": ("rows", hidden.rows, last_row),
        "table-column": ("columns", hidden.columns, last_column),
    }

    def visit(tag: str, attributes: Attributes) -> None:
        nonlocal table
        if tag == "table":
            table = attributes.get("table:name", "")
        elif table == sheet and tag in kinds:
            kind, numbers, last = kinds[tag]
            first = seen[kind] + 1
            seen[kind] += int(attributes.get(f"table:number-{kind}-repeated", 1))
            if attributes.get("table:visibility", "visible") != "visible":
                numbers.update(range(first, min(seen[kind], last) + 1))

    if mentions(archive, "content.xml", b"table:visibility"):
        visit_elements(archive, "content.xml", visit)
    return hidden


def hidden_in(content: bytes, sheet: CalamineSheet) -> Hidden:
    if not (content.startswith(b"PK") and sheet.end):
        return Hidden()
    archive, (last_row, last_column) = ZipFile(BytesIO(content)), (place + 1 for place in sheet.end)
    members = set(map(str.lower, archive.namelist()))
    if "content.xml" in members:
        return hidden_in_ods(archive, sheet.name, last_row, last_column)
    return hidden_in_xlsx(archive, sheet.name, last_column) if "xl/workbook.xml" in members else Hidden()


def visible_lines(
    sheet: CalamineSheet, hidden: Hidden, most_rows: int, most_characters: int
) -> tuple[list[str], dict[str, object]]:
    """Return a line for each row, and a summary that lists the hidden rows and columns that hold anything.

    A hidden row becomes an empty line, so that notices give the row numbers that the spreadsheet shows.
    """
    first_column = sheet.start[1] + 1 if sheet.start else 1
    places = sorted(
        (column - first_column for column in hidden.columns if column >= first_column), reverse=True
    )
    lines, hidden_rows, first_cells = [], [], dict[int, str]()
    rows = size = 0
    for number, row in enumerate(rows_of(sheet), 1):
        cells = list(map(cell_text, row))
        for place in places:
            if place < len(cells) and (cell := cells.pop(place)):
                first_cells.setdefault(first_column + place, cell)
        line = "\t".join(cells).rstrip("\t")
        if line and number in hidden.rows:
            hidden_rows.append(number)
            line = ""
        lines.append(line)
        rows, size = rows + bool(line), size + len(line) + 1
        if rows >= most_rows or size > most_characters + 1:
            break
    return lines, {"rows": rows, "hidden_rows": hidden_rows, "hidden_columns": sorted(first_cells.items())}


def answer(request: dict[str, Any], content: bytes) -> bytes:
    workbook = CalamineWorkbook.from_filelike(BytesIO(content))
    names = [sheet.name for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    by_number_or_name = {str(place): name for place, name in enumerate(names, 1)} | {n: n for n in names}
    sheet, others, lines, summary = None, list[str](), list[str](), dict[str, object]()
    if name := by_number_or_name.get(request["sheet"]):
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    elif not request["sheet"]:
        sheet, others = choose_sheet(workbook, names)
    if sheet:
        lines, summary = visible_lines(
            sheet, hidden_in(content, sheet), request["rows"], request["characters"]
        )
    summary |= {"sheets": names, "chosen": sheet and sheet.name, "others": others}
    return "\n".join([json.dumps(summary), *lines]).encode()


def main(request: dict[str, Any]) -> None:
    limit_resources(request["memory"], request["seconds"])
    sys.stdout.buffer.write(answer(request, sys.stdin.buffer.read()))


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
