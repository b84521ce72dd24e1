import csv
import json
import subprocess
import sys

import pytest

from problembook.tabular import UnreadableFile
from tests.problembook.tabular.tables import HEADER, delimited, good_rows, places, read, workbook

ROWS = [
    ("007", 'The "Plücker" degree, of $G(2,5)$;\n\n\tin full', "007"),
    ("1.10", r"Compute $\frac{1}{2}$.", "1/2"),
    ("c", "Two roots\u2028at once", "4, 5"),
    ("d", "A large one", "1234567890" * 4),
]
TABLE = [HEADER, *ROWS]
OBJECTS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
JSON_LINES = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in OBJECTS)
UNTIDY = [
    ["Problem"],
    [],
    ["", "ID ", "PROBLEM", "Short_Answer"],
    [],
    *(["", *row] for row in ROWS),
    [" "] * 4,
]
FILES = {
    "plain.csv": delimited(TABLE),
    "CAPITALS.CSV": delimited(TABLE),
    "excel.csv": "\ufeffsep=;\r\n" + delimited(TABLE, delimiter=";"),
    "old-mac.csv": delimited(TABLE).replace("\r\n", "\n").replace("\n", "\r"),
    "quoted.csv": delimited(TABLE, quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "untidy.csv": delimited(UNTIDY),
    "trailing.csv": delimited([*row, ""] for row in TABLE),
    "joined.csv": delimited(TABLE[:3]) + "\ufeff" + delimited([HEADER, *ROWS[2:]]),
    "plain.tsv": delimited(TABLE, delimiter="\t"),
    "unicode.txt": delimited(TABLE, delimiter="\t").encode("utf-16"),
    "plain.xlsx": workbook(TABLE),
    "untidy.xlsx": workbook(UNTIDY),
    "plain.jsonl": JSON_LINES,
    "windows.jsonl": "\ufeff" + JSON_LINES.replace("\n", "\r\n \r\n"),
    "array.jsonl": json.dumps(OBJECTS, indent=2),
    "plain.json": json.dumps(OBJECTS),
    "lines.json": JSON_LINES,
    "wrapped.json": json.dumps({"name": "x", "people": [{"id": "p"}], "questions": OBJECTS}, indent=1),
}


@pytest.mark.parametrize("filename", FILES)
def test_every_way_of_saving_gives_the_same_rows(filename):
    assert good_rows(filename, FILES[filename]) == ROWS


@pytest.mark.parametrize(
    ("filename", "content", "cause"),
    [
        ("a.xls", b"x", "Save it as one of: .jsonl"),
        ("a.csv", b" \n", "is empty"),
        ("a.csv", "id,statement\n", "has no rows"),
        ("a.json", "[]", "has no rows"),
        (
            "a.csv",
            "id,statement\n1,Plücker".encode("cp1252"),
            "not UTF-8 text: see “id,statement 1,Pl\ufffdcker”",
        ),
        ("a.csv", "Title\nAufgabe;Antwort\nx;1", "No column is named “statement”.*“Aufgabe”, “Antwort”"),
        ("a.jsonl", '{"Aufgabe": "x"}', "No column is named “statement”.*“Aufgabe”"),
        ("a.csv", "Problem,Statement\nx,y", "“Problem” and “Statement” each give the statement"),
        ("a.csv", "statement" + ",x" * 500, "over 500 columns"),
        ("a.xlsx", "id,statement\n1,x", "not an XLSX workbook"),
        ("a.json", "id,statement\n1,x", "not JSON"),
        ("a.json", '[{"statement": "x"},\n{"statement": "y', "not valid JSON at line 2"),
        pytest.param("a.json", "[" * 5000, "brackets do not match", id="deep"),
    ],
)
def test_a_refusal_names_its_cause(filename, content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(filename, content)


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("formats.MAX_BYTES", 20, "The file is over"),
        ("rows.MAX_BYTES", 20, "text is over"),
        ("limits.MAX_ROWS", 3, "over 3 rows"),
    ],
)
def test_files_past_a_limit_are_refused(monkeypatch, limit, value, cause):
    monkeypatch.setattr(f"problembook.tabular.{limit}", value)
    with pytest.raises(UnreadableFile, match=cause):
        read("a.csv", FILES["plain.csv"])


def test_a_long_cell_is_read_and_an_overlong_one_named():
    parsed = read("a.csv", f"id,statement\na,{'x' * 5_000_001}\nb,{'x' * 1_000_000}")
    assert places(parsed) == ["line 2 (a)"]
    assert parsed.rows == [("b", "x" * 1_000_000, "")]


def test_repeated_ids_are_bad_but_missing_ones_are_not():
    parsed = read("a.csv", "id,statement\na,x\n,y\na,z\n,w")
    assert [row[1] for row in parsed.rows] == ["x", "y", "w"]
    assert [(row.place, row.message) for row in parsed.bad_rows] == [
        ("line 4 (a)", "It repeats the id of line 2.")
    ]


def test_a_vague_name_counts_only_in_the_absence_of_a_usual_one():
    assert good_rows("a.csv", "prompt\nx") == [("", "x", "")]
    parsed = read("a.csv", "prompt,problem,,Level\nx,y,z,1")
    assert (parsed.rows, parsed.ignored_columns) == ([("", "y", "")], ["prompt", "column 3", "Level"])


@pytest.mark.parametrize(
    ("filename", "write", "place"), [("a.csv", delimited, "line"), ("a.xlsx", workbook, "row")]
)
def test_a_row_sorted_above_the_header_is_not_taken_for_a_title(filename, write, place):
    parsed = read(filename, write([["a", "x", "1"], HEADER, ["z", "y", "2"]]))
    assert (parsed.rows, places(parsed)) == ([("z", "y", "2")], [f"{place} 1 (a)"])


def test_all_returned_text_can_be_stored():
    parsed = read(
        "a.jsonl", r'{"statement": "a\u0000b\ud800\r\nc", "\ud800\u0000x": 1}' + "\n" + r'{"id": "\udc00y"}'
    )
    assert parsed.rows == [("", "a\ufffdb\ufffd\nc", "")]
    assert (parsed.ignored_columns, places(parsed)) == (["x"], ["line 2 (y)"])


def test_importing_the_readers_loads_no_large_library():
    code = "import sys, questions.files, evaluations.attempt_files; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"django", "openpyxl", "problembook.tabular.archive"} & set(modules.split())
