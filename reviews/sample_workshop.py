"""The workshop that `problembook demo` opens: under way, with something left to do at every step."""

from dataclasses import asdict

from django.db import transaction

from evaluations import lineups, screening, stages
from evaluations.models import Model
from evaluations.providers.simulated import STRENGTHS
from problembook.accounts.models import User
from problembook.money import DOLLAR
from problembook.projects.membership import add_member, create_project
from problembook.projects.models import Project, Role
from questions import drafts
from questions.models import TEXT_FIELDS
from questions.sample import SampleQuestion, sample_questions
from reviews import decisions

ACCOUNTS = {
    "organiser": Role.ORGANISER,
    "contributor": Role.CONTRIBUTOR,
    "second-contributor": Role.CONTRIBUTOR,
    "reviewer": Role.REVIEWER,
}
LEFT_AS_DRAFTS = 2
ALREADY_ACCEPTED = 3


@transaction.atomic
def create_sample_workshop() -> Project:
    project = create_project(Project(name="Sample workshop", slug="sample", is_practice=True), by=None)
    members = {
        name: add_member(project=project, user=_account(name), role=role) for name, role in ACCOUNTS.items()
    }
    organiser, authors = members["organiser"], [members["contributor"], members["second-contributor"]]
    models = [_simulated_model(name, strength) for name, strength in STRENGTHS.items()]
    duties = {"screening_models": models, "judge_models": models[-1:], "review_models": models[-1:]}
    lineups.set_lineup(project, {"budget": 500 * DOLLAR, **duties}, by=organiser.user)

    samples = sorted(sample_questions(), key=lambda sample: sample.difficulty)
    for place, sample in enumerate(samples[:-LEFT_AS_DRAFTS]):
        author = authors[place % 2]
        question = drafts.start_draft(by=author, **_content(sample, place))
        screening.waive(question, reason="Part of the sample workshop.", by=organiser)
        screening.submit(question, by=author)
        if place < ALREADY_ACCEPTED:
            decisions.decide(question, decision="accept", note="", by=organiser)
    for sample in samples[-LEFT_AS_DRAFTS:]:
        drafts.start_draft(by=authors[0], **_content(sample))

    first = stages.PRESETS["single-shot"] | {"models": models, "budget": 50 * DOLLAR}
    stages.start(stages.plan(project, first, by=organiser.user), by=organiser.user)
    return project


def _account(name: str) -> User:
    user = User(email=f"{name}@demo.invalid", name=name.replace("-", " ").capitalize())
    user.is_administrator = name == "organiser"
    user.set_unusable_password()
    user.save()
    return user


def _simulated_model(name: str, strength: float) -> Model:
    return Model.objects.create(
        name=name.capitalize(),
        provider=Model.Provider.SIMULATED,
        model_id=name,
        input_price=round(strength * DOLLAR),
        output_price=round(5 * strength * DOLLAR),
        concurrency=40,
    )


def _content(sample: SampleQuestion, place: int | None = None) -> dict[str, object]:
    """Two questions get a blemish that leaves them correct, so that review has something to find."""
    content = {name: value for name, value in asdict(sample).items() if name in TEXT_FIELDS}
    if place == ALREADY_ACCEPTED + 1:
        content["statement"] = sample.statement.replace(" the ", " the the ", 1)
    if place == ALREADY_ACCEPTED + 3:
        content["solution"] = ""
    return content | {"tags": list(sample.tags)}
