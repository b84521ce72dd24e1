"""What a site's people would miss, read through the product. A later release may only add to it."""

import json

from allauth.mfa.models import Authenticator
from allauth.mfa.utils import decrypt
from django.db import transaction

from evaluations import catalogue
from evaluations.models import Budget, Call, ChatReply, Marking, Model
from evaluations.results import results_of
from evaluations.scores.summary import summary
from problembook.accounts.models import User
from problembook.projects.models import Invitation, Member, Project
from questions.models import Question, Revision
from releases.exports import Export
from releases.models import Release
from releases.sources import Split
from reviews import evidence
from reviews.models import Comment, Finding, PeerReview

COUNTS = ("runs", "answered", "correct", "undecided", "failed", "solved")


def rows(model, *fields):
    return list(model.objects.order_by("pk").values_list(*fields))


def results(project):
    return [
        [stage["name"], stage["unsolved_after"], *(model[name] for name in ("name", *COUNTS))]
        for stage in summary(results_of(project))["stages"]
        for model in stage["models"]
    ]


def written(release):
    return Export(Split(release), "jsonl", with_answers=True).stored().sha256


@transaction.atomic
def read_facts():
    for project in Project.objects.all():
        evidence.examine_project(project)
    facts = {
        "accounts": rows(User, "email", "password", "joined_at"),
        "second factors": [
            decrypt(each.data["secret"]) for each in Authenticator.objects.filter(type="totp")
        ],
        "members": rows(Member, "user__name", "role"),
        "links": [invitation.token for invitation in Invitation.objects.all()],
        "keys": [catalogue.endpoint(model).api_key for model in Model.objects.exclude(encrypted_key="")],
        "questions": rows(Question, "number", "state", "working_copy__statement", "authors__name"),
        "revisions": rows(Revision, "question", "statement", "answer", "solution", "created_at"),
        "results": [results(project) for project in Project.objects.order_by("pk")],
        "chats": rows(ChatReply, "turn__chat__owner__name", "turn__text", "text", "cost"),
        "findings": rows(Finding, "question", "kind", "status", "message"),
        "discussion": rows(Comment, "author__name", "text") + rows(PeerReview, "advice", "text"),
        "markings": rows(Marking, "grader__name", "points", "fatal_steps", "comment"),
        "releases": [[release.version, written(release)] for release in Release.objects.order_by("pk")],
        "budgets": rows(Budget, "cap", "spent"),
        "spending": rows(Call, "purpose", "state", "cost"),
    }
    transaction.set_rollback(True)
    return json.loads(json.dumps(facts, default=str))
