"""How people are named to one another while a question is under review."""

from problembook.accounts.models import User
from problembook.projects.models import Member
from questions.models import Question, State


def hides_names(viewer: Member) -> bool:
    return viewer.project.anonymous_review and not viewer.organises


def name_of(person: User, question: Question, viewer: Member) -> str:
    """With anonymous review, authors are named once the question is accepted, and others never."""
    if person.pk == viewer.user_id or not hides_names(viewer):
        return person.name
    authors = {author.pk for author in question.authors.all()}
    if person.pk not in authors:
        return "a member"
    return person.name if question.state == State.ACCEPTED or viewer.user_id in authors else "an author"


def byline(question: Question, viewer: Member) -> list[str]:
    hidden = hides_names(viewer) and question.state != State.ACCEPTED
    is_author = any(author.pk == viewer.user_id for author in question.authors.all())
    return [] if hidden and not is_author else question.author_names
