"""A question as an export's row, in the fields that `import-questions` reads, and who is credited for it."""

import re
from typing import Any

from questions.models import PROOF_FIELDS, TEXT_FIELDS, Question, Revision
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


def fields_of(*, with_answers: bool, with_proofs: bool) -> list[str]:
    """Without answers, whatever could give one away stays behind: even the title, and unused macros."""
    names = dict.fromkeys(["id", *public_text(Revision()), "tags", "authors", *TEXT_FIELDS * with_answers])
    return [name for name in names if with_proofs or name not in PROOF_FIELDS]


def row_of(label: str, revision: Revision, authors: list[str], fields: list[str]) -> dict[str, Any]:
    text = revision.content | {"macros": revision.preamble} if "answer" in fields else public_text(revision)
    everything = {"id": label, "tags": revision.tags, "authors": authors, **text}
    return {name: everything[name] for name in fields}
