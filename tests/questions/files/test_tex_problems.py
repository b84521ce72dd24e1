import pytest

from problembook.tabular import UnreadableFile
from questions.files import QuestionRow, read_questions

MACROS = r"""\newcommand{\R}{\mathbb{R}}
\newcommand*\norm[2][2]{\|#2\|_{#1}}
\def\set#1{\{#1\}}
\DeclareMathOperator{\Gal}{Gal}
\DeclarePairedDelimiter{\abs}{\lvert}{\rvert}
\let\phi=\varphi"""
PAPER = (
    rf"""\documentclass{{article}}
\input{{style}}
{MACROS}
% \newcommand{{\old}}{{x}}
"""
    + r"""\newtheorem{aufgabe}[theorem]{Problem}
\newcommand{\answer}[1]{\textbf{#1}}
\newenvironment{hard}{\begin{problem}}{\end{problem}}
\begin{document}
\begin{problem}[The {[0,1]} case]\label{first}
  Find 50\% of $\R$. % it is 7
  See \url{https://example.org/a%20b}.
  \answer{\frac{1}{2}}
  \tags{algebra, knots}
\end{problem}
\begin{solution}[Sketch]
  Halve it.
\end{solution}
\begin{lemma}Unrelated.\end{lemma}
\begin{proof}Of the lemma.\end{proof}
% \begin{problem}Withdrawn.\end{problem}
\iffalse
\begin{problem}Withdrawn too.\end{problem}
\fi
\newcommand{\Z}{Z}
\begin{aufgabe}
  \begin{equation}\label{eq}x\end{equation}
\end{aufgabe}
\begin{answer}[0, 1]\end{answer}
\begin{proof}Clear.\end{proof}
\end{document}
\begin{problem}Scraps.\end{problem}
"""
)


def read(source):
    return read_questions("a.tex", source.encode())


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_paper(line_end):
    parsed = read(PAPER.replace("\n", line_end))
    assert parsed.rows == [
        QuestionRow(
            place="line 14 (first)",
            id="first",
            title="The {[0,1]} case",
            statement="Find 50\\% of $\\R$.   See \\url{https://example.org/a%20b}.",
            answer=r"\frac{1}{2}",
            solution="Halve it.",
            macros=MACROS,
            tags=("algebra", "knots"),
        ),
        QuestionRow(
            place="line 30",
            statement=r"\begin{equation}\label{eq}x\end{equation}",
            answer="[0, 1]",
            solution="Clear.",
            macros=MACROS + "\n\\newcommand{\\Z}{Z}",
        ),
    ]
    assert (parsed.bad_rows, parsed.ignored_columns) == ([], [r"\input{style}"])


@pytest.mark.parametrize(
    ("body", "statement"),
    [
        ("One % note\n\nTwo", "One \n\nTwo"),
        ("One\n% note\nTwo", "One\nTwo"),
        ("One\n  % note\n\nTwo", "One\n  \n\nTwo"),
        ("\\alpha% note\nx", "\\alpha x"),
        ("a \\\\% note\n", "a \\\\"),
        (r"Use \verb|%| here", r"Use \verb|%| here"),
        (r"{\bf Bold} start", r"{\bf Bold} start"),
        ("{3} Numbered", "Numbered"),
        (r"x \begin{Answer}4\end{Answer}", "x"),
        (r"\let\ifdraft\iffalse x", r"\let\ifdraft\iffalse x"),
    ],
)
def test_statements(body, statement):
    assert [row.statement for row in read(rf"\begin{{problem}}{body}\end{{problem}}").rows] == [statement]


def test_an_answer_inside_the_solution_is_found_and_stays_there():
    (row,) = read(r"\begin{question}x\begin{solution}So \answer{4}.\end{solution}\end{question}").rows
    assert (row.statement, row.answer, row.solution) == ("x", "4", r"So \answer{4}.")


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        (r"x", "do not pair up"),
        (r"x \answer{1 \end{problem}", r"\answer is never closed"),
        (r"x \end{problem} \begin{solution} y", "never closed"),
        (r"x \answer{1} \end{problem} \answer{2}", "more than one answer"),
        (r"\input{one} \end{problem}", "needs another file"),
        (r"\end{problem}", "statement is missing"),
    ],
)
def test_a_bad_problem_is_named_and_the_next_is_read(broken, cause):
    parsed = read(r"\begin{problem}\label{a}" + broken + "\n" + r"\begin{problem}Next\end{problem}")
    assert [row.statement for row in parsed.rows] == ["Next"]
    assert [row.place for row in parsed.bad_rows] == ["line 1 (a)"]
    assert cause in parsed.bad_rows[0].message


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (r"\begin{theorem}x\end{theorem}", "has no problems"),
        (r"\newcommand{\R}{x \begin{problem}x\end{problem}", r"definition of \\R lacks"),
        pytest.param(r"\def\a{b}" * 6000 + r"\begin{problem}x\end{problem}", "longer than 50,000", id="long"),
    ],
)
def test_a_refusal_names_its_cause(source, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(source)


def test_words_outside_the_problems_are_named():
    source = b"\\begin{document}\nThroughout, $p=7$.\n\\begin{problem}Find $p^2$.\\end{problem}\n"
    assert read_questions("q.tex", source).ignored_columns == [
        "text outside the problems (Throughout, $p=7$.)"
    ]
