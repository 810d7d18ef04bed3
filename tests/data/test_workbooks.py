import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from clusterwalk_app.data.reading import ReadingLog, ReadingOptions, read_dataset
from clusterwalk_app.data.reading import workbook as workbook_reader
from clusterwalk_app.refusal import Refusal

TABLE = [["Homework"], [], ["name", "x", "y"], ["A", 1.234, "2,5"], ['B "b"\tc', 3, "4,5"], ["C", 5.678, "x"]]


def xlsx(sheets, far_cell=None, adjust=None):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if far_cell:
        sheet[far_cell] = 1
    if adjust:
        adjust(sheet)
    saved = io.BytesIO()
    workbook.save(saved)
    return saved.getvalue()


def ods(rows, columns="", hidden_row=None):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    body = columns
    for row in rows:
        visibility = ' table:visibility="filter"' if row is hidden_row else ""
        body += f"<table:table-row{visibility}>{''.join(map(cell, row))}</table:table-row>"
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            "<office:document-content><office:body><office:spreadsheet>"
            f'<table:table table:name="S">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return saved.getvalue()


def test_the_sheet_with_the_table_is_found_and_another_can_be_chosen():
    content = xlsx(
        {"Empty": [], "Read me": [["Due", datetime.date(2025, 1, 2)]], "Data": TABLE, "More": [[7], [8]]}
    )
    log = ReadingLog()
    dataset = read_dataset(content, "book.xlsx", log=log)
    assert (log.guesses["sheet"], log.sheets) == ("Data", ["Empty", "Read me", "Data", "More"])
    assert list(dataset.names) == ["A", 'B "b" c', "C"]
    assert dataset.values[:2].tolist() == [[1.234, 2.5], [3, 4.5]]
    assert any("Row 6, column “y”" in str(notice) for notice in dataset.notices)
    assert read_dataset(content, "book.xlsx", ReadingOptions(sheet="More")).values.tolist() == [[7], [8]]
    with pytest.raises(Refusal, match="no sheet “Nope”; its sheets are Empty"):
        read_dataset(content, "book.xlsx", ReadingOptions(sheet="Nope"))


def test_ods():
    dataset = read_dataset(ods([["name", "x"], ["A", 1.5], ["B", 2]]), "book.ods")
    assert (list(dataset.names), dataset.values.tolist()) == (["A", "B"], [[1.5], [2]])


def test_hidden_columns_are_left_out_and_named(client):
    content = Path(__file__).parent.joinpath("inputs/hidden_columns.xlsx").read_bytes()
    answer = client.post("/api/datasets", files={"file": ("shops.xlsx", content)}).json()
    assert (answer["n"], [column["name"] for column in answer["columns"]]) == (4, ["shop", "x", "y"])
    assert "Hidden columns are left out: D (“rent”) and E (“contact”)." in answer["notices"]
    download = client.get("/api/pam/clusters.csv", params={"data": answer["id"], "k": 1}).text
    assert download.splitlines()[:2] == ["shop,x,y,cluster", "Alto,1,1,0"]


def test_hidden_rows_and_grouped_columns_are_found_in_a_table_that_starts_anywhere():
    rows = [["name", "pay", "tax", "x"], ["A", 9, 9, 1], ["B", 9, 9, 2], ["C", 9, 9, 3], ["D", 9, 9, 4]]

    def hide(sheet):
        sheet.move_range("A1:D5", rows=2, cols=25)
        sheet.column_dimensions.group("AA", "AB", hidden=True)
        sheet.column_dimensions["B"].hidden = sheet.row_dimensions[1].hidden = True  # Both are empty.
        sheet.row_dimensions[5].hidden = True

    content = xlsx({"Plain": rows, "R&D": rows}, adjust=hide)
    dataset = read_dataset(content, "book.xlsx", ReadingOptions(sheet="R&D"))
    assert (list(dataset.names), dataset.values.tolist()) == (["A", "C", "D"], [[1], [3], [4]])
    assert list(map(str, dataset.notices)) == [
        "Hidden columns are left out: AA (“pay”) and AB (“tax”).",
        "Hidden rows are left out: 5.",
    ]
    assert read_dataset(content, "book.xlsx", ReadingOptions(sheet="Plain")).values.shape == (4, 3)


def test_hidden_rows_and_columns_of_an_ods_are_left_out():
    rows = [["name", "x", "pay"], ["A", 1.5, 9], ["B", 2, 9], ["C", 4, 9]]
    columns = (
        '<table:table-column table:number-columns-repeated="2"/>'
        '<table:table-column table:visibility="collapse" table:number-columns-repeated="1000"/>'
    )
    dataset = read_dataset(ods(rows, columns, hidden_row=rows[2]), "book.ods")
    assert (list(dataset.names), dataset.values.tolist()) == (["A", "C"], [[1.5], [4]])


def test_a_filtered_table_keeps_every_visible_row():
    rows = [["x", "y"], *([place + 0.5, place % 7] for place in range(30))]

    def hide(sheet):
        for first, last in [(2, 3), (10, 20), (30, 30)]:
            sheet.row_dimensions.group(first, last, hidden=True)

    dataset = read_dataset(xlsx({"Data": rows}, adjust=hide), "book.xlsx")
    assert dataset.values.tolist() == [*rows[3:9], *rows[20:29], rows[30]]


def test_a_sheet_that_is_all_hidden_is_refused_for_that():
    content = xlsx({"Data": [[1], [2]]}, adjust=lambda sheet: sheet.row_dimensions.group(1, 2, hidden=True))
    with pytest.raises(Refusal, match="Every cell in the sheet is hidden"):
        read_dataset(content, "book.xlsx")


def test_a_workbook_of_empty_sheets_has_nothing_to_read():
    with pytest.raises(Refusal, match="nothing to read"):
        read_dataset(xlsx({"Empty": []}), "book.xlsx")


@pytest.mark.parametrize("flaw", ["cut short", "bloated"])
def test_a_flawed_workbook_is_refused_and_this_process_lives(flaw):
    content = xlsx({"Data": TABLE})[:900] if flaw == "cut short" else xlsx({"Data": TABLE}, "XFD1048576")
    with pytest.raises(Refusal, match="save the sheet as CSV"):
        read_dataset(content, "book.xlsx")


def test_a_child_that_cannot_limit_its_own_memory_is_ended_at_the_limit(monkeypatch):
    """Only Linux enforces the limit that the child sets itself, so this one is told of none."""
    start = workbook_reader.in_child_process
    monkeypatch.setattr(
        workbook_reader,
        "in_child_process",
        lambda script, request, *rest: start(script, request | {"memory": -1}, *rest),
    )
    monkeypatch.setenv("CLUSTERWALK_WORKBOOK_MB", "100")
    with pytest.raises(Refusal, match="too large to open"):
        read_dataset(xlsx({"Sheet": [["x", "y"], [1, 2], [3, 4]]}, far_cell="CV200000"), "far.xlsx")
