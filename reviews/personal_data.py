"""Every row that points to a person: what of it they download, and whether it goes with their account."""

from dataclasses import dataclass
from typing import Any

from django.apps import apps
from django.db.models import Prefetch, Q, QuerySet

from evaluations.models import ChatReply
from problembook.accounts.models import User
from problembook.money import plain_dollars
from problembook.projects import events
from questions.models import TEXT_FIELDS, Question, State


@dataclass(frozen=True)
class Link:
    erased: bool
    heading: str
    fields: tuple[str, ...]


def goes(heading: str = "", *fields: str) -> Link:
    """The rows are deleted with the account. Given a heading, these fields of them are in the download."""
    return Link(True, heading, fields)


def stays(heading: str = "", *fields: str) -> Link:
    """The rows stay, and point to an account with no name."""
    return Link(False, heading, fields)


PROJECT = "project__slug"
QUESTION = ("question__project__slug", "question__label")
_AMOUNTS = ("cost", "cap", "spent")

# A test fails for any foreign key to User that is missing here.
LINKS = {
    "account.EmailAddress.user": goes(),
    "accounts.Token.user": goes("tokens", "name", "created_at"),
    "mfa.Authenticator.user": goes("two_factor", "type", "created_at", "last_used_at"),
    "socialaccount.SocialAccount.user": goes("connections", "provider", "uid", "date_joined", "extra_data"),
    "projects.Member.user": goes(
        "memberships", PROJECT, "role", "terms", "trusts_no_training", "subjects", "joined_at"
    ),
    "projects.Invitation.created_by": stays("invitations", PROJECT, "role", "created_at", "expires_at"),
    "projects.Event.actor": stays("actions", PROJECT, "kind", "at"),
    "questions.Question_authors.user": stays(),  # See `_questions`, and reviews.erasure for drafts.
    "questions.Reader.user": goes(),
    "questions.Revision.created_by": stays(
        "revisions", *QUESTION, "number", "note", "created_at", *TEXT_FIELDS
    ),
    "evaluations.ScreeningWaiver.granted_by": stays("waivers", *QUESTION, "reason"),
    "evaluations.Call.payer": stays("calls", PROJECT, "purpose", "model__name", "sent_at", "cost"),
    "evaluations.Chat.owner": stays(),  # See `_chats`, and reviews.erasure for the private ones.
    "evaluations.ChatComment.author": stays("chat_comments", "chat", "text", "created_at"),
    "evaluations.Budget.person": stays("credit", PROJECT, "cap", "spent"),
    # Without their consent, the questions that they leave behind could not be run.
    "evaluations.Destination_agreed.user": stays(
        "consents", "destination__project__slug", "destination__address"
    ),
    "evaluations.Verdict.decided_by": stays("verdicts", "attempt", "outcome", "reason", "created_at"),
    "evaluations.AnswerGroup.decided_by": stays("decided_answers", *QUESTION, "outcome", "reason"),
    "evaluations.AuditCheck.checked_by": stays("checked_verdicts", "verdict__attempt", "outcome"),
    "evaluations.Marking.grader": stays(
        "graded_proofs", "attempt", "points", "fatal_steps", "recoverable_steps", "comment"
    ),
    "reviews.Finding.raised_by": stays("findings", *QUESTION, "kind", "message", "created_at"),
    "reviews.Finding.settled_by": stays("settled_findings", *QUESTION, "status"),
    "reviews.PeerReview.reviewer": stays("reviews", *QUESTION, "answer", "advice", "text"),
    "reviews.Conflict.reviewer": goes("conflicts", PROJECT, "author__name"),
    "reviews.Conflict.author": goes(),  # Someone else's word, so not in the download.
    "reviews.Comment.author": stays("comments", *QUESTION, "text", "created_at"),
    "reviews.Notice.user": goes("notices", PROJECT, "question__label", "text"),
}


def rows_of(user: User, link: str) -> QuerySet[Any]:
    app, model, field = link.split(".")
    return QuerySet(apps.get_model(app, model)).filter(**{field: user})


def written_alone(user: User) -> QuerySet[Question]:
    """Their questions that no other open account has a part in."""
    others = User.objects.filter(is_active=True).exclude(pk=user.pk)
    return Question.objects.filter(authors=user).exclude(authors__in=others)


def everything_of(user: User) -> dict[str, Any]:
    profile = [field.name for field in User._meta.fields if field.name != "password"]
    return {
        "currency": "USD",
        "account": {name: getattr(user, name) for name in profile},
        "account_history": list(events.history(user).values("kind", "at")),
        "questions": _questions(user),
        "chats": _chats(user),
        **{
            link.heading: [
                {_plain(name): _shown(name, value) for name, value in row.items()}
                for row in rows_of(user, path).order_by("pk").values(*link.fields)
            ]
            for path, link in LINKS.items()
            if link.heading
        },
    }


def _plain(lookup: str) -> str:
    """question__project__slug is the project."""
    return lookup.split("__")[-2 if lookup.endswith(("__slug", "__label", "__name")) else -1]


def _shown(name: str, value: Any) -> Any:
    return plain_dollars(value) if name in _AMOUNTS and value is not None else value


def _questions(user: User) -> list[dict[str, Any]]:
    """In a project that they have left, others may have written since. `revisions` has their own part."""
    readable = Q(project__in=user.memberships.values("project"))
    readable |= Q(state=State.DRAFT, pk__in=written_alone(user))
    texts = set(user.questions.filter(readable).values_list("pk", flat=True))
    return [
        {"project": question.project.slug, "id": question.label, "state": question.state}
        | (question.working_copy.content if question.pk in texts else {})
        for question in user.questions.select_related("project", "working_copy")
    ]


def _chats(user: User) -> list[dict[str, Any]]:
    replies = Prefetch("turns__replies", ChatReply.objects.select_related("model"))
    return [
        {
            "project": chat.project.slug,
            "id": chat.pk,
            "shared": chat.shared,
            "created_at": chat.created_at,
            "turns": [
                {
                    "text": turn.text,
                    "replies": [
                        {"model": reply.model.name, "text": reply.text, "reasoning": reply.reasoning}
                        for reply in turn.replies.all()
                    ],
                }
                for turn in chat.turns.all()
            ],
        }
        for chat in user.chats.select_related("project").prefetch_related(replies)
    ]
