import csv
import subprocess
import sys

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from problembook.errors import Refusal
from questions.files import read_questions
from releases.formats.book import LIST_FIELDS
from tests.programs import required
from tests.releases.formats.books import FIELDS, PROOF_QUESTIONS, SAMPLES, book, export

AT_RISK = [
    *["-1", "=x", "+1", "@a", "4, 5", "1/2", "007", "1.10", "1e5", "(1)", "50%", "3:4", "TRUE", "2-Jan"],
    *["March 3", "#N/A", "2024-01-01", "1.2E+39", "123456789012345678901234567890", "'-1", "''=x"],
]
AWKWARD = [
    *AT_RISK,
    *[
        "'",
        '"',
        ",",
        ";",
        "|",
        " and ",
        "\n",
        "\t",
        "\x01",
        "\x08",
        "\x0c",
        "\x1b",
        "\x85",
        "\u2028",
        "\uffff",
    ],
    *[
        "\\",
        r"\frac",
        r"\nu",
        "\nu",
        r"\u000a",
        "$",
        "$x, y$",
        "_x000D_",
        "_x005F_",
        "_x000D",
        "x005F_",
        "[]",
    ],
    *['["a"]', "Noether, Emmy", "a\xa0b", "o\u0308", "𝔽", "<&>", "id", " "],
]
texts = (
    st.lists(
        st.sampled_from(AWKWARD)
        | st.text(st.characters(codec="utf-8", exclude_characters="\0\r"), max_size=3),
        min_size=1,
        max_size=4,
    )
    .map("".join)
    .map(str.strip)
    .filter(bool)
)
lists = st.lists(texts, max_size=3, unique=True)
questions = st.fixed_dictionaries(
    {"id": texts, "statement": texts, "answer": texts, "tags": lists, "authors": lists, "also_accept": lists}
)


@pytest.fixture(params=["jsonl", "csv", "xlsx", "parquet"], scope="module")
def name(request):
    if request.param == "parquet":
        pytest.importorskip("pyarrow")
    return request.param


def assert_reads_back(book, path):
    parsed = read_questions(path.name, path.read_bytes())
    assert (parsed.bad_rows, parsed.ignored_columns) == ([], [])
    assert [
        {field: (list if field in LIST_FIELDS else str)(getattr(row, field)) for field in FIELDS}
        for row in parsed.rows
    ] == list(book.questions())


def test_real_questions_and_each_awkward_text_read_back(name, tmp_path):
    awkward = [f"a{text}b" for text in AWKWARD] + [text for text in AWKWARD if text.strip()]
    rows = [
        {"statement": text, "answer": text} | {field: [text] for field in LIST_FIELDS} for text in awkward
    ]
    whole = book(
        [*SAMPLES, *PROOF_QUESTIONS, *(row for row in rows if row["answer"] == row["answer"].strip())]
    )
    assert_reads_back(whole, export(name, whole, tmp_path))


@settings(derandomize=True, max_examples=15, deadline=None, database=None)
@given(st.lists(questions, min_size=1, max_size=4, unique_by=lambda question: question["id"]))
def test_any_text_reads_back(name, tmp_path_factory, rows):
    assert_reads_back(book(rows), export(name, book(rows), tmp_path_factory.mktemp("book")))


@pytest.mark.parametrize("text", ["x" * 32_767, "𝔽" * 20_000, "a\x01 " * 30_000 + "."], ids=len)
def test_a_text_too_long_for_a_cell_goes_on_in_further_columns(text, tmp_path):
    long = book([{"statement": "Short", "solution": text}, {"statement": text}])
    path = export("xlsx", long, tmp_path)
    assert_reads_back(long, path)
    rows = list(openpyxl.load_workbook(path).active.values)
    assert "solution (part 2)" in rows[0]
    assert max(len((cell or "").encode("utf-16-le")) // 2 for row in rows for cell in row) < 32_767


def test_more_columns_than_the_importer_takes_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("releases.formats.workbook.MAX_COLUMNS", len(FIELDS))
    with pytest.raises(Refusal, match="too long for a workbook"):
        export("xlsx", book([{"statement": "x" * 40_000}]), tmp_path)


def test_every_cell_of_a_workbook_is_text_and_lists_are_readable(tmp_path):
    rows = [{"statement": "S", "answer": text, "tags": ["rings", "fields"]} for text in AT_RISK]
    sheet = openpyxl.load_workbook(export("xlsx", book(rows), tmp_path)).active
    answers = [row[FIELDS.index("answer")] for row in sheet.iter_rows(min_row=2)]
    assert [(cell.value, cell.data_type, cell.number_format) for cell in answers] == [
        (text, "s", "@") for text in AT_RISK
    ]
    assert sheet["E2"].value == "rings; fields"


def test_csv_has_an_apostrophe_only_where_a_spreadsheet_would_change_the_text(tmp_path):
    safe = ["2016", "0", "x - 1", r"\frac{1}{2}", "'tis", "'2016", "Q001", "E8", "1 or 2"]
    rows = [{"statement": "S", "answer": text, "tags": ["a\nb"]} for text in [*AT_RISK, *safe]]
    with export("csv", book(rows), tmp_path).open(encoding="utf-8-sig", newline="") as file:
        written = list(csv.DictReader(file))
    assert [row["answer"] for row in written] == [f"'{text}" for text in AT_RISK] + safe
    assert written[0]["tags"] == r'["a\u000ab"]'


def test_parquet_without_pyarrow_is_refused(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(Refusal, match="“parquet” extra"):
        export("parquet", book(), tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["csv", "xlsx"])
def test_opening_and_saving_in_libreoffice_changes_nothing(name, tmp_path):
    program = required("LibreOffice", "soffice")
    whole = book([*SAMPLES, *({"statement": "S", "answer": text} for text in AT_RISK)])
    options = {
        "csv": [
            "--infilter=CSV:44,34,76,1,,1033,false,true",
            "--convert-to",
            "csv:Text - txt - csv (StarCalc):44,34,76",
        ]
    }
    command = [program, f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    command += [*options.get(name, ["--convert-to", "xlsx"]), "--outdir", tmp_path / "saved"]
    subprocess.run([*command, export(name, whole, tmp_path)], check=True, capture_output=True, timeout=120)
    assert_reads_back(whole, tmp_path / "saved" / f"book.{name}")
