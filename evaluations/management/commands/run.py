import sys
from collections.abc import Iterator
from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import transaction
from tqdm import tqdm

from evaluations import catalogue, referrals, stages
from evaluations.forecasts import forecast
from evaluations.models import Attempt, Model, Stage
from evaluations.progress import Progress, is_working, progress_of
from evaluations.providers import supports_batches
from evaluations.runner.worker import work_until
from evaluations.solver_prompts import TOOLS
from problembook.commands import SiteCommand, dollars_argument, project_named
from problembook.money import format_dollars
from questions.answers import Outcome


class Command(SiteCommand):
    help = "Run a stage, or resume it. Ctrl-C pauses it, after the open calls have finished."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--project", required=True, metavar="SLUG")
        parser.add_argument("--stage", required=True, metavar="NAME")
        parser.add_argument("--models", required=True, metavar="A,B")
        parser.add_argument("--runs", required=True, type=int, metavar="N")
        parser.add_argument(
            "--budget", required=True, type=dollars_argument, metavar="USD", help="the stage's whole cap"
        )
        parser.add_argument("--effort", metavar="LEVEL", help="in place of each model's own")
        parser.add_argument("--max-tokens", type=int, metavar="N", help="in place of each model's own")
        parser.add_argument(
            "--release", metavar="VERSION", help="ask that release's revisions, with its prompt"
        )
        parser.add_argument(
            "--tools", type=lambda text: text.split(","), metavar="A,B", help=f"any of: {', '.join(TOOLS)}"
        )
        parser.add_argument(
            "--turns", type=int, metavar="N", help="how often a solver may use them; default: 10"
        )
        for flag, meaning in {
            "--yes": "do not ask before spending",
            "--only-unsolved": "pick the questions that no stage has solved, when this one is created",
            "--retry-interrupted": "send again what may already have been billed",
            "--reuse-screening": "let screening attempts stand as first runs",
            "--batch": "use half-price batches where the provider has them",
            "--pilot": "run five questions only; they count towards the stage",
            "--accept-cut-offs": "go on although a model is often cut off by its token limit",
        }.items():
            parser.add_argument(flag, action="store_true", help=meaning)

    def handle(self, **options: Any) -> None:
        if not options["yes"]:
            with transaction.atomic():  # A rehearsal, so that no lock is held while the question waits.
                self._announce(_planned(options), options)
                transaction.set_rollback(True)
            self.confirm()
        with transaction.atomic():
            stage = _planned(options)
            if options["yes"]:
                self._announce(stage, options)
            _start(stage, options)
        self._follow(stage)
        self._conclude(stage, pilot=options["pilot"])

    def _announce(self, stage: Stage, options: dict[str, Any]) -> None:
        total, earlier = forecast(stage, pilot=options["pilot"]).total, progress_of(stage)
        low, high, worst, cap = map(format_dollars, (total.low, total.high, total.worst, options["budget"]))
        guess = "" if total.based_on else " (a guess)"
        if total.calls:
            self.say(f"{stage}: {total.calls} new calls, forecast {low} to {high}{guess}, at worst {worst}.")
        self.say(f"The stage stops at {cap} in all.")
        for entrant in stage.entrants.all() if stage.batch else ():
            if not supports_batches(entrant.model.provider):
                self.say(f"{entrant} has no batches, and runs at its full price.")
        if again := earlier.waiting + (earlier.broken if options["retry_interrupted"] else earlier.unbilled):
            self.say(f"Unfinished attempts to resume: {again}.")

    def _follow(self, stage: Stage) -> None:
        ended = stage.slots.exclude(attempt__status=Attempt.Status.PENDING)
        bar = tqdm(
            total=stage.slots.count(), initial=ended.count(), unit="attempt", mininterval=1, file=sys.stderr
        )

        told: set[str] = set()

        def finished() -> bool:
            before = bar.n
            bar.update(ended.count() - before)
            if bar.n != before:
                return not is_working(stage)
            progress = progress_of(stage)
            for obstacle in progress.obstacles:
                if obstacle not in told:
                    told.add(obstacle)
                    bar.write(obstacle, file=sys.stderr)
            return not progress.working

        with bar:
            work_until(finished, self.say, on_interrupt=lambda: self._pause(stage))

    def _pause(self, stage: Stage) -> None:
        stages.set_paused(stage, True, by=None)
        self.say("\nPaused. The same command resumes the stage.")

    def _conclude(self, stage: Stage, *, pilot: bool) -> None:
        stage = Stage.objects.get(pk=stage.pk)
        progress, spent = progress_of(stage), format_dollars(stage.budget.spent)
        self.say(
            f"{progress.finished} of {progress.planned} finished ({progress.cut_off} cut off), for {spent}."
        )
        if undecided := stage.slots.filter(attempt__outcome=Outcome.UNDECIDED).count():
            self.say(f"Undecided, and waiting for a judge model, a checker or a person: {undecided}.")
        unfinished = progress.waiting + progress.broken + (0 if pilot else forecast(stage).total.calls)
        if unfinished or progress.obstacles:
            raise CommandError(" ".join([f"Attempts left unfinished: {unfinished}.", *_causes(progress)]))


def _causes(progress: Progress) -> Iterator[str]:
    yield from progress.obstacles
    if progress.stage.paused:
        yield "The stage was paused."
    if progress.often_cut_off:
        yield "To go on all the same, pass --accept-cut-offs."
    if progress.unbilled:
        yield f"{progress.unbilled} failed, and the same command tries them again."
    if progress.possibly_billed:
        yield f"{progress.possibly_billed} interrupted, possibly billed: --retry-interrupted resends them."
    if failed := progress.stage.attempts.filter(status=Attempt.Status.FAILED).last():
        yield f"The last error was: {failed.error}"


def _planned(options: dict[str, Any]) -> Stage:
    project = project_named(options["project"])
    models = catalogue.with_external(project, catalogue.models_named(options["models"].split(",")), [])
    optional = (
        "effort",
        "max_tokens",
        "only_unsolved",
        "reuse_screening",
        "batch",
        "release",
        "tools",
        "turns",
    )
    settings = {
        "name": options["stage"],
        "models": models,
        "runs": options["runs"],
        "budget": options["budget"],
    }
    settings |= {
        name: options[name] for name in optional if options[name] is not None and options[name] is not False
    }
    stage = project.stages.of_solvers().filter(name=options["stage"]).first()
    stage = stages.change(stage, settings, by=None) if stage else stages.plan(project, settings, by=None)
    entered = [entrant.model for entrant in stage.entrants.select_related("model")]
    if unnamed := [model.name for model in entered if model not in models and not model.is_external]:
        raise CommandError(f"{stage} also runs {', '.join(unnamed)}. Name all its models, or another stage.")
    return stage


def _start(stage: Stage, options: dict[str, Any]) -> None:
    """Running the command again is the organiser's word that whatever paused a model has been mended."""
    stages.start(stage, by=None, pilot=options["pilot"])
    stages.retry(stage, possibly_billed=options["retry_interrupted"], by=None)
    if options["accept_cut_offs"]:
        stages.accept_cut_offs(stage, by=None)
    referrals.ask_again_for(stage, possibly_billed=options["retry_interrupted"])
    for model in Model.objects.filter(pk__in=stage.calls.all().unfinished().values("model")):
        catalogue.resume(model)
