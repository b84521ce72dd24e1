import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from problembook.tabular import UnreadableFile
from tests.problembook.tabular.tables import HEADER, delimited, good_rows, places, read

AFTER = 'q2,Plain,2\nq3,"Two\nlines, quoted",3\n'


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ('q1,"Never closed,1\n', "quote mark"),
        ('q1,"Let $x$ be\nreal, positive, and small\n,"$1, 2$"\n', "Lines 2 to 4"),
        ('q1,Never opened\nfor $a$, $b$",1\n', "Lines 2 to 3"),
        ('q1,"A "so-called" ring",1\n', "not doubled"),
        ("q1,Two roots,4, 5\n", "4 cells, and the header has 3"),
        ("q1,Two roots,4,\n", "4 cells"),
        ("q1,No answer cell\n", "2 cells"),
        ("q1,Let $x, y$ be real\n", "formula is split"),
    ],
)
def test_a_broken_row_is_named_and_costs_no_other(broken, cause):
    parsed = read("a.csv", "id,statement,answer\n" + broken + AFTER)
    assert parsed.rows == [("q2", "Plain", "2"), ("q3", "Two\nlines, quoted", "3")]
    assert places(parsed) == ["line 2 (q1)"]
    assert cause in parsed.bad_rows[0].message


def test_broken_rows_in_a_row_are_each_named():
    parsed = read("a.csv", 'id,statement,answer\nq1,"x,1\nq2,y\nq3,z,3\nq4,"w,4')
    assert (parsed.rows, places(parsed)) == (
        [("q3", "z", "3")],
        ["line 2 (q1)", "line 3 (q2)", "line 5 (q4)"],
    )


def test_rows_without_ids_are_found_again_after_an_open_quote():
    parsed = read("a.csv", 'statement,answer\n"Open,1\nif so, stop\nPlain text,2\n')
    assert (parsed.rows, places(parsed)) == ([("", "Plain text", "2")], ["line 2"])


def test_a_file_that_keeps_opening_quotes_is_refused():
    with pytest.raises(UnreadableFile, match="Too many quote marks"):
        read("a.csv", "id,statement\n" + f'{"a" * 2000}","b\n' * 200)


def test_prices_are_not_a_split_formula():
    assert good_rows("a.csv", "statement,answer\nDouble $5,$10") == [("", "Double $5", "$10")]


def test_a_column_name_may_have_a_line_break():
    assert good_rows("a.csv", 'statement,"Short\nAnswer"\nx,1') == [("", "x", "1")]


@pytest.mark.parametrize(
    "answer",
    ["2-Jan", "Jan-02", "04. Mai", "4/5/2025", "05.04.2025", "2025-04-05 00:00:00", "1.23457E+39", "#NAME?"],
)
def test_what_a_spreadsheet_left_of_an_answer_is_refused(answer):
    (bad,) = read("a.csv", f"id,statement,Short Answer\nq,x,{answer}").bad_rows
    assert bad.place == "line 2 (q)"
    assert bad.message.startswith(f"“Short Answer” is {answer}, which looks like")


@pytest.mark.parametrize("answer", ["1/2", "1/2/3", "1-2", "1.10", "1e-6", "2e+10", "-x", "=5", "May"])
def test_answers_that_only_resemble_damage_are_kept(answer):
    assert good_rows("a.csv", f"statement,answer\nx,{answer}") == [("", "x", answer)]


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.text('ab ,;\t\n"\\é', min_size=1).map(str.strip).filter(bool), min_size=1),
    st.sampled_from(",;\t"),
)
def test_whatever_a_csv_writer_wrote_is_read_back(texts, separator):
    rows = [(str(number), text, text) for number, text in enumerate(texts)]
    assert good_rows("a.csv", delimited([HEADER, *rows], delimiter=separator)) == rows
