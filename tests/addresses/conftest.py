"""A project with one of everything, in which every secret carries a mark that says who may know it."""

import json
import re

import pytest

from evaluations import audit, chats, stages
from evaluations.models import AuditCheck, Trial
from evaluations.proofs import marking, trials
from problembook.money import DOLLAR
from problembook.projects import invitations
from questions.states import Move, move
from releases import freezing, publishing
from releases.exports import FORMATS
from reviews import ai_review, discussion, peers
from tests.addresses.walk import addresses
from tests.standin import Answer
from tests.workshop import boxed

KEY = "sk-stored-secret"
PRIVATE = ("PRIVATE-DRAFT", "PRIVATE-CHAT", "PRIVATE-EDIT")
REVEALING = ("314159", "271828", "AFTER-TRYING")
MEMBERS_ONLY = ("FOR-MEMBERS", "Workshop")
PEER = "Anonymous-peer"


def respond(seen):
    blind = "MEMBERS lines" in seen.prompt or "MEMBERS proof" in seen.prompt
    mark = "PRIVATE-DRAFT" if "PRIVATE-DRAFT" in seen.prompt else "AFTER-TRYING" if blind else "FOR-MEMBERS"
    if "BEGIN STATEMENT" in seen.prompt:
        return Answer(json.dumps({"findings": [{"kind": "typo", "message": mark}]}))
    return boxed("271828" if blind else rf"\text{{{mark}}}")


class Furnished:
    def __init__(self, workshop):
        self.workshop, workshop.standin.script = workshop, respond
        self.model = workshop.model()
        workshop.lineup(screening_models=[self.model], review_models=[self.model], wrong_needed=1)
        self.published = workshop.submitted("A published statement?", "FOR-MEMBERS", solution="FOR-MEMBERS")
        self.peer = workshop.join(PEER)
        self.grow()
        draft = workshop.draft(
            "PRIVATE-DRAFT?", "PRIVATE-DRAFT", solution="PRIVATE-DRAFT", tags=["PRIVATE-DRAFT"]
        )
        workshop.screen(draft)
        ai_review.check_draft(draft, by=workshop.author)
        private_chat = chats.start(by=workshop.author, text="PRIVATE-CHAT", models=[self.model])
        trials.start(workshop.project, model=self.model, verifications=1, budget=10 * DOLLAR, by=None)
        workshop.work()
        audit.draw(workshop.project, 1)
        self.publish()
        self.question.working_copy.solution = "PRIVATE-EDIT"
        self.question.working_copy.save()
        self.invitation = invitations.invite(by=workshop.organiser, role="organiser", days=1)
        self.things = [(self.question, workshop.project.chats.get(shared=True)), (draft, private_chat)]

    def grow(self):
        workshop, size = self.workshop, self.workshop.project.questions.count()
        workshop.join(f"member {size}")
        self.question = question = workshop.submitted(
            f"FOR-MEMBERS lines {size}?", "314159", solution="AFTER-TRYING, once"
        )
        workshop.amend(question, title="AFTER-TRYING", solution="AFTER-TRYING, twice")
        self.proof = workshop.submitted(
            f"FOR-MEMBERS proof {size}",
            "",
            kind="proof",
            solution="AFTER-TRYING",
            marking_guide="AFTER-TRYING",
        )
        discussion.comment(question, text="AFTER-TRYING", by=workshop.author)
        peers.assign(question, reviewer=self.peer, by=workshop.organiser)
        peers.try_blind(question, answer="", by=self.peer)
        peers.write(question, advice="accept", text="AFTER-TRYING", by=self.peer)
        workshop.submitted(f"{size} words, FOR-MEMBERS?", "FOR-MEMBERS, in words")
        chat = chats.start(by=workshop.author, text="AFTER-TRYING", models=[self.model], question=question)
        chats.publish(chat, by=workshop.author, shared=True, attached_to=question)
        self.stage = workshop.project.stages.first() or workshop.plan()
        stages.start(self.stage, by=None)
        workshop.work()
        marking.mark(self.proof.attempts.get(), by=workshop.author, points=1, comment="AFTER-TRYING")

    def publish(self):
        for question in (self.published, self.question):
            move(question, Move.ACCEPT, by=self.workshop.organiser)
        choices = {"version": "1.0", "title": "A release", "hold_back": [self.question.label]}
        publishing.publish(freezing.freeze(self.workshop.project, choices, by=None), by=None)

    def blind(self, member):
        for question in (self.question, self.proof):
            peers.assign(question, reviewer=member, by=self.workshop.organiser)

    def urls(self):
        """Each address with each of its URLs. The first is for something that members share."""
        found = {}
        for question, chat in self.things:
            attempt = question.attempts.first().pk
            proof = self.proof.attempts.get().pk if question == self.question else attempt
            keys = {
                **dict.fromkeys(("attempts", "grading"), attempt),
                **dict.fromkeys(("people", "members"), self.workshop.author.pk),
                **dict.fromkeys(("tokens", "connections", "inbox"), 1),
                "proofs": proof,
                "audit": AuditCheck.objects.first().pk,
                "findings": question.findings.first().pk,
                "peers": self.question.peer_reviews.first().pk,
                "chats": chat.pk,
                "stages": self.stage.pk,
                "verifiers": Trial.objects.get().pk,
                "models": self.model.pk,
                "training": self.workshop.project.destinations.first().pk,
                "invitations": self.invitation.pk,
                "accounts": self.workshop.author.user_id,
            }
            usual = {
                "project": "w",
                "slug": "w",
                "version": "1.0",
                "number": question.number,
                "attempt": attempt,
            }
            usual |= {
                "turn": chat.turns.get().pk,
                "token": "wrong",
                "role": "organiser",
                "uidb36": "1",
                "key": "wrong",
            }
            for address in addresses():
                kind, template = re.search(r"(\w+)/%\(pk\)s", address.template), address.template
                values = usual | {"pk": keys[kind[1]] if kind else None, "provider_id": "none"}
                values |= (
                    {"name": "funnel", "suffix": "svg"}
                    if "figure" in template
                    else {"name": "questions", "suffix": "csv"}
                )
                values |= {"name": "jsonl"} if "download" in template else {}
                values |= {"pk": proof} if template.endswith("/proof/") else {}
                numbers = [self.published.number] if address.name == "site:public-question" else []
                for number in [*numbers, question.number]:
                    found.setdefault(address, {})[template % (values | {"number": number})] = None
        return found


@pytest.fixture
def furnished(workshop, settings, tmp_path, monkeypatch):
    settings.DATA = tmp_path
    monkeypatch.setattr(publishing, "FORMATS", {"jsonl": FORMATS["jsonl"]})
    return Furnished(workshop)
