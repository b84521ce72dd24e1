import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from problembook.tabular import json_line
from tests.problembook.tabular.tables import good_rows, places, read


@pytest.mark.parametrize(
    "number", ["1.10", "-0", "1e3", "1234567890" * 4, pytest.param("9" * 5000, id="long")]
)
def test_numbers_keep_their_digits(number):
    assert good_rows("a.jsonl", f'{{"id": {number}, "statement": "x", "answer": {number}}}') == [
        (number, "x", number)
    ]


def test_gaps_are_empty_and_unused_values_may_be_anything():
    line = '{"id": null, "statement": "x", "answer": NaN, "notes": {"a": [[1]]}}'
    assert good_rows("a.jsonl", line) == [("", "x", "")]


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        (r'"statement": "$\alpha$"', "backslash twice"),
        (r'"statement": "$\underline x$"', "backslash twice"),
        (r'"statement": "Find \frac{1}{2}"', r"has \frac with one backslash"),
        (r'"statement": "$\\sin \theta$"', r"has \theta"),
        (r'"statement": "Find $\beta$"', r"has \beta"),
        (r'"statement": "Find \rho"', r"has \rho"),
        (r'"statement": "If $a \neq b$"', r"has \neq"),
        (r'"statement": "Find $\nu$"', r"has \nu"),
        (r'"statement": "A map $A \to B$"', r"has \to"),
        (r'"statement": "The Pl\"ucker map"', r"has \"ucker"),
        (r'"statement": "x", "answer": "\nu + 1"', r"“answer” has \nu"),
        ('"statement": "x", "answer": [4, 5]', "is a list"),
        ('"statement": "x", "answer": {"a": 1}', "holds an object"),
        ('"statement": "x", "answer": 1, "answer": 2', "each give the answer"),
        ('"statement": "x", "Problem": "y"', "each give the statement"),
        ('"statement": "x" "answer": 1', "Expecting ',' delimiter"),
        ('"statement": " "', "statement is missing"),
    ],
)
@pytest.mark.parametrize(
    ("filename", "layout", "place"),
    [("a.jsonl", "\n%s\n%s", "line 2 (q)"), ("a.json", "[\n%s,\n%s]", "line 2, item 1 (q)")],
)
def test_a_bad_row_is_named_and_the_next_is_read(pairs, cause, filename, layout, place):
    parsed = read(filename, layout % (f'{{"id": "q", {pairs}}}', '{"statement": "[next}"}'))
    assert (parsed.rows, places(parsed)) == ([("", "[next}", "")], [place])
    assert cause in parsed.bad_rows[0].message


def test_lines_that_are_no_objects_are_bad():
    parsed = read("a.jsonl", '{"statement": "x"}\n[1]\n"x"\n' + "[" * 5000)
    assert places(parsed) == ["line 2", "line 3", "line 4"]


@pytest.mark.parametrize(
    "text",
    [
        "Put\nu = 1, so that $u > 0$.\ne is Euler's number.",
        "$$\nu = 1\n$$",
        "$\\alpha +\nu$",
        "Steps:\n\tthe first\n\tto do\nexists x\neq. (3)",
        "End of page\fNext page",
        'It is called "odd" or "upper".',
    ],
)
def test_real_line_breaks_tabs_and_quotes_are_kept(text):
    assert good_rows("a.jsonl", json.dumps({"statement": text})) == [("", text, "")]


PIECES = [*'\n\t\f\b\\$" \u2028', "u", "e", "eq", "rac", "heta", "abla", "ber", "n"]


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES)).map(lambda pieces: f"({''.join(pieces)})"))
def test_any_text_survives_json_line(text):
    row = {"statement": text, "answer": text}
    assert json.loads(json_line(row)) == row
    assert good_rows("a.jsonl", json_line(row)) == [("", text, text)]
