"""JSON Lines and JSON. Each row is parsed on its own, and numbers keep the digits they were written with."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from problembook.tabular.columns import Schema
from problembook.tabular.json_escapes import CURE, find_lost_backslash
from problembook.tabular.limits import MAX_COLUMNS, UnreadableFile, check_rows
from problembook.tabular.records import Cell, Record, Unusable
from problembook.tabular.text import excerpt, read_lines, read_text

# Objects become tuples of pairs, so that a repeated key is seen. NaN is how data frames write a gap.
_DECODER = json.JSONDecoder(
    object_pairs_hook=tuple,
    parse_int=str,
    parse_float=str,
    parse_constant=lambda name: None if name == "NaN" else name,
)
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_TOKEN = re.compile(rf"{_STRING}|[][{{}},]", re.DOTALL)
_LIST_OF_ROWS = re.compile(rf"{_STRING}\s*:\s*(\[)\s*\{{")
_SHORT_PAIR = re.compile(r'"([^"\\]{1,40})"\s*:\s*(?:"([^"\\]{1,80})"|([\d.]{1,80}))')
_VISIBLE = re.compile(r"\S")

Span = tuple[int, int]

MAX_TOKENS = 10_000_000
TOO_INTRICATE = f"has over {MAX_TOKENS:,} strings, brackets and commas."


def is_too_intricate(source: str) -> bool:
    """Parsed, three characters of JSON can take seventy bytes."""
    return len(source) > MAX_TOKENS and any(islice(_TOKEN.finditer(source), MAX_TOKENS, None))


def read_json_lines(content: bytes, schema: Schema) -> Iterator[Record]:
    lines = ((number, line.strip().lstrip("\ufeff")) for number, line in enumerate(read_lines(content), 1))
    filled = ((number, line) for number, line in lines if line)
    first = next(filled, None)
    if first is None:
        return
    if first[1] == "{" or re.match(r"\[\s*(?:\{|$)", first[1]):
        yield from read_json(content, schema)
    else:
        yield from (_record(f"line {number}", line) for number, line in chain([first], filled))


def read_json(content: bytes, schema: Schema) -> Iterator[Record]:
    """A list of objects, an object that holds such a list, or objects one after another."""
    text = read_text(content)
    if not re.match(r"\s*[\[{]", text):
        raise UnreadableFile(f"The file is not JSON: it must start with [ or {{, not “{excerpt(text, 30)}”.")
    line, position = 1, 0
    spans = chain.from_iterable(_rows_in(text, span, schema) for span in _split(text, 0, len(text)))
    for number, (start, end) in enumerate(spans, 1):
        line, position = line + text.count("\n", position, start), start
        yield _record(f"line {line}, item {number}", text[start:end])


def _rows_in(text: str, span: Span, schema: Schema) -> Iterator[Span]:
    start, end = span
    if text[start] == "[":
        return _split(text, start + 1, end - 1)
    if text[start] == "{":
        members = list(_split(text, start + 1, end - 1))
        lists = [(found.start(1), stop) for at, stop in members if (found := _LIST_OF_ROWS.match(text, at))]
        keys = [text[at : at + 100].partition(":")[0] for at, _ in members]
        if lists and not schema.header_score(keys):
            # Beside the rows there may be a short list of something else, such as the authors.
            rows = [span for span in lists if _has_rows(text, span, schema)] or lists
            return chain.from_iterable(_rows_in(text, span, schema) for span in rows)
    return iter([span])


def _has_rows(text: str, span: Span, schema: Schema) -> bool:
    first = _record("", text[slice(*next(_split(text, span[0] + 1, span[1] - 1)))])
    return bool(first.fault or schema.header_score([key for key, _ in first.cells]))


def _split(text: str, start: int, end: int) -> Iterator[Span]:
    """The values in a stretch of JSON, found by brackets and commas alone."""
    depth = since_comma = 0
    commas = [0, 0, 0]  # By depth, down to where rows can be: a list too long is refused before its end.
    for token in _TOKEN.finditer(text, start, end):
        mark = text[token.start()]
        depth += (mark in "[{") - (mark in "]}")
        if depth < 0:
            break
        since_comma += 1
        if depth < len(commas) and mark in ",[{":
            commas[depth], since_comma = commas[depth] + 1 if mark == "," else 0, 0
            check_rows(commas[depth])
        elif since_comma > MAX_TOKENS:
            raise UnreadableFile(f"A row {TOO_INTRICATE}")
        if depth == 0 and mark != '"':
            stop = token.start() if mark == "," else token.end()
            if visible := _VISIBLE.search(text, start, stop):
                yield visible.start(), stop
            start = token.end()
    if visible := _VISIBLE.search(text, start, end):
        if depth:
            raise UnreadableFile(_unbalanced(text, visible.start()))
        yield visible.start(), end


def _unbalanced(text: str, start: int) -> str:
    try:
        _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        return f"The file is not valid JSON at line {error.lineno}, {_describe(error)}"
    except RecursionError:
        pass
    return "The file is not valid JSON: its brackets do not match. Check that it was saved in full."


def _record(place: str, source: str) -> Record:
    if is_too_intricate(source):
        return Record(place, fault=f"It {TOO_INTRICATE}")
    try:
        value = _DECODER.decode(source)
    except json.JSONDecodeError as error:
        cells = [(key, text or number) for key, text, number in _SHORT_PAIR.findall(source[:10_000])]
        return Record(place, cells, f"It is not valid JSON {_describe(error)}")
    except RecursionError:
        return Record(place, fault="It is nested too deeply to be read.")
    if not isinstance(value, tuple):
        return Record(place, fault='It is not a JSON object. Write each row as {"name": "value", ...}.')
    if len(value) > MAX_COLUMNS:
        return Record(place, fault=f"It has over {MAX_COLUMNS} keys. Write each row as an object of its own.")
    return Record(
        place, [(key, _cell(item)) for key, item in value], "", partial(find_lost_backslash, source)
    )


def _describe(error: json.JSONDecodeError) -> str:
    near = excerpt(error.doc[max(0, error.pos - 15) : error.pos + 25])
    cause = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"near “{near}”. " + (CURE if "escape" in cause else f"{cause}.")


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return "true" if value else "false"
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return value
    return Unusable("holds an object or a nested list. Write it as text, in quotes.")
