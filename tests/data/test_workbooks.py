import datetime
import io
import zipfile

import openpyxl
import pytest

from clusterwalk_app.data.reading import Log, ReadingOptions, read_dataset
from clusterwalk_app.refusal import Refusal

TABLE = [["Homework"], [], ["name", "x", "y"], ["A", 1.234, "2,5"], ['B "b"\tc', 3, "4,5"], ["C", 5.678, "x"]]


def xlsx(sheets, far_cell=None):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if far_cell:
        sheet[far_cell] = 1
    saved = io.BytesIO()
    workbook.save(saved)
    return saved.getvalue()


def ods(rows):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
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
    log = Log()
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


def test_a_workbook_of_empty_sheets_has_nothing_to_read():
    with pytest.raises(Refusal, match="nothing to read"):
        read_dataset(xlsx({"Empty": []}), "book.xlsx")


@pytest.mark.parametrize("flaw", ["cut short", "bloated"])
def test_a_flawed_workbook_is_refused_and_this_process_lives(flaw):
    content = xlsx({"Data": TABLE})[:900] if flaw == "cut short" else xlsx({"Data": TABLE}, "XFD1048576")
    with pytest.raises(Refusal, match="save the sheet as CSV"):
        read_dataset(content, "book.xlsx")
