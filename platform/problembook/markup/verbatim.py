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

COMMENTS = re.compile(
    rf"""{VERBATIM}
  | (?P<comment>
        ^[ \t]*+%.*+\n?
      | \\begin\{{comment\}}(?s:.*?)(?:\\end\{{comment\}}|(?P<unclosed>\Z))
      | (?<=[a-zA-Z{{}}\].,$])%[ \t]*+$
      | (?<=\{{)%[ ].*+)
  | (?P<remark>
        (?:(?<=[.,{{}}\]$])[ \t]++|(?<=\\\\)[ \t]*+)
        %(?![ ]*+(?:of\b|[a-zA-Z]\b|[\d(=$])).*+)  # Not "$p$ % of" or "a[i] % 2".
  | \\[\\%`]
    """,
    re.VERBOSE | re.MULTILINE,
)


def without_comments(text: str) -> str:
    """A percent sign starts a comment only where it can hardly mean anything else."""
    return COMMENTS.sub(_unless_comment, text) if "%" in text or "{comment}" in text else text


def _unless_comment(match: re.Match[str]) -> str:
    if remark := match["remark"]:
        ends_a_formula = remark.count("$") % 2 or "\\)" in remark or "\\]" in remark
        return remark if ends_a_formula else ""
    return "" if match["comment"] and match["unclosed"] is None else match[0]


def without_any_comments(preamble: str) -> str:
    """In a preamble, TeX's own rule holds."""
    return re.sub(r"(\\.)|%.*", r"\1", preamble)
