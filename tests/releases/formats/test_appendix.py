import csv
import json
import re

import pytest

from tests.pdflatex import compiled, compiled_with
from tests.releases.formats.books import BARE, PROOF_QUESTIONS, SAMPLES, book, export, table
from tests.shared_data import shared_file


def source(book, folder):
    return export("latex", book, folder).read_text(encoding="ascii")


def between(tex, part):
    return re.search(f"(?ms)^% BEGIN {part}$(.*)^% END {part}$", tex)[1]


def test_two_authors_macros_do_not_collide(tmp_path):
    rows = [{"statement": r"$\G$", "macros": rf"\newcommand{{\G}}{{{body}}}"} for body in (r"\Gamma", "G_2")]
    first, second = source(book(rows), tmp_path).split(r"\pbquestion{Q")[1:]
    assert r"\(\Gamma\)" in first
    assert r"\(G_{2}\)" in second


def test_a_title_without_latex_is_not_markdown(tmp_path):
    rows = [{"statement": "S", "title": title} for title in ("1. *a*", r"On $\pi$")]
    tex = source(book(rows), tmp_path)
    assert r"\pbquestion{Q1}{: 1. *a*}" in tex
    assert r"\pbquestion{Q2}{: On \(\pi\)}" in tex


def leipzig():
    lines = shared_file("leipzig-questions.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) | {"answer": "0"} for line in lines]


def imo_answerbench():
    with shared_file("imo-answerbench.csv").open(encoding="utf-8", newline="") as file:
        return [{"statement": row["Problem"], "answer": row["Short Answer"]} for row in csv.DictReader(file)]


@pytest.mark.slow
@pytest.mark.parametrize("questions", [leipzig, imo_answerbench, lambda: SAMPLES])
def test_real_questions_compile_with_every_formula_set_within_the_margins(questions, tmp_path):
    tex = source(book(questions()), tmp_path)
    assert r"\textbackslash" not in tex
    assert r"Overfull \hbox" not in compiled(tex, tmp_path)


@pytest.mark.slow
def test_the_marked_parts_compile_in_another_paper(tmp_path):
    tex = source(book([*SAMPLES[:3], *PROOF_QUESTIONS], tables=[table(figures=11)]), tmp_path)
    preamble = r"\newcommand{\R}{\errmessage{clash}}" + between(tex, "PREAMBLE")
    assert "Output written" in compiled_with(preamble, between(tex, "APPENDIX"), tmp_path, "amsart")


@pytest.mark.slow
@pytest.mark.parametrize("questions", [[], [{"statement": "% Only a comment"}]])
def test_an_empty_book_compiles(questions, tmp_path):
    assert "Output written" in compiled(
        source(book(questions, with_answers=False, **BARE), tmp_path), tmp_path
    )
