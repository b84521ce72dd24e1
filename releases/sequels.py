"""A new project that starts from an earlier one's settings and unsolved questions."""

from django.db import transaction
from django.db.models import Exists, Q

from evaluations import lineups
from evaluations.models import Attempt
from evaluations.results import is_solved
from evaluations.tallies import counted_as
from problembook.accounts.models import User
from problembook.bulk import save_all
from problembook.projects import events
from problembook.projects.membership import create_project
from problembook.projects.models import Member, Project, Role
from questions.models import Question, QuestionQuerySet, Revision, State, WorkingCopy
from questions.revisions import build_revision
from releases import holding

_SETTINGS = (
    *("guidelines", "macros", "terms", "goal", "is_practice"),
    *("members_see_answers", "blind_review", "anonymous_review"),
)
_KEPT_BY_A_QUESTION = ("label", "credited", "sketch", "adopted_answer", "published_at")


def unsolved(project: Project) -> QuestionQuerySet:
    return project.questions.filter(~is_solved(), state=State.ACCEPTED)


def untried(project: Project) -> QuestionQuerySet:
    """Those of the unsolved that no stage has attempted as they stand. They may not be hard."""
    ended = Attempt.objects.fresh_on_outer_question().filter(counted_as("ended"), slot__isnull=False)
    return unsolved(project).filter(~Exists(ended))


@transaction.atomic
def start_sequel(earlier: Project, *, name: str, slug: str, by: User | None) -> Project:
    """The questions arrive as submitted, with their authors. Attempts and findings stay behind."""
    settings = {field: getattr(earlier, field) for field in _SETTINGS}
    project = create_project(Project(name=name, slug=slug, **settings), by=by)
    questions = list(unsolved(earlier).select_related("revision").prefetch_related("authors"))
    _bring_people(earlier, project, {author for question in questions for author in question.authors.all()})
    if (budget := earlier.lineup.budget) is not None:
        lineups.set_lineup(project, lineups.choices_of(earlier.lineup) | {"budget": budget}, by=by)
    _copy_questions(project, questions)
    holding.hold(project.questions.filter(label__in=holding.held(earlier).values("label")))
    events.record("project.continued", project, by=by, earlier=earlier.slug, size=len(questions))
    project.refresh_from_db()
    return project


def _bring_people(earlier: Project, project: Project, authors: set[User]) -> None:
    """Each keeps the terms and the providers that they had agreed to, and is asked about any others."""
    for member in earlier.members.filter(Q(user__in=authors) | Q(role=Role.ORGANISER)).exclude(
        user__memberships__project=project
    ):
        joined = Member.objects.create(
            project=project, user=member.user, role=member.role, terms=member.terms, subjects=member.subjects
        )
        events.record("member.joined", joined, by=None, role=member.role)
    people = authors | set(User.objects.filter(memberships__project=project))
    for destination in earlier.destinations.prefetch_related("agreed"):
        copy = project.destinations.create(address=destination.address, no_training=destination.no_training)
        copy.agreed.set(people & set(destination.agreed.all()))


def _copy_questions(project: Project, originals: list[Question]) -> None:
    copies = Question.objects.bulk_create(
        Question(
            project=project, number=number, **{name: getattr(original, name) for name in _KEPT_BY_A_QUESTION}
        )
        for number, original in enumerate(originals, 1)
    )
    pairs = list(zip(copies, originals, strict=True))
    WorkingCopy.objects.bulk_create(WorkingCopy(question=copy, **old.current.content) for copy, old in pairs)
    Question.authors.through.objects.bulk_create(
        Question.authors.through(question=copy, user=author)
        for copy, old in pairs
        for author in old.authors.all()
    )
    for revision in Revision.objects.bulk_create(
        build_revision(copy, old.current, number=1) for copy, old in pairs
    ):
        revision.question.revision, revision.question.state = revision, State.SUBMITTED
    save_all(Question, copies, ["revision", "state"])
