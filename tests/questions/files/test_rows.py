import json
from dataclasses import asdict

import pytest

from problembook.tabular import json_line
from questions.files import QuestionRow, read_questions
from tests.problembook.tabular.tables import delimited
from tests.shared_data import shared_file


def read_shared(name):
    return read_questions(name, shared_file(name).read_bytes())


def read_cells(**cells):
    (row,) = read_questions("a.csv", delimited([["statement", *cells], ["x", *cells.values()]]).encode()).rows
    return row


def test_usual_column_names():
    content = (
        b"Problem ID,QUESTION,Short Answer,Category,Subcategory,Source,Kind,Level\n7,x,1,A,B,Book,Proof,3"
    )
    parsed = read_questions("a.csv", content)
    assert parsed.rows == [
        QuestionRow(
            "line 2 (7)", id="7", statement="x", answer="1", references="Book", kind="proof", tags=("A", "B")
        )
    ]
    assert parsed.ignored_columns == ["Level"]


def test_an_exported_question_is_imported_unchanged():
    question = QuestionRow(
        place="line 1 (007)",
        id="007",
        title="A title",
        statement="Find $x +\nu$.  \n\n\tIndented, Plu\u0308cker\xa0end",
        answer="1.10",
        solution=r"\[ \frac{a}{b} \]",
        references="One\n\nTwo",
        macros="\\def\\R{R}\n\\def\\Z{Z}",
        answer_type="set",
        variables="n >= 3 integer; 0 < x < 1",
        tolerance="1%",
        kind="lean4",
        header="import Mathlib",
        formal_statement="theorem t :\n  1 = 1",
        tags=("rings, fields",),
        authors=("Noether, Emmy", "Research and Development"),
        also_accept=("4, 5", "a\nb"),
    )
    assert read_questions("a.jsonl", json_line(asdict(question)).encode()).rows == [question]


@pytest.mark.parametrize(
    ("field", "cell", "items"),
    [
        ("tags", "algebra, number theory; algebra", ("algebra", "number theory")),
        ("tags", "['rings, fields', 'knots']", ("rings, fields", "knots")),
        ("tags", "Ka\u0308hler\xa0geometry", ("Kähler geometry",)),
        ("tags", "[]", ()),
        (
            "authors",
            "Emmy Noether, Emil Artin, and Richard Brauer",
            ("Emmy Noether", "Emil Artin", "Richard Brauer"),
        ),
        ("authors", "Noether, Emmy and Artin, Emil", ("Noether, Emmy", "Artin, Emil")),
        ("authors", "van der Waerden, B. L.; Artin", ("van der Waerden, B. L.", "Artin")),
        ("authors", "a@example.org,b@example.org", ("a@example.org", "b@example.org")),
        ("also_accept", "4, 5\n(1; 2)", ("4, 5", "(1; 2)")),
        ("also_accept", "[0, 1]", ("[0, 1]",)),
        ("also_accept", json.dumps([r"\frac12", "0.5"]), (r"\frac12", "0.5")),
    ],
)
def test_lists_in_one_cell(field, cell, items):
    assert getattr(read_cells(**{field: cell}), field) == items


def test_imo_answerbench_has_one_bad_row():
    parsed = read_shared("imo-answerbench.csv")
    assert [row.place for row in parsed.bad_rows] == ["line 150 (imo-bench-algebra-036)"]
    assert len(parsed.rows) == 399
    assert all(row.id.startswith("imo-bench-") and row.answer and row.tags for row in parsed.rows)


def test_imo_proofbench_has_solutions():
    parsed = read_shared("imo-proofbench.csv")
    assert (sum(bool(row.solution) for row in parsed.rows), parsed.bad_rows) == (60, [])


def test_leipzig_questions_are_read_exactly_and_without_answers():
    parsed = read_shared("leipzig-questions.jsonl")
    originals = map(json.loads, shared_file("leipzig-questions.jsonl").read_bytes().splitlines())
    assert len(parsed.rows) == 100
    assert [(row.id, row.statement, row.answer) for row in parsed.rows] == [
        (row["id"], row["statement"].strip(), "") for row in originals
    ]
