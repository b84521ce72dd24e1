"""A small workshop with a row in every table, made through the product's own functions."""

import json
from unittest.mock import patch

from allauth.account.models import EmailAddress, EmailConfirmation
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from allauth.socialaccount.models import SocialAccount
from django.contrib.auth.models import Group, Permission
from django.test import Client

from evaluations import audit, chats, importing, screening, verdicts
from evaluations.attempt_files import read_attempts
from evaluations.grading import grade_now
from evaluations.models import Attempt
from evaluations.proofs import marking, trials
from problembook.accounts.tokens import issue_token
from problembook.money import DOLLAR
from problembook.projects import invitations
from releases import freezing, publishing
from releases.exports import FORMATS
from reviews import decisions, discussion, peers
from tests.data_sets import PASSWORD
from tests.standin import Answer, StandIn
from tests.workshop import Workshop, boxed, vote


def respond(seen):
    if "BEGIN STATEMENT" in seen.prompt:
        finding = {"kind": "typo", "message": "The field is not named."}
        return Answer(json.dumps({"findings": [finding] if "cubic" in seen.prompt else []}))
    if "VERDICT" in seen.prompt:
        return vote(seen, "CORRECT")
    return boxed("28" if "cubic" in seen.prompt else r"\text{a surface with one handle}")


def furnish():
    with StandIn(respond) as standin:
        workshop = Workshop(standin)
        solver, rival = workshop.model(), workshop.model("rival", "anthropic")
        duties = {f"{duty}_models": [solver] for duty in ("screening", "judge", "verifier", "review", "chat")}
        workshop.lineup(**duties, wrong_needed=1)
        lines = write_questions(workshop)
        workshop.run(solver, name="First")
        workshop.run(rival, name="Unsolved, in a batch", only_unsolved=True, batch=True)
        review(workshop, lines)
        chat = chats.start(by=workshop.author, text="Why 27, and not 28?", models=[solver], question=lines)
        chats.publish(chat, by=workshop.author, shared=True, attached_to=lines)
        chats.comment(chat, by=workshop.colleague, text="It counts bitangents.")
        workshop.work()
        grade_a_proof(workshop, solver)
        publish(workshop, rival)
        run_elsewhere(workshop, lines)
        sign_in(workshop)


def write_questions(workshop):
    lines = workshop.draft(solution="By Cayley–Salmon: $6 + 15 + 6$. ∎", script="print(6 + 15 + 6)")
    workshop.screen(lines)
    screening.submit(lines, by=workshop.author)
    torus = workshop.draft(r"Which surface is $\mathbb{C}/\Lambda$?", "the torus", answer_type="judge")
    screening.waive(torus, reason="It is for the judges.", by=workshop.organiser)
    screening.submit(torus, by=workshop.author)
    workshop.draft("An unfinished thought about Plücker's formulas", "", by=workshop.colleague)
    workshop.work()
    return lines


def review(workshop, question):
    peers.set_preferences(workshop.reviewer, subjects=[], conflicts=[workshop.colleague.user])
    peers.assign(question, reviewer=workshop.reviewer, by=workshop.organiser)
    peers.try_blind(question, answer="27", by=workshop.reviewer)
    peers.write(question, advice="accept", text="Classical, and correct.", by=workshop.reviewer)
    discussion.comment(question, text="Say that the surface is smooth.", by=workshop.colleague)
    decisions.decide(question, decision="accept", note="Thank you.", by=workshop.organiser)
    audit.draw(workshop.project, 1)


def grade_a_proof(workshop, model):
    proof = workshop.submitted(
        "Show that no square is 3 modulo 4.",
        "",
        kind="proof",
        solution="Square 0 to 3.",
        marking_guide="7 or 0.",
    )
    workshop.submitted("Show that 0 = 0.", "reflexivity.", kind="coq", formal_statement="Theorem t : 0 = 0.")
    workshop.run(model, name="With a proof", only_unsolved=True)
    marking.mark(
        proof.attempts.get(), by=workshop.reviewer, points=1, comment="No argument.", fatal_steps=[1]
    )
    trials.start(workshop.project, model=model, verifications=1, budget=10 * DOLLAR, by=None)
    workshop.work()


def publish(workshop, model):
    torus = workshop.project.questions.get(revision__answer_type="judge")
    decisions.decide(torus, decision="accept", note="", by=workshop.organiser)
    choices = {"version": "1.0", "title": "Surfaces", "hold_back": [torus.label]}
    release = freezing.freeze(workshop.project, choices, by=None)
    with patch.object(publishing, "FORMATS", {"jsonl": FORMATS["jsonl"]}):  # Keeps the data set small.
        publishing.publish(release, by=None)
    workshop.run(model, name="Rerun", release="1.0")


def run_elsewhere(workshop, question):
    """Comes last, so that the verdicts are still waiting to be examined."""
    row = {"question": str(question), "stage": "By hand", "model": "chat page", "run": 1}
    content = json.dumps(row | {"response": r"\boxed{3^3}"}).encode()
    importing.import_attempts(workshop.project, read_attempts("a.jsonl", content), by=None)
    grade_now(workshop.project)
    verdicts.decide(Attempt.objects.latest("pk"), outcome="correct", reason="Read.", by=workshop.organiser)


def sign_in(workshop):
    user = workshop.organiser.user
    user.is_administrator = True
    user.set_password(PASSWORD)
    user.save()
    Client().force_login(user)
    issue_token(user=user, name="scripts")
    invitations.invite(by=workshop.organiser, role="contributor", days=14)
    TOTP.activate(workshop.reviewer.user, generate_totp_secret())
    SocialAccount.objects.create(user=workshop.author.user, provider="institute", uid="author")
    # The product has these tables from its libraries, and no function of its own that fills them.
    EmailConfirmation.create(EmailAddress.objects.create(user=user, email=user.email, primary=True))
    Group.objects.create(name="unused").permissions.add(Permission.objects.first())
