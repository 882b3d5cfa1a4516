import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from cardprint.core.errors import CardprintError
from cardprint.scores.spreadsheets import read_worksheets, worksheets_in

CELL = '<table:table-cell office:value-type="float" office:value="1"/>'


def xlsx(row, column, sheets=1):
    book, out = openpyxl.Workbook(), io.BytesIO()
    for sheet in [book.active, *(book.create_sheet() for _ in range(sheets - 1))]:
        sheet["A1"] = 1
        sheet.cell(row, column, 1)
        sheet["XFD1000000"].number_format = "0"
    book.save(out)
    return out.getvalue()


def ods(row, column):
    def empty(rows):
        cells = '<table:table-cell table:number-columns-repeated="1024"/>'
        return f'<table:table-row table:number-rows-repeated="{rows}">{cells}</table:table-row>'

    far = f'<table:table-cell table:number-columns-repeated="{column - 1}"/>{CELL}'
    rows = (
        f"<table:table-row>{CELL}</table:table-row>{empty(row - 2)}<table:table-row>{far}</table:table-row>"
    )
    with zipfile.ZipFile(out := io.BytesIO(), "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr(
            "content.xml", f'<d><table:table table:name="A">{rows}{empty(900_000)}</table:table></d>'
        )
    return out.getvalue()


def delimited(row, column):
    return b"1" + b"\n" * (row - 1) + b"," * (column - 1) + b"1"


@pytest.mark.parametrize("write", [xlsx, ods, delimited])
def test_a_cell_is_read_where_it_lies_unless_it_is_too_far_out(write):
    (rows,) = worksheets_in(write(900, 30), "f").values()
    assert [cell for row in rows for cell in row.filled] == [(1, 0, "1"), (900, 29, "1")]
    with pytest.raises(CardprintError, match="row 9,999 and column 702"):
        worksheets_in(write(9_999, 702), "f")


def test_the_sheets_of_a_workbook_share_the_limit():
    with pytest.raises(CardprintError, match="very far"):
        worksheets_in(xlsx(9_999, 100, sheets=3), "f")


def test_an_error_in_the_old_format_is_no_empty_cell():
    (rows,) = read_worksheets(Path(__file__).parent / "cases" / "ref-error.xls", None).values()
    assert rows[1].cells == ["2027-01-04", "#REF!", "53", "20"]


def test_scientific_notation_is_a_number_and_a_code_is_not():
    (row,) = worksheets_in(b"5.5E+01;-1,20E+01;1E+02;0.00e+00;5E10", "f")[""]
    assert row.cells == ["55", "-12", "100", "0", "5E10"]
