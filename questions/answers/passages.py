"""Cuts prose into sentences without cutting its formulas."""

import re

from questions.answers import cues, vocabulary
from questions.answers.reading import MAX_LENGTH

_LEAD = re.compile(r"(?:[\s:]|\*\*|__|\*(?=\s)|```\w*|• )*")
_SEAM = re.compile(
    r"(?P<open>\\?[(\[]|\\begin\{\w+\*?\}|\{)|(?P<close>\\?[)\]]|\\end\{\w+\*?\}|\})|\\.|(?P<dollar>\$\$?)"
    rf"|(?P<stop>(?<!\.)\.(?=[*_]*(?:\s|\Z))|</answer>|```|{cues.EXPLANATION.pattern})|(?P<line>\n)",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r"(?:[,;:=+]|\band|\bor|\bis|\bare)[ *]*\Z")
_NEXT_ITEM = re.compile(r"\n\s{0,9}(?:[-*•] |\**\(?(?:[a-h]|[iv]{1,4}|\d)\)|[\[|][-\d ]|[+=]|(?:and|or)\b)")
_NUMBERED_LINES = re.compile(r"1\. [^\n]+(?:\n\n?[2-8]\. [^\n]+){1,7}")
_BULLET = re.compile(r"(?m)^ *[-*•] +(?=\S)")
_SENTENCE_START = re.compile(
    r"(?<=[.?!])(?<!\.\.)\s{1,9}(?=[A-Z*#])|(?<=[.?!]\*\*)\s+|\n ?\n(?=[A-Z*#])|\n(?=[A-Z][a-z]+[ ,])"
    r"| (?=(?:Therefore|Thus|Hence|So),? )"
)
_HEADLINE = re.compile(r"\*\*([^*\n]{0,200}[^*\n:])\*\*\.?\n|(\$?-?[\d,/]+\$?)\.?\n\n")
_VERDICT = re.compile(r"\**(Yes|No|True|False)\**\.\**\s")
_LOADED_WORDS = vocabulary.MODIFIERS | vocabulary.TENTATIVE
_PROSE_WORD = re.compile(r"(?<![\\\w{])[A-Za-z]{2,}(?= |[,.]|\Z)")


def statement_from(text: str, place: int) -> tuple[int, int]:
    """The span of what is stated from here on: to the end of the sentence, the line or the list."""
    start = lead.end() if (lead := _LEAD.match(text, place)) else place
    if numbered := _NUMBERED_LINES.match(text, start):
        return numbered.span()
    depth, in_dollars = 0, False
    for seam in _SEAM.finditer(text, start):
        depth = max(0, depth + bool(seam["open"]) - bool(seam["close"]))
        in_dollars ^= bool(seam["dollar"])
        is_outside = not depth and not in_dollars
        if seam["line"] and (is_outside or text.startswith("\n\n", seam.start())):
            line = text[max(start, seam.start() - 9) : seam.start()]
            if not _GOES_ON.search(line) and not _NEXT_ITEM.match(text, seam.start()):
                return start, seam.start()
        elif seam["stop"] and is_outside and not _NEXT_ITEM.match(text, seam.end()):
            return start, seam.start()
        if seam.start() - start > 2 * MAX_LENGTH:
            break
    return start, len(text)


def unadorned(passage: str) -> str:
    """A passage without its bullets, bold face, code quotes and full stop."""
    if _NUMBERED_LINES.fullmatch(passage):
        passage = re.sub(r"(?m)^(\d)\. ", r"(\1) ", passage)
    passage = _BULLET.sub("", passage) if "\n" in passage else passage
    passage = re.sub(
        r"(?<![\w)\]])(?<![\w)\]] )\*\*|\*\*(?! ?[\w(]|-\w)|(?<=\S)\*\*(?= )|(?<= )\*\*(?=\S)", "", passage
    )
    passage = passage.strip(" \n`*")
    return passage if passage.endswith("..") else passage.removesuffix(".").strip(" \n`")


def closing_sentences(text: str) -> list[str]:
    """The last sentences, less any parting words."""
    sentences = _SENTENCE_START.split(text[-2 * MAX_LENGTH :])
    while len(sentences) > 1 and cues.PLEASANTRY.match(sentences[-1]):
        sentences.pop()
    return sentences


def headline(text: str) -> str:
    """An opening that gives the answer before the argument: a value in bold, a number, yes or no."""
    if verdict := _VERDICT.match(text):
        return verdict[1]
    if found := _HEADLINE.match(text):
        return unadorned(found[1] or found[2]) if has_mathematics(found[0]) else ""
    first, *rest = _SENTENCE_START.split(text[:500], maxsplit=1)
    return _value_in_bold(first) if rest and text.count("**") == 2 else ""


def conclusion(sentence: str) -> str:
    """What a last sentence concludes, if it is finished and worded as a conclusion."""
    if not sentence.endswith((".", "$", "\\]", "\\)", "**")):
        return ""
    marker = cues.CONCLUSION.match(sentence)
    return _value_in_bold(sentence) or (unadorned(sentence[marker.end() :]) if marker else "")


def last_conclusion(rest: str) -> str:
    """What the rest of a text concludes, after the sentence that it begins in."""
    later = closing_sentences(rest)[1:]
    return conclusion(later[-1]) if later else ""


def _value_in_bold(sentence: str) -> str:
    """The one value that a sentence stresses, unless its other words may change it."""
    pieces = sentence.split("**")
    if (
        len(pieces) != 3
        or not pieces[0].endswith(" ")
        or pieces[1].startswith(" ")
        or has_mathematics(pieces[2])
    ):
        return ""
    is_plain = _LOADED_WORDS.isdisjoint(words(pieces[0] + pieces[2]))
    return unadorned(pieces[1]) if is_plain and has_mathematics(pieces[1]) else ""


def words(passage: str) -> list[str]:
    return re.findall("[a-z]+", passage.lower().replace("n't", " not"))


def has_mathematics(passage: str) -> bool:
    return bool(re.search(r"[\d$\\^=]|[^\0-\x7f]", passage))


def is_wordy(passage: str) -> bool:
    return len(_PROSE_WORD.findall(passage[:500])) > 4
