"""Stores the questions read from a file: all of them or none."""

from dataclasses import dataclass, field, replace

from django.core.exceptions import ValidationError
from django.db import transaction
from django.template.defaultfilters import pluralize

from problembook.accounts.models import User
from problembook.bulk import save_all
from problembook.errors import Refusal, explain
from problembook.projects import events
from problembook.projects.models import Event, Project
from problembook.tabular import BadRow, Parsed
from questions.drafts import free_label, free_numbers
from questions.files import QuestionRow
from questions.models import FORMAL, TEXT_FIELDS, Kind, Question, Revision, State, WorkingCopy
from questions.revisions import build_revision
from questions.similarity import sketch


@dataclass
class ImportReport:
    imported: int = 0
    known: int = 0
    bad_rows: list[BadRow] = field(default_factory=list)


@dataclass
class ImportPlan:
    new: list[Question] = field(default_factory=list)
    complete: list[Question] = field(default_factory=list)  # Those of them that can be accepted.
    known: int = 0
    bad_rows: list[BadRow] = field(default_factory=list)

    @property
    def imported(self) -> int:
        return len(self.new)

    @property
    def without_answer(self) -> int:
        return len(self.new) - len(self.complete)

    def summary(self, *, accepted: bool, saved: bool = True) -> str:
        drafts = self.without_answer if accepted else len(self.new)
        parts = [f"{'Imported' if saved else 'Would import'} {len(self.new)} question{pluralize(self.new)}"]
        if drafts:
            parts.append(
                f"{drafts} as draft{pluralize(drafts)}" + (", for want of an answer" if accepted else "")
            )
        if self.known:
            parts.append(f"{self.known} already there and left unchanged")
        return "; ".join(parts) + "."


def refuse_bad_rows(bad_rows: list[BadRow]) -> Refusal:
    listed = "".join(f"\n  {row.place}: {row.message}" for row in bad_rows)
    return Refusal(
        f"Nothing was imported. Mend these rows, or choose to skip them (--skip-bad-rows):{listed}"
    )


def with_prefix(parsed: Parsed[QuestionRow], prefix: str) -> Parsed[QuestionRow]:
    """For a file whose ids clash with the project's own."""
    return replace(parsed, rows=[replace(row, id=prefix + row.id) if row.id else row for row in parsed.rows])


def plan_import(project: Project, parsed: Parsed[QuestionRow]) -> ImportPlan:
    """Sorts the rows without saving anything. A row with no id is recognised by its text."""
    plan = ImportPlan(bad_rows=list(parsed.bad_rows))
    stored = project.questions.select_related("revision", "working_copy")
    by_label = {question.label: _essence(question) for question in stored}
    essences = set(by_label.values())
    for row in parsed.rows:
        try:
            question = _unsaved_question(project, row)
        except ValidationError as error:
            plan.bad_rows.append(BadRow(row.place, explain(error)))
            continue
        essence = _essence(question)
        if by_label.get(row.id) == essence or (not row.id and essence in essences):
            plan.known += 1
        elif row.id in by_label:
            message = (
                "A different question already has this id. Revise that one, or import with an id prefix."
            )
            plan.bad_rows.append(BadRow(row.place, message))
        else:
            essences.add(essence)
            plan.new.append(question)
            plan.complete += [question] * _is_complete(question.working_copy, row)
    return plan


@transaction.atomic
def import_questions(
    project: Project, parsed: Parsed[QuestionRow], *, by: User | None, accept: bool, skip_bad_rows: bool
) -> ImportPlan:
    """Questions arrive as drafts in the organisers' care or, with `accept`, past screening and review."""
    numbers = free_numbers(project)
    plan = plan_import(project, parsed)
    if plan.bad_rows and not skip_bad_rows:
        raise refuse_bad_rows(plan.bad_rows)
    taken = {*project.questions.values_list("label", flat=True), *(question.label for question in plan.new)}
    for question, number in zip(plan.new, numbers, strict=False):
        question.number, question.sketch = number, sketch(question.working_copy.gist)
        question.label = question.label or free_label(number, taken)
        taken.add(question.label)
    copies = [question.working_copy for question in plan.new]
    Question.objects.bulk_create(plan.new)
    WorkingCopy.objects.bulk_create(copies)
    if accept:
        _accept([question.working_copy for question in plan.complete])
    Event.objects.bulk_create(
        Event(project=project, kind="question.imported", subject=events.subject_key(question), actor=by)
        for question in plan.new
    )
    if plan.new:
        span = [plan.new[0].number, plan.new[-1].number]
        events.record("project.questions-imported", project, by=by, numbers=span)
    return plan


def _accept(copies: list[WorkingCopy]) -> None:
    revisions = [build_revision(copy.question, copy, number=1) for copy in copies]
    for revision in Revision.objects.bulk_create(revisions):
        revision.question.revision, revision.question.state = revision, State.ACCEPTED
    save_all(Question, [revision.question for revision in revisions], ["revision", "state"])


def _is_complete(copy: WorkingCopy, row: QuestionRow) -> bool:
    return copy.has_reference or row.needs_no_proof


def _unsaved_question(project: Project, row: QuestionRow) -> Question:
    question = Question(project=project, label=row.id, credited=list(row.authors))
    question.clean_fields(exclude=["project", "number", "revision", *([] if row.id else ["label"])])
    content = {name: getattr(row, name) for name in TEXT_FIELDS}
    question.working_copy = copy = WorkingCopy(
        **{name: list(value) if isinstance(value, tuple) else value for name, value in content.items()}
    )
    if row.formal_statement and not row.kind:
        raise ValidationError(f"It has a formal statement but no “kind”. Write one of: {', '.join(FORMAL)}.")
    copy.kind = row.kind or (Kind.PROOF if row.marking_guide else Kind.ANSWER)
    if copy.kind not in Kind.values:
        raise ValidationError(
            f"“{copy.kind[:40]}” is no kind of question. Write one of: {', '.join(Kind.values)}."
        )
    copy.clean_fields(exclude=["question"])
    copy.clean()
    if copy.gap and _is_complete(copy, row):
        raise ValidationError(copy.gap)
    return question


def _essence(question: Question) -> tuple[str, ...]:
    text = question.text
    return " ".join(text.statement.split()), text.answer, text.kind, text.formal_statement
