"""What evaluations do when something happens to a project, a member, a question or a model."""

from django.db.models import Exists, OuterRef

from evaluations import budgets, calls, checking, consent, grading, verdicts
from evaluations.lineups import DUTIES
from evaluations.models import Attempt, Budget, Call, Entrant, Lineup, Model
from problembook.projects.events import reacts_to
from problembook.projects.models import Event, Member, Project
from questions.models import FORMAL, Question, Revision


@reacts_to("project.created")
def set_up_project(project: Project, event: Event) -> None:
    Lineup.objects.create(project=project)
    Budget.objects.create(project=project)


@reacts_to("member.joined")
def welcome(member: Member, event: Event) -> None:
    """The page on which people join lists where questions go, and joining is agreeing."""
    member.project.budgets.get_or_create(person=member.user, defaults={"cap": budgets.STARTING_CREDIT})
    consent.agree(member)


@reacts_to("question.revised")
def regrade(question: Question, event: Event) -> None:
    """A new reference asks no solver again. A new statement makes attempts stale with no help from here."""
    reference = question.current.reference_hash
    grading.mark_for_regrading(question.attempts.fresh().exclude(verdict__reference_hash=reference))


@reacts_to("question.screened", "question.submitted", "question.revised")
def check_own_proof(question: Question, event: Event) -> None:
    checking.check_own_proofs([question.current])


@reacts_to("project.questions-imported")
def check_imported_proofs(project: Project, event: Event) -> None:
    imported = project.questions.filter(number__range=event.details["numbers"], revision__kind__in=FORMAL)
    checking.check_own_proofs(
        Revision.objects.filter(pk__in=imported.values("revision")).only("kind", "answer")
    )


@reacts_to("question.submitted")
def confirm_own_verdicts(question: Question, event: Event) -> None:
    verdicts.ask_for_second_opinions(question)


@reacts_to("question.revised", "question.withdrawn", "question.rejected")
def stop_unwanted_calls(question: Question, event: Event) -> None:
    calls.cancel(question.calls.all().unwanted())


@reacts_to("model.changed")
def adopt_new_settings(model: Model, event: Event) -> None:
    """Mended settings reach the runs that wait, except in a stage that has replies under the old ones."""
    replied = Attempt.objects.filter(slot__stage=OuterRef("stage"), model=model, status__in=Attempt.FINISHED)
    under_way = model.calls.open().filter(stage=OuterRef("stage"))
    untouched = Entrant.objects.filter(~Exists(replied), ~Exists(under_way), model=model).select_related(
        "stage"
    )
    settings = {None: model.configuration()} | {
        entrant.stage_id: model.configuration(
            effort=entrant.stage.effort, max_tokens=entrant.stage.max_tokens
        )
        for entrant in untouched
    }
    for stage, configuration in settings.items():
        model.entrants.filter(stage=stage).update(configuration=configuration)
        waiting = model.attempts.filter(stage=stage, response=None).exclude(calls__state__in=Call.OPEN)
        waiting.update(configuration=configuration)
        model.calls.unsent().filter(stage=stage).update(configuration=configuration)
    judging = model.calls.unsent().filter(purpose=Call.Purpose.JUDGE)
    judging.update(configuration=settings[None])
    calls.release(model.calls.all(), *budgets.BUDGET_HOLDS, Call.Hold.CONSENT)


@reacts_to("model.changed")
def ask_about_new_address(model: Model, event: Event) -> None:
    """Consent is given to an address, so nobody's carries over to a new one."""
    uses = ["stages__entrants__model", *(f"lineup__{duty}" for duty in DUTIES)]
    for project in {project for use in uses for project in Project.objects.filter(**{use: model})}:
        consent.announce(project, [consent.address_of(model)], by=None)
