"""Seeded jumbles of everything that the renderer reacts to."""

import random
from html.parser import HTMLParser

import pytest

from problembook.markup import render

from .cases import CASES

# Nothing here hides text by design, as a comment, a label or a definition does.
PLAIN_TOKENS = r"""
    $ $$ \( \) \[ \] { } [ ] ( ) & \\ _ ^ * ** ~ ~~ ` `` ``` '' | # > - 1. --- ! 50% \$ \% \' \".
    \emph{ \textbf{ {\bf \it \text{ \boxed{ \frac{ \footnote{ \section{ \item \item[ \foo \alpha
    \url{ \href{ \cite{ \cite[ \eqref{ \tag{ \intertext{ \mbox{ \verb| \xymatrix{ \left \par
    \begin{align} \end{align} \begin{proof} \end{proof} \begin{itemize} \end{itemize} \begin{x} \end{x}
    \begin{cases} \end{cases} \begin{tabular}{ll} \end{tabular} \begin{verbatim} \begin{tikzcd} \end{tikzcd}
    <b> ](javascript:a)
"""
OTHER_TOKENS = r"""
    <script> </div> " ' onclick= javascript: https://a.org/ ](https://a.org) ![ &lt; &#60; &#xfffc; %
    \def\a \a #1 \newcommand \let \ifx \fi \else \label{ \newtheorem{x} \newenvironment{x} \ 0
    \multicolumn \bibitem \begin{enumerate}[ label= \begin{array} \caption{ \eqno \hskip ²
"""
SHOWN = [*PLAIN_TOKENS.split(), "\n", "\n", "\n\n", "\n    ", "\n|-|-|\n", "\n- ", "\n> ", "\n# "]
HOSTILE = [*SHOWN, *OTHER_TOKENS.split(), *"\ufffc\ufdd0\0\udc00\r\t", *(text for text, _ in CASES)]
TAGS = "div p span em i strong s u sub sup code pre blockquote ul h3 h4 h5 h6 table thead tbody tr th br hr"
ALLOWED = {
    **{tag: {"class"} for tag in TAGS.split()},
    "a": {"href", "rel"},
    "ol": {"class", "start"},
    "li": {"value"},
    "td": {"class", "colspan"},
}


class CheckedText(HTMLParser):
    """Collects the text, and fails on any element that is unsafe or not properly nested."""

    def __init__(self, html):
        super().__init__()
        self.open, self.text = [], ""
        self.feed(html.removeprefix('<div class="markup">').removesuffix("</div>"))
        self.close()
        assert self.open == []

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        assert attributes.keys() <= ALLOWED[tag]
        if tag == "a":
            assert attributes["href"].lower().startswith(("https://", "http://", "mailto:"))
            self.text += attributes["href"]
        if tag in ("div", "p", "ul", "ol", "table"):
            assert "p" not in self.open
        if tag not in ("br", "hr"):
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("seed", range(3))
def test_no_word_is_dropped(seed):
    chance = random.Random(seed)
    for _ in range(600):
        words = [f"word{number}x" for number in range(chance.randint(1, 12))]
        text = "".join("".join(chance.choices(SHOWN, k=chance.randint(0, 3))) + f" {word} " for word in words)
        shown = CheckedText(render(text)).text
        assert [word for word in words if word not in shown] == [], text


@pytest.mark.parametrize("seed", range(3))
def test_nothing_unsafe_gets_out_wherever_the_text_is_cut(seed):
    chance = random.Random(seed)
    for _ in range(600):
        text, macros = ("".join(chance.choices(HOSTILE, k=chance.randint(1, 14))) for _ in range(2))
        html = render(text[: chance.randint(1, 2 * len(text))], macros if chance.random() < 0.1 else "")
        assert "\ufdd0" not in CheckedText(html).text, text
        assert html.encode().decode() == html
