"""Has models read questions, and turns what they say into findings."""

import secrets
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Count, Min

from evaluations import calls
from evaluations.models import Attempt, Call, Prompt
from problembook.accounts.models import User
from problembook.errors import Refusal
from problembook.markup.preambles import definitions_used
from problembook.projects.models import Member, Project
from questions.answers import Outcome
from questions.models import Kind, Question
from questions.revisions import commit_draft, shown_header
from reviews import findings, wording
from reviews.models import Finding, Review

DISSENTING_ATTEMPTS = 2
DISSENT_CHARACTERS = 4000


@transaction.atomic
def request_reviews(
    project: Project, questions: Iterable[Question], *, again: bool = False, payer: User | None = None
) -> int:
    """Asks each review model that has not read a question's revision, or with `again` even if it has."""
    models, asked = list(project.lineup.review_models.all()), 0
    enough = [Review.State.WAITING] if again else [Review.State.WAITING, Review.State.DONE]
    for question in questions if models else ():
        question.lock()
        covered = set(question.current.reviews.filter(state__in=enough).values_list("model", flat=True))
        for model in (model for model in models if model.pk not in covered):
            prompt = Prompt.of(
                wording.review_prompt(
                    secrets.token_hex(6), _material(project, question), question.current.kind
                )
            )
            call = calls.new_call(
                Call.Purpose.REVIEW, model, prompt, project=project, question=question, payer=payer
            )
            question.reviews.create(revision=question.current, model=model, call=calls.enqueue([call])[0])
            asked += 1
    return asked


def _require_reviewer(project: Project) -> None:
    if not project.lineup.review_models.exists():
        raise Refusal("The project has no review model. An organiser chooses one with its other models.")


@transaction.atomic
def check_draft(question: Question, *, by: Member) -> None:
    """The review that submitting would bring, ahead of time and from the author's credit."""
    _require_reviewer(by.project)
    commit_draft(question, by=by)
    request_reviews(by.project, [question], payer=by.user)


def review_on_demand(project: Project, question: Question | None = None) -> int:
    """One question afresh, or every question in play that still lacks a review."""
    _require_reviewer(project)
    if question and not question.is_in_play:
        raise Refusal("Only a submitted or accepted question is reviewed.")
    return request_reviews(
        project, [question] if question else project.questions.in_play(), again=bool(question)
    )


def _material(project: Project, question: Question) -> dict[str, str]:
    revision = question.current
    written = "\n".join(getattr(revision, name) for name in findings.QUOTABLE_FIELDS)
    return {
        "GUIDELINES": project.guidelines,
        "MACROS": definitions_used(written, revision.preamble),
        "STATEMENT": revision.statement,
        "HEADER": shown_header(revision) if revision.is_formal else "",
        "FORMAL_STATEMENT": revision.formal_statement if revision.is_formal else "",
        "SUBQUESTIONS": "\n".join(
            f"{q} Answer: {a}" for q, a in zip(revision.subquestions, revision.subanswers, strict=False)
        ),
        "MARKING_GUIDE": revision.marking_guide,
        "ANSWER": revision.answer,
        "SOLUTION": revision.solution,
        "REFERENCES": revision.references,
        **{f"DISSENTING_ATTEMPT_{number}": text for number, text in enumerate(_dissent(question), 1)},
        "ALREADY_RAISED": "\n".join(
            f"- {f.message}"
            for f in question.findings.filter(review__isnull=False).exclude(status=Finding.Status.RESOLVED)
        ),
    }


def _dissent(question: Question) -> list[str]:
    """The ends of responses that give the wrong answers on which most models agree."""
    if question.current.kind != Kind.ANSWER:
        return []
    wrong = question.attempts.fresh().filter(outcome=Outcome.INCORRECT).values("answer_key")
    strongest = wrong.annotate(models=Count("model", distinct=True), runs=Count("id"), first=Min("id"))
    chosen = [group["first"] for group in strongest.order_by("-models", "-runs")[:DISSENTING_ATTEMPTS]]
    texts = Attempt.objects.filter(pk__in=chosen).values_list("response__text", flat=True)
    return [text[-DISSENT_CHARACTERS:] for text in texts if text]


def read_replies() -> int:
    return calls.read_ended(Call.Purpose.REVIEW, _read)


def _read(call: Call) -> None:
    review = Review.objects.get(call=call.first_id)
    try:
        if call.finished_text is None:
            raise wording.UnreadableReview(call.trouble)
        remarks = wording.read_review(call.finished_text)
    except wording.UnreadableReview as error:
        review.state, review.error = Review.State.FAILED, str(error)
    else:
        review.state, review.error = Review.State.DONE, ""
        for remark in remarks:
            findings.add_remark(review.revision, remark, review=review)
    review.save()
