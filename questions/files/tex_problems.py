"""A LaTeX file of problem environments, each with its answer and solution inside or after it."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from problembook.tabular import Record, RowError, Schema, UnreadableFile
from problembook.tabular.limits import check_size
from problembook.tabular.records import Ignored
from problembook.tabular.text import excerpt, read_text
from questions.files.tex_source import HIDDEN_LINE_END, argument_end, definitions, without_comments

MAX_TEX_BYTES = 64 * 2**20
MAX_MACRO_CHARACTERS = 50_000

_PROBLEMS = ("problem", "question", "exercise", "prob")
# A part is written as an environment or as a command with one argument.
_PARTS = {
    "answer": "answer",
    "solution": "solution",
    "sol": "solution",
    "proof": "solution",
    "references": "references",
    "tags": "tags",
    "authors": "authors",
}
_PART = re.compile(
    rf"\\begin\s*\{{(?P<environment>(?:{'|'.join(_PARTS)})\*?)\}}"
    r"|\\(?P<command>answer|solution|references|tags|authors)\s*(?=\{)",
    re.IGNORECASE,
)
_THEOREM = re.compile(r"\\newtheorem\*?\s*\{(\w+)\}\s*(?:\[\w+\]\s*)?\{(?:Problem|Question|Exercise)\}")
_LABEL = re.compile(r"\\(begin|end)\b|\\([][])|\\label\s*\{([^{}]*)\}|\\.")
_TITLE_START = re.compile(r"[ \t]*(?=\[)|(?=\{[^\\{}\n]{0,80}\})")
_PROSE = re.compile(r"^[ \t]*+([^\W\d_]{2}.*)", re.MULTILINE)
_OTHER_FILE = re.compile(r"\\(?:input|include)\s*\{[^{}]*\}")


def read_tex(content: bytes, schema: Schema) -> Iterator[Record | Ignored]:
    check_size("The LaTeX file", len(content), MAX_TEX_BYTES)
    text = without_comments(read_text(content)).partition(r"\end{document}")[0]
    names = "|".join([*_PROBLEMS, *_THEOREM.findall(text)[:20]])
    opening = re.compile(rf"\\begin\s*\{{((?:{names})\*?)\}}", re.IGNORECASE)
    starts = list(opening.finditer(text, max(0, text.find(r"\begin{document}"))))
    if not starts:
        raise UnreadableFile(r"The file has no problems. Put each between \begin{problem} and \end{problem}.")
    closing = re.compile(rf"\\end\s*\{{(?:{names})\*?\}}", re.IGNORECASE)
    macros, outside = "", text[: starts[0].start()]
    line = 1 + _count_lines(outside)
    for start, stop in pairwise([*(found.start() for found in starts), len(text)]):
        yield from _left_out(outside)
        macros = _add_macros(macros, outside)
        source = text[start:stop]
        inside, *after = closing.split(opening.sub("", source, count=1).replace(HIDDEN_LINE_END, ""))
        record, outside = _read_problem(f"line {line}", inside, after, macros)
        yield record
        line += _count_lines(source)
    yield from _left_out(outside)


def _left_out(outside: str) -> Iterator[Ignored]:
    """Words between the problems may be a hypothesis that they rely on, so the first of them are named."""
    yield from (Ignored(excerpt(command)) for command in _OTHER_FILE.findall(outside))
    if prose := _PROSE.search(outside.rpartition(r"\begin{document}")[2].replace(HIDDEN_LINE_END, "")):
        yield Ignored(f"text outside the problems ({excerpt(prose[1])})")


def _count_lines(text: str) -> int:
    return text.count("\n") + text.count(HIDDEN_LINE_END)


def _add_macros(macros: str, text: str) -> str:
    try:
        found = list(definitions(text.replace(HIDDEN_LINE_END, ""), except_of=_PARTS))
    except ValueError as name:
        raise UnreadableFile(f"The definition of {excerpt(str(name))} lacks a closing brace.") from None
    macros = "\n".join([macros, *found]).lstrip()
    if len(macros) > MAX_MACRO_CHARACTERS:
        raise UnreadableFile(
            f"The definitions are longer than {MAX_MACRO_CHARACTERS:,} characters. Remove the unused ones."
        )
    return macros


def _read_problem(place: str, inside: str, after: list[str], macros: str) -> tuple[Record, str]:
    """The problem's record, and the text after it that is no part of it."""
    title, inside = _take_title(inside)
    label, inside = _take_label(inside)
    cells = [("id", label), ("title", title), ("macros", macros)]
    try:
        if len(after) != 1:
            raise RowError(r"Its \begin and \end do not pair up: one is missing here or just below.")
        if other_file := _OTHER_FILE.search(inside):
            raise RowError(f"It needs another file: replace {excerpt(other_file[0])} by that file's text.")
        inner_parts, statement = _take_parts(inside, adjacent_proofs_only=False)
        outer_parts, outside = _take_parts(after[0], adjacent_proofs_only=True)
        parts = _complete(inner_parts + outer_parts)
    except RowError as error:
        return Record(place, cells, str(error)), "".join(after)
    return Record(place, [*cells, ("statement", statement), *parts]), outside


def _take_title(text: str) -> tuple[str, str]:
    start = _TITLE_START.match(text)
    if start and (end := argument_end(text, start.end())):
        return text[start.end() + 1 : end - 1], text[end:]
    return "", text


def _take_label(text: str) -> tuple[str, str]:
    """The problem's own label, not that of an equation or an item in it."""
    depth = 0
    for found in _LABEL.finditer(text):
        mark = found[1] or found[2]
        depth += (mark in ("begin", "[")) - (mark in ("end", "]"))
        if found[3] and depth == 0:
            return found[3], text[: found.start()] + text[found.end() :]
    return "", text


def _take_parts(text: str, *, adjacent_proofs_only: bool) -> tuple[list[tuple[str, str]], str]:
    """The parts in a text by field name, and what is left of it."""
    parts: list[tuple[str, str]] = []
    left: list[str] = []
    position, adjacent = 0, True
    while found := _PART.search(text, position):
        left.append(text[position : found.start()])
        # After a lemma or a new section, a proof is no longer this problem's.
        adjacent = adjacent and not re.search(r"\\(?:begin|(?:sub)*section|chapter)\b", left[-1])
        name = (found["environment"] or found["command"]).rstrip("*").lower()
        body, position = _part_body(text, found)
        if name != "proof" or adjacent or not adjacent_proofs_only:
            parts.append((_PARTS[name], body))
    return parts, "".join(left) + text[position:]


def _part_body(text: str, found: re.Match[str]) -> tuple[str, int]:
    if name := found["environment"]:
        depth = 1
        for mark in re.compile(rf"\\(begin|end)\s*\{{{re.escape(name)}\}}").finditer(text, found.end()):
            depth += 1 if mark[1] == "begin" else -1
            if depth == 0:
                body = text[found.end() : mark.start()]
                # In an answer, [0, 1] is an interval and no title.
                titled = body.startswith("[") and not name.lower().startswith("answer")
                return _take_title(body)[1] if titled else body, mark.end()
    elif end := argument_end(text, found.end()):
        return text[found.end() + 1 : end - 1], end
    raise RowError(f"{excerpt(found[0])} is never closed.")


def _complete(parts: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Join the solutions, and find the answer in them if it stands nowhere else."""
    solution = "\n\n".join(body.strip() for name, body in parts if name == "solution")
    answers = [part for part in parts if part[0] == "answer"] or [
        ("answer", _part_body(solution, found)[0])
        for found in islice((found for found in _PART.finditer(solution) if "answer" in found[0].lower()), 2)
    ]
    if len(answers) > 1:
        raise RowError("It has more than one answer. Put each answer inside its problem, or right after it.")
    return [
        ("solution", solution),
        *answers,
        *(part for part in parts if part[0] not in ("answer", "solution")),
    ]
