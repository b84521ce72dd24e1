"""The accepted questions as they stand, in the fields that `import-questions` reads."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from problembook.accounts.models import User
from problembook.projects import events
from problembook.projects.models import Project
from problembook.tabular import json_line
from questions.models import Question, QuestionQuerySet, State
from questions.revisions import public_text

FORMATS = ("jsonl",)


@dataclass(frozen=True)
class Export:
    questions: QuestionQuerySet
    with_answers: bool

    def lines(self) -> Iterator[str]:
        for question in self.questions.select_related("revision").prefetch_related("authors").iterator(200):
            yield json_line(self._row(question)) + "\n"

    def _row(self, question: Question) -> dict[str, Any]:
        """Without answers, whatever could give one away stays behind: even the title, and unused macros."""
        revision = question.current
        public = {
            "id": question.label,
            "kind": question.kind,
            **public_text(revision),
            "tags": revision.tags,
            "authors": question.author_names,
        }
        return public | revision.content | {"macros": revision.preamble} if self.with_answers else public


def accepted_questions(project: Project) -> QuestionQuerySet:
    return project.questions.filter(state=State.ACCEPTED)


def export(project: Project, *, with_answers: bool, by: User | None) -> Export:
    questions = accepted_questions(project)
    events.record(
        "project.exported",
        project,
        by=by,
        with_answers=with_answers,
        questions=list(questions.values_list("number", flat=True)),
    )
    return Export(questions, with_answers)
