"""LaTeX's lists, with the labels of the enumerate and enumitem packages."""

import re
from typing import TYPE_CHECKING

from .elements import element
from .numbering import Target
from .source import Source, separator, split

if TYPE_CHECKING:
    from .document import Document

ITEMS = separator(r"\\(?:bib)?item(?![a-zA-Z])")
OPTIONS = separator(",")
STYLES = {"arabic": "1", "alph": "a", "Alph": "A", "roman": "i", "Roman": "I"}
COUNTER = re.compile(rf"\\({'|'.join(STYLES)})(?:\*|\{{enum[iv]+\}})")
LAYOUT_OPTIONS = {"resume", "resume*", "nosep", "noitemsep", "nolistsep", "wide", ""}
LABELS_BY_DEPTH = [r"\arabic*.", r"(\alph*)", r"\roman*.", r"\Alph*."]
ROMAN_DIGITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]


def item_list(document: "Document", name: str, source: Source) -> str:
    is_numbered = "enum" in name or name == "thebibliography"
    options = _options(source.option() or "")
    source.skip({"thebibliography": "{", "list": "{{"}.get(name, ""))
    depth = document.list_depth
    default = "[\\arabic*]" if name == "thebibliography" else LABELS_BY_DEPTH[depth % 4]
    template = options.get("label", default if is_numbered else "")
    counters, counter = document.numbering.counters, f"item {depth}"
    if is_numbered and "resume" not in options:
        start = options.get("start", "")
        counters[counter] = int(start) - 1 if re.fullmatch("[0-9]{1,6}", start) else 0
    lead, *parts = split(source.rest(), ITEMS)
    html = document.blocks(lead)
    document.list_depth += is_numbered
    items = []
    for command, text in zip(parts[::2], parts[1::2], strict=True):
        item = Source(text)
        label = item.option()
        if label is None:
            label = _label(template, int(document.numbering.step(counter))) if is_numbered else template
        document.numbering.current = Target("Item", label.rstrip("."))
        if command == r"\bibitem":
            number = label.strip("[]")
            document.numbering.label(f"cite {item.group()}", Target("", number))
            label = f"[{number}]"
        items.append((document.inline(label), document.blocks(item.rest())))
    document.list_depth = depth
    return html + _list("ol" if is_numbered else "ul", name, items)


def _list(tag: str, name: str, items: list[tuple[str, str]]) -> str:
    labels = [label for label, _ in items]
    if labels == [f"{number}." if tag == "ol" else "" for number in range(1, len(items) + 1)]:
        return element(tag, "".join(element("li", body) for _, body in items)) if items else ""
    rows = (element("span.label", label or "•") + " " + element("div", body) for label, body in items)
    style = "described" if "desc" in name else "labelled"
    return element(f"{tag}.{style}", "".join(element("li", row) for row in rows))


def _options(text: str) -> dict[str, str]:
    options = {}
    for option in split(text, OPTIONS)[::2]:
        key, equals, value = (part.strip() for part in option.partition("="))
        if equals or key in LAYOUT_OPTIONS:
            options[key.rstrip("*")] = value
        else:
            options["label"] = _from_sample(key)
    if group := re.fullmatch(r"\{([^{}]*)\}", options.get("label", "")):
        options["label"] = group[1]
    return options


def _from_sample(sample: str) -> str:
    """`(a)` stands for `(\\alph*)`. In "Case 1" only the 1 counts, and braces protect a word."""
    marks = list(re.finditer(r"(?<![a-zA-Z\\])[1aAiI](?![a-zA-Z])", sample))
    if marks and not COUNTER.search(sample):
        style = next(name for name, first in STYLES.items() if first == marks[-1][0])
        sample = rf"{sample[: marks[-1].start()]}\{style}*{sample[marks[-1].end() :]}"
    return re.sub(r"(?<![a-zA-Z])\{([\w ]*+)\}", r"\1", sample)


def _label(template: str, number: int) -> str:
    # The braces keep a letter apart from a command before it, and print nothing.
    def numeral(match: re.Match[str]) -> str:
        return ("{}" if template[match.start() - 1 : match.start()].isalpha() else "") + _numeral(
            match[1], number
        )

    return COUNTER.sub(numeral, template)


def _numeral(style: str, number: int) -> str:
    numeral = str(number)
    if style.lower() == "alph" and 1 <= number <= 26:
        numeral = chr(ord("a") + number - 1)
    elif style.lower() == "roman" and 1 <= number < 40:
        numeral = "x" * (number // 10) + ROMAN_DIGITS[number % 10]
    return numeral.upper() if style[0].isupper() else numeral
