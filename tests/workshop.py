"""A project with one cast of people, models on the stand-in, and the runner's steps taken one at a time."""

import json
import re
from types import SimpleNamespace

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from evaluations import catalogue, lineups, screening, stages
from evaluations.models import Call, Model, RemoteJob, Worker
from evaluations.results import results_of
from evaluations.runner import checks, dispatch
from evaluations.runner.sending import Sender
from evaluations.runner.worker import do_chores
from evaluations.scores.summary import summary
from problembook.accounts.models import User
from problembook.money import DOLLAR
from problembook.projects.membership import add_member, create_project
from problembook.projects.models import Project, Role
from questions import drafts
from questions.revisions import commit
from questions.states import Move, move
from tests.standin import Answer


def boxed(answer, **details):
    return Answer(rf"Some working. Hence $\boxed{{{answer}}}$.", **details)


def vote(seen, verdict):
    seal = re.search(r"the mark (\w+)", seen.prompt)[1]
    return Answer(f"I compared them.\nVERDICT {seal}: {verdict}")


def person(name, **details):
    return User.objects.create(
        email=f"{name.replace(' ', '-')}@example.org", name=name.capitalize(), **details
    )


class OneThreadWriter:
    """Takes the group writer's steps in the test's own transaction."""

    def do(self, step, item):
        with transaction.atomic():
            return step([item])[0]


class Workshop:
    def __init__(self, standin):
        self.standin = standin
        self.project = create_project(Project(name="Workshop", slug="w"), by=person("organiser"))
        self.organiser = self.project.members.get()
        self.author, self.colleague = self.join("author"), self.join("colleague")
        self.reviewer = self.join("reviewer", Role.REVIEWER)
        self.worker = Worker.objects.create(seen_at=timezone.now(), dispatches=True).id
        self.sender = Sender(self.worker, OneThreadWriter(), on_saved=lambda: None)
        self.checks = checks.CheckRunner(self.worker, OneThreadWriter(), on_saved=lambda: None)

    def join(self, name, role=Role.CONTRIBUTOR):
        return add_member(project=self.project, user=person(name), role=role)

    def model(self, name="solver", provider="openai-compatible", **settings):
        """A token in costs a ten-thousandth of a dollar, and one out a thousandth: $1 for a full reply."""
        usual = {"input_price": 100 * DOLLAR, "output_price": 1000 * DOLLAR, "max_tokens": 1000}
        address = {
            "base_url": self.standin.base_url(provider),
            "model_id": name,
            "api_key": "sk-stored-secret",
        }
        return catalogue.add_model(provider, {"name": name, **usual, **address, **settings}, by=None)

    def lineup(self, *, agreed=True, **choices):
        lineups.set_lineup(self.project, {"budget": 1000 * DOLLAR, **choices}, by=self.organiser.user)
        self.project.refresh_from_db()
        if agreed:
            self.agree()

    def agree(self):
        for destination in self.project.destinations.all():
            destination.agreed.set(self.project.members.values_list("user", flat=True))

    def draft(self, statement="How many lines lie on a cubic surface?", answer="27", by=None, **content):
        return drafts.start_draft(by=by or self.author, statement=statement, answer=answer, **content)

    def submitted(self, *arguments, **content):
        question = self.draft(*arguments, **content)
        author = content.get("by", self.author)
        commit(question, by=author)
        move(question, Move.SUBMIT, by=author)
        return question

    def amend(self, question, **changes):
        drafts.amend(question, changes, by=self.author)

    def screen(self, question):
        screening.screen(question, by=self.author)
        self.work()
        return screening.screening_of(question, question.current.statement_hash)

    def plan(self, *models, agreed=True, **settings):
        usual = {"name": f"Stage {self.project.stages.count() + 1}", "budget": 1000 * DOLLAR}
        chosen = models or [Model.objects.filter(name="solver").first() or self.model()]
        stage = stages.plan(self.project, usual | settings | {"models": chosen}, by=self.organiser.user)
        if agreed:
            self.agree()
        return stage

    def start(self, *models, **settings):
        stage = self.plan(*models, **settings)
        stages.start(stage, by=self.organiser.user)
        return stage

    def run(self, *models, **settings):
        stage = self.start(*models, **settings)
        self.work()
        stage.refresh_from_db()
        return stage

    def results(self):
        """What `results --json` prints, with attributes for keys."""
        return json.loads(
            json.dumps(summary(results_of(self.project))), object_hook=lambda row: SimpleNamespace(**row)
        )

    def answering(self, *results):
        """The stand-in gives these in turn, and the last from then on. A string is a boxed answer."""
        waiting = [boxed(result) if isinstance(result, str) else result for result in results]
        self.standin.script = lambda seen: waiting.pop(0) if len(waiting) > 1 else waiting[0]

    def reserve(self):
        return dispatch.reserve(self.worker)

    def step(self):
        reserved, polls = self.reserve(), dispatch.jobs_to_poll()
        for call in reserved.calls:
            self.sender.send_call(call)
        for job in reserved.jobs:
            self.sender.submit_job(job)
        for job in polls:
            self.sender.poll_job(job)
        checked = checks.reserve()
        for check in checked:
            self.checks.run(check)
        return bool(
            len(checked)
            + do_chores(settings.CHORES + settings.SLOW_CHORES)
            + len(reserved.calls)
            + len(reserved.jobs)
            + len(polls)
        )

    def work(self):
        """Until nothing moves, with every wait skipped."""
        for _ in range(200):
            Call.objects.update(not_before=None)
            Model.objects.update(resting_until=None)
            RemoteJob.objects.exclude(poll_at=None).update(poll_at=timezone.now())
            if not self.step() and not Call.objects.moving().exists():
                return
        raise AssertionError("The work never ended.")
