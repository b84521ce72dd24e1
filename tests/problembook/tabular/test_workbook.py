import datetime
import io
import zipfile

import pytest

from problembook.tabular import UnreadableFile
from tests.problembook.tabular.tables import HEADER, good_rows, places, read, workbook


def with_answer(value, number_format):
    def edit(book):
        if number_format:
            book.active["C2"].number_format = number_format

    return workbook([HEADER, ["q", "x", value], [2, "y"]], edit=edit)


def rewritten(content, change):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(result, "w") as target:
        for name in source.namelist():
            target.writestr(name, change(source.read(name)) if "worksheets/" in name else source.read(name))
    return result.getvalue()


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (0, "", "0"),
        (1200, "#,##0", "1200"),
        (-0.25, "", "-0.25"),
        (1e-7, "", "0.0000001"),
        (10**15 - 1, "", "999999999999999"),
        (7, "000", "007"),
        (-1.1, "0.00", "-1.10"),
        (True, "", "true"),
        ("a_x000D_\nb", "", "a\nb"),
    ],
)
def test_cells_are_read_as_typed(value, number_format, text):
    assert good_rows("a.xlsx", with_answer(value, number_format)) == [("q", "x", text), ("2", "y", "")]


@pytest.mark.parametrize(
    ("value", "number_format", "cause"),
    [
        (datetime.date(2025, 4, 5), "", "a date or time (2025-04-05)"),
        (datetime.time(3, 4), "", "a date or time"),
        ("=1/2", "", "formula (=1/2)"),
        ("#DIV/0!", "", "error (#DIV/0!)"),
        (10**15, "", "rounds to 15 digits"),
        (1.23456789012346e39, "", "rounds to 15 digits"),
        (1 / 3, "", "rounds to 15 digits"),
        (0.5, "# ?/?", "turned into the number 0.5"),
        (0.5, "0%", "turned into the number 0.5"),
        (1.234, "0.00", "shows it rounded"),
        pytest.param("x" * 32_767, "", "cut off", id="full"),
    ],
)
def test_a_cell_that_the_spreadsheet_changed_is_refused_by_name(value, number_format, cause):
    parsed = read("a.xlsx", with_answer(value, number_format))
    assert (parsed.rows, places(parsed)) == ([("2", "y", "")], ["row 2 (q)"])
    assert parsed.bad_rows[0].message.startswith("“answer”")
    assert cause in parsed.bad_rows[0].message


def test_dates_and_formulas_in_unused_columns_do_no_harm():
    content = workbook([["statement", "Added", "Length"], ["x", datetime.date(2025, 1, 1), "=LEN(A2)"]])
    assert good_rows("a.xlsx", content) == [("", "x", "")]


def test_every_visible_table_is_read_and_other_sheets_are_listed():
    def edit(book):
        for title, rows in {
            "A": [HEADER, ["a", "x"]],
            "Old": [HEADER, ["o", "x"]],
            "B": [HEADER, ["a", "y"]],
        }.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        book["Old"].sheet_state = "hidden"

    parsed = read("a.xlsx", workbook([["Problem", "what is asked"], ["Level", "how hard"]], edit=edit))
    assert (parsed.rows, places(parsed)) == ([("a", "x", "")], ["sheet “B”, row 2 (a)"])
    assert parsed.ignored_columns == ["all of sheet “Sheet”", "all of sheet “Old”"]


def test_a_wrong_recorded_range_hides_no_rows():
    original = with_answer("1", "")
    content = rewritten(original, lambda sheet: sheet.replace(b'ref="A1:C3"', b'ref="A1:A1"'))
    assert b'ref="A1:A1"' in content
    assert good_rows("a.xlsx", content) == good_rows("a.xlsx", original)


def test_a_damaged_sheet_is_refused():
    with pytest.raises(UnreadableFile, match="damaged"):
        read("a.xlsx", rewritten(with_answer("1", ""), lambda sheet: sheet[:-200]))


def test_the_unpacked_size_is_limited(monkeypatch):
    content = with_answer("1", "")
    monkeypatch.setattr("problembook.tabular.workbook.MAX_UNPACKED_BYTES", len(content))
    with pytest.raises(UnreadableFile, match="Unpacked, the file is over the limit"):
        read("a.xlsx", content)
