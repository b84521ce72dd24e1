"""A question as an export's row, in the fields that `import-questions` reads, and who is credited for it."""

import re
from typing import Any

from questions.models import Question, Revision
from questions.revisions import public_text
from releases.formats import Credit

_MAIL_ADDRESS = re.compile(r"[<(\[]?[^\s<(\[]+@[^\s>)\]]+[>)\]]?")


def credits_of(question: Question) -> list[Credit]:
    members = [
        Credit(_without_mail(author.name), _without_mail(author.affiliation), author.orcid)
        for author in question.authors.all()
        if author.is_active and not author.declines_credit
    ]
    return [
        each for each in (*members, *(Credit(_without_mail(name)) for name in question.credited)) if each.name
    ]


def _without_mail(text: str) -> str:
    """Imported files often give an author as a name with an address, or as the address alone."""
    return " ".join(_MAIL_ADDRESS.sub("", text).split()).strip(",;") if "@" in text else text


def row_of(label: str, revision: Revision, authors: list[str], *, with_answers: bool) -> dict[str, Any]:
    """Without answers, whatever could give one away stays behind: even the title, and unused macros."""
    public = {
        "id": label,
        "kind": "answer",
        **public_text(revision),
        "tags": revision.tags,
        "authors": authors,
    }
    return public | revision.content | {"macros": revision.preamble} if with_answers else public
