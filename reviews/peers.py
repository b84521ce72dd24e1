"""Peer review: who reviews what, the blind try, and the written review."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.db.models import Count, QuerySet

from problembook.accounts.models import User
from problembook.errors import Refusal
from problembook.markup.preambles import expand_macros
from problembook.projects import events
from problembook.projects.models import Member, Project, Role
from questions.answers import Outcome, answer_markup, grade_answer
from questions.models import Kind, Question, State
from questions.revisions import fingerprint
from reviews import findings, notices
from reviews.models import Conflict, PeerReview


def _barred(question: Question) -> set[int]:
    """Its authors, and whoever has a conflict with one of them, declared from either side."""
    authors = set(question.authors.values_list("pk", flat=True))
    pairs = question.project.conflicts.values_list("reviewer", "author")
    return authors | {person for pair in pairs if authors & set(pair) for person in pair}


@transaction.atomic
def assign(question: Question, *, reviewer: Member, by: Member) -> PeerReview:
    question.lock()
    if not question.is_in_play:
        raise Refusal("Only a submitted or accepted question is reviewed.")
    if reviewer.user_id in _barred(question):
        raise Refusal(f"{reviewer} is an author of {question}, or has a conflict with one.")
    if question.peer_reviews.filter(reviewer=reviewer.user_id).exists():
        raise Refusal(f"{reviewer} is reviewing {question} already.")
    blind = by.project.blind_review
    question.readers.update_or_create(user=reviewer.user, defaults={"blind": blind})
    events.record("question.reviewer-assigned", question, by=by.user)
    notices.tell([reviewer.user], by.project, "You are asked to review it.", question)
    return question.peer_reviews.create(reviewer=reviewer.user, tried=not blind)


@transaction.atomic
def assign_automatically(*, by: Member, each: int) -> int:
    """Gives each undecided question `each` reviewers: the least loaded, and of those the nearest in subject.

    A shared subject is worth one review of load. People know the subjects that they name or have written in.
    """
    project, assigned = by.project, 0
    project.lock()
    members = list(project.members.exclude(role=Role.ORGANISER).select_related("user"))  # They must decide.
    load = Counter(PeerReview.objects.filter(question__project=project).values_list("reviewer", flat=True))
    knows = _subjects(project, members)
    undecided = project.questions.filter(state__in=(State.SUBMITTED, State.CHANGES_REQUESTED))
    for question in undecided.annotate(has=Count("peer_reviews")).filter(has__lt=each).order_by("number"):
        tags = {tag.casefold() for tag in question.current.tags}
        out = _barred(question) | set(question.peer_reviews.values_list("reviewer", flat=True))
        fit = {member: bool(tags & knows[member.user_id]) for member in members if member.user_id not in out}
        ranked = sorted(
            fit, key=lambda member: (load[member.user_id] - fit[member], not fit[member], not member.reviews)
        )
        for member in ranked[: each - question.has]:
            assign(question, reviewer=member, by=by)
            load[member.user_id] += 1
            assigned += 1
    return assigned


def _subjects(project: Project, members: Iterable[Member]) -> dict[int, set[str]]:
    knows: dict[int, set[str]] = defaultdict(set)
    written = project.questions.in_play().values_list("authors", "revision__tags")
    for person, tags in [*written, *((member.user_id, member.subjects) for member in members)]:
        knows[person] |= {tag.casefold() for tag in tags}
    return knows


@transaction.atomic
def unassign(review: PeerReview, *, by: User) -> None:
    if not PeerReview.objects.filter(pk=review.pk, advice="").delete()[0]:
        raise Refusal("This review has been written, so it stays.")
    review.question.readers.filter(user=review.reviewer_id).delete()
    events.record("question.reviewer-released", review.question, by=None if by == review.reviewer else by)


@transaction.atomic
def set_preferences(member: Member, *, subjects: list[str], conflicts: Iterable[User]) -> None:
    member.subjects = subjects
    member.save(update_fields=["subjects"])
    member.project.conflicts.filter(reviewer=member.user_id).delete()
    Conflict.objects.bulk_create(
        Conflict(project=member.project, reviewer=member.user, author=each) for each in conflicts
    )
    release_barred(PeerReview.objects.filter(question__project=member.project_id))


def release_barred(reviews: QuerySet[PeerReview]) -> None:
    for review in reviews.filter(advice=""):
        if review.reviewer_id in _barred(review.question):
            unassign(review, by=review.reviewer)


def _own_review(question: Question, member: Member) -> PeerReview:
    review = question.peer_reviews.select_for_update().filter(reviewer=member.user_id).first()
    if review is None:
        raise Refusal(f"You are not a reviewer of {question}.")
    return review


@transaction.atomic
def try_blind(question: Question, *, answer: str, by: Member) -> PeerReview:
    """An empty answer gives up. Either way the reference is revealed, so there is no second try."""
    review, revision = _own_review(question, by), question.current
    if review.tried:
        raise Refusal("You have seen the reference already.")
    if answer and revision.kind == Kind.ANSWER:
        tried = expand_macros(answer, revision.preamble)
        review.outcome = grade_answer(
            revision.reference, tried, revision.options, question=revision.statement
        ).outcome
    review.tried, review.answer = True, answer
    review.save()
    question.readers.filter(user=by.user_id).update(blind=False)
    if review.outcome == Outcome.INCORRECT:
        message = f"A peer who tried the question blind answered {answer_markup(answer)}."
        details = {"kind": "peer-answers-differently", "severity": "minor", "message": message}
        findings.add(question, fingerprint("peer", review.pk), revision=revision, **details)
    return review


@transaction.atomic
def write(question: Question, *, advice: str, text: str, by: Member) -> PeerReview:
    review = _own_review(question, by)
    if not review.tried:
        raise Refusal("Try the question first, or give up.")
    review.advice, review.text = advice, text
    review.save()
    events.record("question.peer-reviewed", question, by=by.user)
    notices.tell_authors(question, "A peer has reviewed it.", unread=True)
    return review


def readable_reviews(question: Question, member: Member) -> QuerySet[PeerReview]:
    """A reviewer reads the others' only after writing their own. Organisers see the unwritten too."""
    reviews = question.peer_reviews.select_related("reviewer")
    if reviews.filter(reviewer=member.user_id, advice="").exists():
        return reviews.none()
    return reviews if member.organises else reviews.exclude(advice="")
