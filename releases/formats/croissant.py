"""A book's metadata in MLCommons' Croissant format, version 1.0."""

from collections.abc import Mapping
from typing import Any

from releases.formats.book import LIST_FIELDS, Book, Credit
from releases.formats.citations import citation, orcid_url, without_gaps

_TERMS = (
    "citeAs column extract field fileProperty fileObject fileSet format includes isLiveDataset jsonPath key "
    "md5 parentField path recordSet references regex repeated replace samplingRate separator source "
    "subField transform equivalentProperty"
)
_CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    **{term: f"cr:{term}" for term in _TERMS.split()},
}


def croissant(book: Book, fields: Mapping[str, str], data_path: str, sha256: str) -> dict[str, Any]:
    """`fields` has the meaning of each key of the JSON list at `data_path`."""
    data = {
        "@type": "cr:FileObject",
        "@id": "data",
        "name": data_path,
        "contentUrl": data_path,
        "encodingFormat": "application/json",
        "sha256": sha256,
    }
    questions = {
        "@type": "cr:RecordSet",
        "@id": "questions",
        "name": "questions",
        "key": {"@id": "questions/id"},
        "field": [_field(name, meaning) for name, meaning in fields.items()],
    }
    return without_gaps(
        {
            "@context": _CONTEXT,
            "@type": "sc:Dataset",
            "conformsTo": "http://mlcommons.org/croissant/1.0",
            "name": book.name,
            "alternateName": book.title,
            "description": book.description or book.title,
            "version": book.version,
            "datePublished": book.date.isoformat(),
            "license": book.licence and f"https://spdx.org/licenses/{book.licence}.html",
            "url": book.url,
            "creator": list(map(_person, book.contributors)),
            "citeAs": citation(book),
            "distribution": [data],
            "recordSet": [questions],
        }
    )


def _person(credit: Credit) -> dict[str, Any]:
    return without_gaps({"@type": "sc:Person", "name": credit.name, "url": orcid_url(credit)})


def _field(name: str, meaning: str) -> dict[str, Any]:
    return without_gaps(
        {
            "@type": "cr:Field",
            "@id": f"questions/{name}",
            "name": name,
            "description": meaning,
            "dataType": "sc:Text",
            "repeated": name in LIST_FIELDS,
            "source": {"fileObject": {"@id": "data"}, "extract": {"jsonPath": f"$[*].{name}"}},
        }
    )
