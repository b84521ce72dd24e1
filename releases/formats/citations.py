"""How to cite a book."""

import re
from typing import Any
from urllib.parse import quote

from problembook.markup.latex.characters import latex_text
from releases.formats.book import Book, Credit


def citation(book: Book) -> str:
    """A BibTeX entry."""
    fields = {
        "title": f"{{{_text(book.title)}}}",
        "author": " and ".join(_author(credit.name) for credit in book.contributors)
        or f"{{{_team(_text(book.title))}}}",
        "year": str(book.date.year),
        "note": book.version and f"Version {_text(book.version)}",
        "url": quote(book.url, safe="%#&/:?=@+"),
    }
    lines = [f"  {name} = {{{value}}},\n" for name, value in fields.items() if value]
    key = re.sub(r"[^\w.-]+", "-", f"{book.name}-{book.version or book.date.year}", flags=re.ASCII)
    return f"@misc{{{key},\n{''.join(lines)}}}\n"


def citation_file(book: Book) -> dict[str, Any]:
    """The content of CITATION.cff."""
    return without_gaps(
        {
            "cff-version": "1.2.0",
            "message": "If you use these questions, please cite them as follows.",
            "type": "dataset",
            "title": book.title,
            "authors": list(map(_person, dict.fromkeys(book.contributors))) or [{"name": _team(book.title)}],
            "version": book.version,
            "date-released": book.date.isoformat(),
            "license": book.licence,
            "url": book.url,
        }
    )


def orcid_url(credit: Credit) -> str:
    return credit.orcid and f"https://orcid.org/{credit.orcid.rpartition('/')[2]}"


def without_gaps(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def _team(title: str) -> str:
    return f"The contributors to {title}"


def _person(credit: Credit) -> dict[str, str]:
    names = dict(zip(("given-names", "name-particle", "family-names"), credit.name_parts, strict=True))
    return without_gaps({**names, "affiliation": credit.affiliation, "orcid": orcid_url(credit)})


def _author(name: str) -> str:
    is_ambiguous = name.count(",") > 1 or name.endswith(",") or "and" in name.lower().split()
    return f"{{{_text(name)}}}" if is_ambiguous else _text(name)


def _text(text: str) -> str:
    """BibTeX counts even escaped braces. Other scripts are kept, for the engines that can set them."""
    words = (
        word if re.search(r"[\u0400-\u052f]", word) else latex_text(word, otherwise=str)
        for word in re.split(r"([\u0400-\u052f]+)", text)
    )
    return "".join(words).replace(r"\{", r"\textbraceleft{}").replace(r"\}", r"\textbraceright{}")
