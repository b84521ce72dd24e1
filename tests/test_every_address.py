"""Walks every URL, so that a new one is covered without being listed."""

import json
import re

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import get_resolver
from django.utils.regex_helper import normalize

from evaluations import audit, chats, stages
from evaluations.models import AuditCheck
from problembook.projects import invitations, membership
from problembook.projects.models import Event, Project
from reviews import ai_review, discussion, peers
from tests.standin import Answer
from tests.workshop import boxed, person

PRIVATE = ("PRIVATE-DRAFT", "PRIVATE-CHAT", "PRIVATE-EDIT", "sk-stored-secret")
MEMBERS_ONLY = ("FOR-MEMBERS", "Workshop")


def addresses(patterns=None, prefix=""):
    """Each URL as a template with %(name)s for its parameters."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        regex = prefix + pattern.pattern.regex.pattern.lstrip("^")
        if hasattr(pattern, "url_patterns"):
            yield from addresses(pattern.url_patterns, regex)
        elif verbs := re.search(r"\(\?P<verb>(.*?)\)", regex):
            yield from ("/" + normalize(regex.replace(verbs[0], verb))[0][0] for verb in verbs[1].split("|"))
        else:
            yield "/" + normalize(regex)[0][0]


def respond(seen):
    mark = (
        "PRIVATE-DRAFT"
        if "PRIVATE-DRAFT" in seen.prompt
        else "AFTER-TRYING"
        if "MEMBERS lines" in seen.prompt
        else "FOR-MEMBERS"
    )
    if "BEGIN STATEMENT" in seen.prompt:
        return Answer(json.dumps({"findings": [{"kind": "typo", "message": mark}]}))
    return boxed("271828" if "MEMBERS lines" in seen.prompt else rf"\text{{{mark}}}")


class Furnished:
    """A project with one of everything, where the private things come second."""

    def __init__(self, workshop):
        self.workshop, workshop.standin.script = workshop, respond
        self.model = workshop.model()
        workshop.lineup(screening_models=[self.model], review_models=[self.model], wrong_needed=1)
        self.question = self.grow()
        draft = workshop.draft(
            "PRIVATE-DRAFT?", "PRIVATE-DRAFT", solution="PRIVATE-DRAFT", tags=["PRIVATE-DRAFT"]
        )
        workshop.screen(draft)
        ai_review.check_draft(draft, by=workshop.author)
        private_chat = chats.start(by=workshop.author, text="PRIVATE-CHAT", models=[self.model])
        self.question.working_copy.solution = "PRIVATE-EDIT"
        self.question.working_copy.save()
        workshop.work()
        audit.draw(workshop.project, 1)
        self.invitation = invitations.invite(by=workshop.organiser, role="organiser", days=1)
        self.things = [(self.question, workshop.project.chats.get(shared=True)), (draft, private_chat)]

    def grow(self):
        workshop, size = self.workshop, self.workshop.project.questions.count()
        workshop.join(f"member {size}")
        question = workshop.submitted(
            f"FOR-MEMBERS lines {size}?", "314159", title="AFTER-TRYING", solution="FOR-MEMBERS, AFTER-TRYING"
        )
        discussion.comment(question, text="AFTER-TRYING", by=workshop.author)
        peers.assign(question, reviewer=workshop.project.members.last(), by=workshop.organiser)
        workshop.submitted(f"{size} words, FOR-MEMBERS?", "FOR-MEMBERS, in words")
        chat = chats.start(by=workshop.author, text="AFTER-TRYING", models=[self.model], question=question)
        chats.publish(chat, by=workshop.author, shared=True, attached_to=question)
        self.stage = workshop.project.stages.first() or workshop.plan()
        stages.start(self.stage, by=None)
        workshop.work()
        return question

    def urls(self):
        found = {}
        for question, chat in self.things:
            attempt = question.attempts.first().pk
            keys = {
                "attempts": attempt,
                "grading": attempt,
                "audit": AuditCheck.objects.get().pk,
                "findings": question.findings.first().pk,
                "chats": chat.pk,
                "stages": self.stage.pk,
                "models": self.model.pk,
                "invitations": self.invitation.pk,
                "people": self.workshop.author.pk,
                "members": self.workshop.author.pk,
                "accounts": self.workshop.author.user_id,
                **dict.fromkeys(
                    ("tokens", "connections", "inbox", "verifiers", "proofs", "peers", "training"), 1
                ),
            }
            values = {
                "project": "w",
                "slug": "w",
                "number": question.number,
                "attempt": attempt,
                "turn": chat.turns.get().pk,
            }
            values |= {
                "token": "wrong",
                "role": "organiser",
                "uidb36": "1",
                "key": "wrong",
                "provider_id": "none",
                "version": "1.0",
                "name": "questions",
                "suffix": "csv",
            }
            for address in addresses():
                kind = re.search(r"(\w+)/%\(pk\)s", address)
                found[address % (values | {"pk": keys[kind[1]] if kind else None})] = None
        return [url for url in found if "logout" not in url and "schema" not in url]


@pytest.fixture
def furnished(workshop):
    return Furnished(workshop)


def visit(client, method, url):
    """The response's status and text, and whether the request changed anything on record."""
    with transaction.atomic():
        events = Event.objects.count()
        response = client.generic(method, url)
        text = b"".join(response).decode()
        changed = Event.objects.count() != events
        transaction.set_rollback(True)
    return response.status_code, text, changed


@pytest.mark.parametrize("who", ["anonymous", "outsider", "administrator", "other organiser", "removed"])
def test_non_members_see_nothing_and_change_nothing(workshop, furnished, browse, who):
    user = (
        workshop.colleague.user if who == "removed" else person(who, is_administrator=who == "administrator")
    )
    if who == "removed":
        membership.remove_member(workshop.colleague, by=workshop.organiser.user)
    if who == "other organiser":
        membership.create_project(Project(name="Other", slug="other"), by=user)
    client = Client() if who == "anonymous" else browse(user)
    for url in furnished.urls():
        for target in {url, url.replace("/w/", "/other/")} if who == "other organiser" else {url}:
            for method in ("GET", "POST", "PATCH", "DELETE") if "/api/" in url else ("GET", "POST"):
                status, text, changed = visit(client, method, target)
                assert not changed or who in ("administrator", "other organiser"), (method, target)
                assert not any(secret in text for secret in (*PRIVATE, *MEMBERS_ONLY)), (method, target)
                assert status in (302, 401, 404, 405) or not re.match("/(p|api/v1/projects)/w/", target), (
                    method,
                    target,
                )


@pytest.mark.parametrize("who", ["colleague", "reviewer", "organiser"])
def test_members_see_nothing_private(workshop, furnished, browse, who):
    client, seen, changes = browse(getattr(workshop, who)), "", []
    for url in furnished.urls():
        for method in ("GET", "POST", "DELETE") if "/api/" in url else ("GET", "POST"):
            _, text, changed = visit(client, method, url)
            seen += text
            assert not any(secret in text for secret in PRIVATE), (method, url)
            assert who == "organiser" or furnished.invitation.token not in text, (method, url)
            changes += [(method, url)] * changed
    assert "FOR-MEMBERS" in seen
    assert all(method != "GET" for method, _ in changes)
    if who != "organiser":
        assert [url for _, url in changes] == [
            "/p/w/terms/agree/",
            "/p/w/questions/new/",
            "/api/v1/projects/w/questions/",
        ]


@pytest.mark.parametrize("who", ["author", "organiser"])
def test_no_pages_query_count_grows_with_the_data(workshop, furnished, browse, who):
    client, urls = browse(getattr(workshop, who)), furnished.urls()

    def query_counts():
        counts = {}
        for url in urls:
            with CaptureQueriesContext(connection) as queries:
                client.get(url)
            counts[url] = len(queries)
        return counts

    furnished.grow()
    few = query_counts()
    for _ in range(3):
        furnished.grow()
    assert query_counts() == few


def all_that_is_shown(client, furnished):
    return "".join(visit(client, "GET", url)[1] for url in furnished.urls())


@pytest.mark.parametrize("who", ["reviewer", "organiser", "colleague"])
def test_nothing_reveals_an_answer_until_its_reviewer_has_tried(workshop, furnished, browse, who):
    member, revealing = getattr(workshop, who), ("314159", "271828", "AFTER-TRYING")
    if who == "colleague":
        Project.objects.update(members_see_answers=False)
    else:
        peers.assign(furnished.question, reviewer=member, by=workshop.organiser)
    shown = all_that_is_shown(browse(member), furnished)
    assert [secret in shown for secret in ("FOR-MEMBERS lines", *revealing)] == [True, False, False, False]
    if who == "colleague":
        peers.assign(furnished.question, reviewer=member, by=workshop.organiser)
    peers.try_blind(furnished.question, answer="", by=member)
    shown = all_that_is_shown(browse(member), furnished)
    assert all(secret in shown for secret in revealing)


def test_anonymous_review_names_nobody_on_a_question(workshop, furnished, browse):
    question, peer = furnished.question, workshop.project.members.last()
    peers.try_blind(question, answer="", by=peer)
    peers.write(question, advice="accept", text="Sound.", by=peer)
    workshop.project.chats.update(shared=False)
    urls = [url for url in furnished.urls() if not re.search("people|members|inbox", url)]
    client = browse(workshop.reviewer)

    def names_shown():
        shown = "".join(visit(client, "GET", url)[1] for url in urls)
        return [bool(re.search(rf"\b{name}\b", shown)) for name in ("Author", peer.user.name)]

    assert names_shown() == [True, True]
    Project.objects.update(anonymous_review=True)
    assert names_shown() == [False, False]
