"""How to cite a book."""

from problembook.tabular.writing import latex_text
from releases.formats.book import Book


def citation(book: Book) -> str:
    """A BibTeX entry."""
    fields = {
        "title": f"{{{latex_text(book.title)}}}",
        "author": " and ".join(latex_text(credit.name) for credit in book.contributors),
        "year": str(book.date.year),
        "note": book.version and f"Version {latex_text(book.version)}",
        "url": book.url,
    }
    lines = [f"  {name} = {{{value}}},\n" for name, value in fields.items() if value]
    return f"@misc{{{book.name}{book.date.year},\n{''.join(lines)}}}\n"
