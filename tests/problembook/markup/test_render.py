import re
import subprocess
import sys

import pytest

from problembook.markup import MAX_CHARACTERS, render, undefined_macros

from .cases import CASES


def abridged(html):
    html = html.removeprefix('<div class="markup">').removesuffix("</div>")
    html = re.sub(r'<span class="math">([^<]*)</span>', r"⟨\1⟩", html)
    html = re.sub(r'<span class="math display">([^<]*)</span>', r"⟪\1⟫", html)
    html = re.sub("[ \n]+", " ", re.sub(r"(?<=>)\n(?=<|\Z)", "", html))
    return html[3:-4] if re.fullmatch("<p>((?!<p>).)*</p>", html) else html


@pytest.mark.parametrize(("text", "expected"), CASES, ids=[ascii(text) for text, _ in CASES])
def test_case(text, expected):
    assert abridged(render(text)).replace("&#x27;", "'") == expected.replace("&#x27;", "'")


def test_later_definitions_win_and_none_outlives_its_text():
    preamble = "\\newcommand{\\a}{1}% \\def\\c{no}\n\\def\\b{1}\n\\newcommand{\\a}{2}"
    assert abridged(render(r"$\a\b$ \def\b{3}$\b$", preamble)) == "⟨21⟩ ⟨3⟩"
    assert abridged(render(r"$\b$", preamble)) == "⟨1⟩"


def test_a_symbol_built_from_boxes_keeps_its_usual_meaning():
    preamble = r"\makeatletter\newcommand\widebar[1]{\wide@bar{#1}}"
    assert abridged(render(r"$\widebar{x}$", preamble)) == r"⟨\overline{x}⟩"


def test_undefined_macros():
    text = r"$\Hom(\R, \eps) \mathds{1} \Hom$ \emph{\todo} `\code` \qed \begin{tikzcd}\ar\end{tikzcd} \mine"
    assert undefined_macros(text, r"\def\mine{\typo}\def\eps{e}\def\unused{\no}") == [
        r"\Hom",
        r"\todo",
        r"\typo",
    ]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("a" * (MAX_CHARACTERS + 1), "longer than 1,500,000 characters"),
        (r"\def\a{\a}$\a$", r"the macro \a is nested more than 30"),
        (r"\def\d#1{#1#1}" + r"\d{" * 25 + "x" + "}" * 25, "multiply its length"),
        (r"\emph{" * 40 + "x" + "}" * 40, "nested more than 30"),
        (r"\begin{quote}" * 2000, "multiply its length"),
        ("$" + r"\begin{matrix}" * 40 + r"\end{matrix}" * 40 + "$", "nested more than 30"),
        (r"\href{" * 9000 + "}" * 9000, "braces are nested more than 30"),
        (">" * 100 + " x", "nested more than 30"),
        ("- " * 100 + "x", "nested more than 30"),
        (r"\begin{enumerate}[" + "x" * 9000 + "]" + r"\item" * 2000, "multiply its length"),
    ],
    ids=lambda value: value[:20],
)
def test_past_a_limit_the_whole_text_is_shown_as_typed(text, note):
    html = render(text)
    assert note in html
    assert f"<pre>{text.replace('>', '&gt;')}</pre>" in html
    assert undefined_macros(text) == []


def test_a_huge_formula_spoils_only_itself():
    html = render(f"${'x' * 20_001}$ and $y$")
    assert "over 20,000 characters" in html
    assert "x" * 20_001 in html
    assert "⟨y⟩" in abridged(html)


def test_short_rows_do_not_multiply_a_wide_table():
    assert render("|a" * 200 + "\n" + "|-" * 200 + "\n|x" * 200).count("<td") == 0


def test_importing_loads_neither_markdown_it_nor_django():
    check = (
        "import sys, problembook.markup; sys.exit('markdown_it' in sys.modules or 'django' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
