"""Fills a site with a project of a multiple of Leipzig's size. Import it after `django.setup()`."""

import json
import random

from django.db import connection, transaction
from django.utils import timezone

from evaluations import catalogue, consent, lineups, stages
from evaluations.models import Attempt, Call, Chat, ChatReply, Prompt, Response, Turn, Verdict
from problembook.accounts.models import User
from problembook.bulk import batched, save_all
from problembook.projects.membership import add_member, create_project
from problembook.projects.models import Project, Role
from questions.files import read_questions
from questions.importing import import_questions
from questions.models import Question
from questions.revisions import fingerprint
from reviews.models import Comment, Finding

STAGES = {"Single shot": (5, 1), "Many runs": (3, 20), "Heavy thinking": (2, 3)}  # Models and runs.
SUBJECTS = ["Algebraic geometry", "Combinatorics", "Representation theory", "Topology", "Number theory"]
PARAGRAPH = r"Let $X \subset \mathbb{P}^n$ be smooth of degree $d$, so that $\chi = \sum_i (-1)^i h^i(X)$. "


def question_rows(size):
    chance = random.Random(size)
    for n in range(size):
        words = " ".join(f"w{chance.randrange(5000)}" for _ in range(60))
        yield {
            "id": f"q{n}",
            "statement": f"{PARAGRAPH * 3} Count the curves of degree ${n}$, {words}.",
            "answer": str(1000 + n),
            "solution": f"{PARAGRAPH * 3}\n\n" * 8,
            "tags": chance.sample(SUBJECTS, 2),
        }


@transaction.atomic
def build(scale):
    """Project `p`: per unit of scale, 100 questions, 7,100 attempts of 10 kB, and 500 chats."""
    organiser = User.objects.create(email="organiser@example.org", name="Organiser", is_administrator=True)
    project = create_project(Project(name="Benchmark", slug="p"), by=organiser)
    people = [User.objects.create(email=f"member{n}@example.org", name=f"Member {n}") for n in range(49)]
    models = [_model(n) for n in range(5)]
    lineups.set_lineup(project, {"budget": 10**12, "chat_models": models[:3]}, by=organiser)
    for person in people:
        add_member(project=project, user=person, role=Role.CONTRIBUTOR)
    consent.announce(project, [consent.ELSEWHERE], by=organiser)
    for destination in project.destinations.all():
        destination.agreed.add(*people)
    lines = "\n".join(map(json.dumps, question_rows(100 * scale)))
    import_questions(
        project, read_questions("q.jsonl", lines.encode()), by=None, accept=True, skip_bad_rows=False
    )
    Question.authors.through.objects.bulk_create(
        Question.authors.through(question=question, user=people[question.number % len(people)])
        for question in project.questions.all()
    )
    for name, (count, runs) in STAGES.items():
        settings = {"name": name, "models": models[:count], "runs": runs, "budget": 10**12}
        stages.start(stages.plan(project, settings, by=None), by=None)
    _answer_everything()
    _chat(project, [organiser, *people], models[0], 500 * scale)
    _review(project, people)
    return project


def settle():
    if connection.vendor == "postgresql":  # Autovacuum would have done this by now.
        connection.cursor().execute("VACUUM ANALYZE")


def _model(number):
    settings = {"name": f"Model {number}", "model_id": f"m{number}", "base_url": "http://127.0.0.1:1"}
    prices = {"input_price": 10**6, "output_price": (5 - number) ** 2 * 10**6}
    described = (
        {"weights": "open", "parameters": 1000 // 3**number} if number % 2 else {"weights": "proprietary"}
    )
    return catalogue.add_model("vllm", settings | prices | described, by=None)


def _answer_everything():
    """The replies are written in directly. The runner has a benchmark of its own."""
    chance, now = random.Random(1), timezone.now()
    words = [f"{chance.randbytes(3).hex()} " for _ in range(5000)]
    prose = [f"{PARAGRAPH}{''.join(chance.choices(words, k=40))}\n\n" for _ in range(20_000)]
    for some in batched(list(Call.objects.values_list("pk", flat=True)), 2000):
        calls = list(Call.objects.filter(pk__in=some).select_related("attempt__revision", "model"))
        attempts = [_answered(call, chance, prose) for call in calls]
        Response.objects.bulk_create(attempt.response for attempt in attempts)
        Verdict.objects.bulk_create(attempt.verdict for attempt in attempts)
        for call, attempt in zip(calls, attempts, strict=True):
            attempt.response_id, attempt.verdict_id = attempt.response.pk, attempt.verdict.pk
            call.state, call.stop, call.sent_at, call.finished_at = "done", "finished", now, now
            call.response_id, call.cost, call.output_tokens = (
                attempt.response.pk,
                attempt.cost,
                attempt.output_tokens,
            )
        paid = ["response", "cost", "output_tokens"]
        save_all(Attempt, attempts, [*paid, "status", "answer", "answer_key", "outcome", "grader", "verdict"])
        save_all(Call, calls, [*paid, "state", "stop", "sent_at", "finished_at"])


def _answered(call, chance, prose):
    attempt, ease = call.attempt, random.Random(call.question_id).random() ** 2
    right = chance.random() < ease * 1.3 / (1 + 0.5 * (call.model_id - 1))
    attempt.answer = attempt.revision.answer if right else str(int(chance.expovariate(0.2)))
    attempt.answer_key = fingerprint(attempt.answer)
    attempt.status, attempt.outcome, attempt.grader = "answered", "correct" if right else "incorrect", "rule"
    attempt.output_tokens = chance.randrange(2000, 30_000 // call.model_id)
    attempt.cost = attempt.output_tokens * call.model.output_price // 10**6
    attempt.response = Response(
        text="".join(chance.choices(prose, k=27)) + rf"So $\boxed{{{attempt.answer}}}$."
    )
    attempt.verdict = Verdict(
        attempt_id=attempt.pk,
        outcome=attempt.outcome,
        grader="rule",
        grader_version="1",
        reference_hash=attempt.revision.reference_hash,
    )
    return attempt


def _chat(project, people, model, count):
    prompt = Prompt.of(PARAGRAPH)
    prompt.save()
    chats = Chat.objects.bulk_create(
        Chat(project=project, owner=people[n % len(people)], title=f"Chat {n}", shared=n % 3 == 0)
        for n in range(count)
    )
    turns = Turn.objects.bulk_create(Turn(chat=chat, text=PARAGRAPH) for chat in chats for _ in range(2))
    sent = {"state": "done", "sent_at": timezone.now(), "cost": 9000, "prompt": prompt, "prompt_bytes": 99}
    usual = {"purpose": "chat", "project": project, "model": model, "configuration": model.configuration()}
    calls = Call.objects.bulk_create(Call(payer=turn.chat.owner, **usual, **sent) for turn in turns)
    ChatReply.objects.bulk_create(
        ChatReply(turn=turn, model=model, first_call=call, text=PARAGRAPH * 20, ended=True, cost=9000)
        for turn, call in zip(turns, calls, strict=True)
    )


def _review(project, people):
    """A third of the questions have a finding and a comment, and a tenth await a decision."""
    questions = list(project.questions.all())
    Finding.objects.bulk_create(
        Finding(question=each, revision_id=each.revision_id, kind="typo", severity="minor", message=PARAGRAPH)
        for each in questions[::3]
    )
    Comment.objects.bulk_create(
        Comment(question=each, author=people[0], text=PARAGRAPH) for each in questions[::3]
    )
    Question.objects.filter(pk__in=[each.pk for each in questions[9::10]]).update(state="submitted")
    questions[0].authors.add(project.members.first().user)
