import random
import re

import pytest

from problembook.markup.definitions import katex_commands
from problembook.markup.latex import vocabulary
from problembook.markup.latex.characters import latex_text, symbols
from problembook.markup.latex.layout import definitions, latex_markup
from tests.pdflatex import compiled_with
from tests.problembook.markup import cases

FONTS = r"\usepackage[T1]{fontenc}\usepackage{lmodern}"
PROGRAMS = [
    r"\input{secret}", r"\immediate\write18{touch made}", r"\catcode`\x=0", "^^5cinput secret",
    r"\end{document}", r"\csname input\endcsname secret", r"\includegraphics{secret}", r"\errmessage{x}",
    r"\show\x", r"\char92", r"\global\let\pbfit\relax", r"\begin{filecontents}{made}x\end{filecontents}",
    r"\egroup\egroup", "}}", "{", r"\href{run:secret}{x}", r"\url{https://example.org/^^5cinput}",
    r"\hspace{\input{secret}}", r"\begin{array}{>{\input{secret}}c}a\end{array}",
    r"\genfrac{\input}{secret}{}{}ab", r"\tag{\input{secret}}",
]  # fmt: skip
PLACES = ["@", "$@$", "$$@$$", r"$\text{@}$", "`@`", "```\n@\n```", r"\section{@}", "| a |\n|-|\n| @ |"]
NESTINGS = [
    r"\frac{1}{@}", r"\text{$@$}", r"\boldsymbol{@}", r"x^{@}", r"\left(@\right)", r"\hat{@}",
    r"\sqrt[{@}]{x}", r"\begin{pmatrix}@&a\\ [b]&c\end{pmatrix}", r"\begin{cases}@&a\end{cases}",
    r"\overset{@}{=}", "{@}^2", r"\begin{aligned}@&=b\tag{1}\\c\end{aligned}",
    r"\begin{align}@&=b\\&c\end{align}", r"\mathbb{@}", r"\substack{@\\b}",
    r"\begin{gather*}@\\b\end{gather*}", r"\begin{array}{c|c}\hline @\\ \hline\end{array}",
    r"\operatorname*{@}", r"\begin{CD}A @>@>> B\\ @VVfV @|\\C @= D\end{CD}", r"\text{a @ b}",
    r"\underbrace{@}_{a}", r"\xrightarrow[@]{@}",
]  # fmt: skip
LAYOUTS = [
    r"\begin{enumerate}[(a)]\item @\end{enumerate}", r"\begin{itemize}\item[{@}] [a]\end{itemize}",
    r"\emph{@}", r"\begin{quote}@\end{quote}", r"\begin{center}\\ @\end{center}", r"\fbox{@}",
    r"\underline{@}", r"{\bf @}", r"\begin{tabular}{c|r}\hline @&\multicolumn{2}{c}{b}\\ [c]\end{tabular}",
    r"\footnote{@}", r"\section{@}", r"\begin{theorem}@\end{theorem}", r"\begin{proof}@\end{proof}",
    r"\href{https://example.org/a%20#b&c}{@}", "@\n\n@", r"@ \\ @", "- @\n- b", "> @",
]  # fmt: skip


def compile_all(texts, folder):
    body = "\n\n".join(map(latex_markup, texts))
    return compiled_with(FONTS + definitions() + r"\usepackage{hyperref}", body, folder)


@pytest.mark.parametrize(
    ("text", "tex"),
    [
        ("50% & a_b ^^5c", r"50\% \& a\_b \textasciicircum{}\textasciicircum{}5c"),
        ("Erdős, Ștefan, Việt", r"Erd{\H{o}}s, {\c{S}}tefan, Vi{\^{\d{e}}}t"),
        ("α ∈ ℤ²", r"\ensuremath{\alpha} \ensuremath{\in} \ensuremath{\mathbb{Z}}\ensuremath{{}^{2}}"),
        ("a--b–c\n\nd\u200b\x07", "a-{}-b--c  d"),
        ("中", r"\mbox{\footnotesize[U+4E2D]}\allowbreak "),
    ],
)
def test_plain_text(text, tex):
    assert latex_text(text) == tex


@pytest.mark.parametrize(
    ("text", "tex"),
    [
        (r"**a** and \emph{b}", r"\textbf{a} and \emph{b}"),
        (r"$\frac12 \lt x_i^2$", r"\(\frac{1}{2} < x_{i}^{2}\)"),
        (r"$α∈\R$, ${a \over b}$", r"\(\alpha\in\mathbb{R}\), \({\frac{a }{ b}}\)"),
        (r"$\mathbb{k} \mathcal{Ext}$", r"\(\Bbbk {\mathcal{E}\mathit{x}\mathit{t}}\)"),
        (r"$f'^2 \text{ if $x$ is 5\%}$", r"\(f'^{2} \text{ if \ensuremath{x} is 5\%}\)"),
        (r"\begin{equation}a\end{equation}", r"\[ a \tag*{(1)}\]"),
        (r"\begin{align*}a&=b\\c&=d\end{align*}", "\\begin{align*}\na&=b\\\\\nc&=d\n\\end{align*}"),
        ("3. a\n4. b", "\\begin{itemize}\n\\item[{3.}] a\n\\item[{4.}] b\n\\end{itemize}"),
        ("$x^a^b$", r"\texttt{x\textasciicircum{}a\textasciicircum{}b}"),
        (r"$\left( x$", r"\texttt{\textbackslash{}left( x}"),
        (
            r"$\hat{\bar a\bar b}$",
            r"\texttt{\textbackslash{}hat\{\textbackslash{}bar a\textbackslash{}bar b\}}",
        ),
        (r"$\mod{a^2}'$", r"\({\mod{a^{2}}{}}'\)"),
        (r"$\cancel{x}$", r"\texttt{\textbackslash{}cancel\{x\}}"),
    ],
)
def test_markup(text, tex):
    assert latex_markup(text) == tex


@pytest.mark.parametrize("place", PLACES)
def test_no_program_gets_through(place):
    tex = "\n".join(latex_markup(place.replace("@", program)) for program in PROGRAMS)
    commands = r"input|write|catcode|csname|includegraphics|errmessage|show|char92|let|egroup|href\{run"
    assert not re.search(
        rf"\\(?:{commands})|\^\^|\{{(?:document|filecontents)\}}", tex.replace(r"\{", "").replace(r"\}", "")
    )


@pytest.mark.slow
def test_programs_compile_as_text(tmp_path):
    (tmp_path / "secret.tex").write_text(r"\errmessage{read}")
    log = compile_all([place.replace("@", program) for place in PLACES for program in PROGRAMS], tmp_path)
    assert "secret.tex" not in log


@pytest.mark.slow
def test_every_case_of_the_renderer_compiles(tmp_path):
    tables = [table for table in vars(cases).values() if isinstance(table, list)]
    assert "Output written" in compile_all([case[0] for table in tables for case in table], tmp_path)


@pytest.mark.slow
def test_every_command_compiles(tmp_path):
    names = {*katex_commands(), *(f"\\{name}" for name in symbols())}
    texts = [f"${name}{{a}}{{b}}_c^d$ $x{name}^c_d$ ${name}($" for name in sorted(names)]
    texts += [rf"$$\begin{{{name}}}{{c}}a\\b\end{{{name}}}$$" for name in vocabulary.ENVIRONMENTS]
    assert "Missing character" not in compile_all(texts, tmp_path)


@pytest.mark.slow
def test_any_character_compiles(tmp_path):
    blocks = [
        range(0x600),
        range(0x1D00, 0x2C00),
        range(0xFB00, 0xFB10),
        range(0x1D400, 0x1D800),
        [0x4E2D, 0x1F600],
    ]
    texts = [f"a{chr(point)} ${chr(point)}^2$" for block in blocks for point in block]
    assert "Missing character" not in compile_all(texts, tmp_path)


@pytest.mark.slow
def test_what_is_very_long_or_deep_compiles(tmp_path):
    deep = []
    for pattern, wrapper in [*((each, "$$#$$") for each in NESTINGS), *((each, "#") for each in LAYOUTS)]:
        text = "x"
        for depth in range(28):
            text = pattern.replace("@", text, 1)
            deep += [wrapper.replace("#", text)] * (depth in (2, 5, 9, 27))
    long = ["W" * 200_000, "中" * 20_000, "$" + "W+" * 9000 + "1$", r"$$\frac{1}{" + "W" * 590 + "}$$"]
    long += [
        "$${" + symbol * 350 + "}$$" for symbol in (r"\iff", r"\qquad", r"\hspace{9in}", "⟺", r"\iiint", "中")
    ]
    long += ["| a | b |\n|-|-|\n" + f"| {'word ' * words} | $x$ |\n" * 300 for words in (1, 100, 400)]
    long += [r"$$\begin{matrix}" + r"\dfrac{1}{2}\\" * rows + r"\end{matrix}$$" for rows in (99, 1000)]
    assert "Output written" in compile_all(deep + long, tmp_path)


@pytest.mark.slow
def test_long_numbers_products_and_lists_stay_within_the_margins(tmp_path):
    formulas = ["7" * 400, "(x^2+1)" * 40, "x_1y^2" * 60, r"\left\{" + "(1,2)," * 90 + r"\right\}"]
    body = "\n\n".join(latex_markup(f"{mark}{tex}{mark}") for tex in formulas for mark in ("$", "$$"))
    assert r"\textbackslash" not in body
    assert r"Overfull \hbox" not in compiled_with(definitions(), r"\raggedright " + body, tmp_path)


def random_texts(seed, count):
    choose = random.Random(seed).choice
    commands = sorted(katex_commands() - {f"\\{name}" for name in symbols()})
    marks = [
        *"xy1+(),[]*'^_&~{} α²中",
        r"\\",
        r"\limits",
        r"\sum",
        r"\,",
        r"\rm ",
        r"\over ",
        r"\tag{1}",
        r"\hline ",
    ]

    def formula(depth):
        parts = [choose(marks), choose("abc"), "^2", choose(commands) + " ", choose(commands) + "{x}"]
        nested = [choose(NESTINGS).replace("@", formula(depth - 1), 1)] * 2 if depth else []
        return "".join(choose(parts + nested) for _ in range(choose([1, 2, 3])))

    def text(depth):
        inner = choose(["$@$", "$$@$$"]).replace("@", formula(2))
        return choose(LAYOUTS).replace("@", text(depth - 1)) if depth else inner

    return [text(choose([0, 0, 1, 2, 3])) for _ in range(count)]


@pytest.mark.slow
def test_random_markup_compiles(tmp_path):
    assert "Output written" in compile_all(random_texts(seed=1, count=3000), tmp_path)
