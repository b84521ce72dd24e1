"""What is not read as LaTeX: code, addresses, pictures and comments."""

import re

PICTURES = "tikzcd|tikzpicture|picture|pspicture|xy|asy|forest|ytableau|circuitikz"
URL = r"https?://(?:[^\s<>()\[\]{}\\`\"|*]|\\[_%#&~]|\([^\s<>()]{0,200}+\)){1,2000}"

# Each branch either runs to the end of the text or gives up within a bounded distance, so a scan is linear.
VERBATIM = rf"""
    (?P<fenced>
        ^(?P<margin>[ \t>]*+(?:(?:[-*+]|\d{{1,9}}[.)])[ ]++)?)
        (?P<fence>`{{3,}}+|~~~(?=\w*+$))(?P<language>[^`'\n]*+)$
        (?P<listing>(?s:.*?))(?:^[ \t>]*+(?P=fence)`*+[ \t]*+$|\Z))
  | (?P<listed>
        \\begin\{{(?P<lister>[vV]erbatim\*?|lstlisting|minted|alltt)\}}
        (?P<lines>(?s:.*?))(?:\\end\{{(?P=lister)\}}|\Z))
  | (?P<picture>
        \\begin\{{(?P<painter>{PICTURES})\}}(?s:.*?)(?:\\end\{{(?P=painter)\}}|\Z)
      | \[asy\](?s:.*?)(?:\[/asy\]|\Z))
  | (?P<verb>\\(?:verb\*?|lstinline)(?P<bar>[^\w\s{{\[])(?P<verb_text>.{{0,300}}?)(?P=bar))
  | (?P<code>
        (?<!`)(?P<ticks>`{{1,3}}+)
        (?![^`\n'"]*+['"][^`\n]*+(?<=[\s(~{{,/\\-])`++\S)  # Not from one `quotation' to the next.
        (?P<code_text>(?:(?!(?P=ticks)).){{1,1000}}+)(?P=ticks)(?!`))
  | (?P<url>{URL}(?<![.,;:!?'_$]))
"""


def verbatim_or(pattern: str, initials: str = "") -> re.Pattern[str]:
    """Naming the characters that `pattern` can start with lets the scan pass over prose quickly."""
    gate = rf"(?=[\\`\[{initials}]|^|http)"
    return re.compile(f"{gate}(?:{VERBATIM}|{pattern})", re.VERBOSE | re.MULTILINE)


COMMENTS = verbatim_or(
    r"""
    (?P<comment>
        ^[ \t]*+%.*+\n?
      | \\begin\{comment\}(?s:.*?)(?:\\end\{comment\}|(?P<unclosed>\Z))
      | (?<=[a-zA-Z{}\].,$])%[ \t]*+$
      | (?<=[{}\].])(?<!\d[}\]])%[ ](?!of\b)[^$\n]*+$)
  | (?P<remark>
        (?:(?<=[^\s\d])[ \t]++|(?<=\\\\))
        %(?![ ]*+(?:of\b|[b-zB-HJ-Z]\b|[\d(=$])).*+)  # Not "$p$ % of" or "a[i] % 2".
  | \\[\\%`]
    """,
    initials=r"% \t",
)
SIGNS_OF_LATEX = re.compile(
    r"\\(?:documentclass|usepackage|newcommand|item|label|emph|cite|section)\b"
    r"|\\begin\{(?:document|theorem|lemma|proof|problem|question|definition|tabular)\}"
)


def is_from_a_paper(text: str) -> bool:
    """Whether the text has commands that only a LaTeX file would."""
    return bool(SIGNS_OF_LATEX.search(text))


def without_comments(text: str) -> str:
    """A percent sign starts a comment only where it can hardly mean anything else."""
    if "%" not in text and "{comment}" not in text:
        return text
    is_latex = is_from_a_paper(text)

    def unless_comment(match: re.Match[str]) -> str:
        if remark := match["remark"]:
            ends_a_formula = remark.count("$") % 2 or "\\)" in remark or "\\]" in remark
            is_placed_like_one = is_latex or text[match.start() - 1] in ".{}\\"
            return "" if is_placed_like_one and not ends_a_formula else remark
        return "" if match["comment"] and match["unclosed"] is None else match[0]

    return COMMENTS.sub(unless_comment, text)


def without_any_comments(preamble: str) -> str:
    """In a preamble, TeX's own rule holds."""
    return re.sub(r"(\\.)|%.*", r"\1", preamble)
