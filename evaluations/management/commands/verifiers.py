import json
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from evaluations import catalogue, referrals, stages, verdicts
from evaluations.models import Call, Rule, Stage, Trial
from evaluations.progress import is_working
from evaluations.proofs import labels, trials
from evaluations.proofs.label_files import read_labels
from evaluations.proofs.tables import trial_data, trials_table
from problembook.commands import SiteCommand, dollars_argument, project_named, read_file
from problembook.money import format_dollars
from problembook.projects.models import Project
from questions.models import Kind


class Command(SiteCommand):
    help = "Import labelled proofs, compare verifier models on them, and put waiting proofs to those chosen."

    def add_arguments(self, parser: CommandParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        read = actions.add_parser("import", help="read labelled proofs from a file")
        read.add_argument("file", type=Path)
        read.add_argument(
            "--label", choices=["correct", "incorrect"], default="", help="for rows that have none"
        )
        read.add_argument("--labelled-by", default="", metavar="TEXT", help="whom to credit")
        read.add_argument("--skip-bad-rows", action="store_true", help="import the rest, and name those")
        run = actions.add_parser("run", help="try a model as a verifier; Ctrl-C pauses")
        run.add_argument("--model", required=True, metavar="NAME")
        run.add_argument("--verifications", type=int, default=8, metavar="N")
        run.add_argument("--rule", choices=Rule.values, default=Rule.PESSIMISTIC.value)
        run.add_argument(
            "--meta-judge", metavar="NAME", help="compares the verifier's reasons with the label's"
        )
        run.add_argument("--sample", type=int, metavar="N", help="this many proofs, the same in every trial")
        resume = actions.add_parser("resume", help="go on with a trial, and ask again where a call failed")
        resume.add_argument("trial", type=int)
        resume.add_argument(
            "--retry-interrupted", action="store_true", help="resend what may have been billed"
        )
        for own in (run, resume):
            own.add_argument(
                "--budget", required=True, type=dollars_argument, metavar="USD", help="the trial's cap"
            )
        ask = actions.add_parser("ask", help="put proofs that no verifier has seen to those chosen")
        for own in (run, resume, ask):
            own.add_argument("--yes", action="store_true", help="do not ask before spending")
        results = actions.add_parser("results", help="print the figures of every trial")
        for own in (run, resume, results):
            own.add_argument("--json", action="store_true")
        for own in (read, run, resume, ask, results):
            own.add_argument("--project", required=True, metavar="SLUG")

    def handle(self, *, action: str, **options: Any) -> None:
        project = project_named(options["project"])
        if action == "import":
            self._import(project, options)
            return
        if action == "ask":
            self._ask(project, confirmed=options["yes"])
            return
        trial = None if action == "results" else self._work(project, options)
        outcomes = trials.outcomes_of(project, only=trial.pk if trial else None)
        if options["json"]:
            self.stdout.write(json.dumps(list(map(trial_data, outcomes)), indent=2))
        else:
            self.stdout.write(trials_table(outcomes).text())
        if trial and outcomes[0].open:
            reasons = " ".join(trials.progress(Stage.objects.get(pk=trial.stage_id)).obstacles)
            raise CommandError(
                f"Proofs left open: {outcomes[0].open}. {reasons} Go on with: verifiers resume {trial.pk}"
            )

    def _import(self, project: Project, options: dict[str, Any]) -> None:
        parsed = read_labels(options["file"].name, read_file(options["file"]), otherwise=options["label"])
        choices = {name: options[name] for name in ("skip_bad_rows", "labelled_by")}
        report = labels.import_labels(project, parsed, by=None, **choices)
        for row in report.bad_rows:
            self.say(f"Skipped {row.place}: {row.message}")
        self.say(labels.summary(report))

    def _ask(self, project: Project, *, confirmed: bool) -> None:
        from evaluations.runner.worker import work_until  # Celery is slow to load.

        waiting, lineup = referrals.unverified(project).count(), project.lineup
        calls = waiting * lineup.verifications * lineup.verifier_models.count()
        self.say(f"Proofs that no verifier has seen: {waiting}. Calls to make, within the budgets: {calls}.")
        if calls and not confirmed:
            self.confirm()
        referrals.ask_verifiers(project)
        judging = project.calls.filter(purpose=Call.Purpose.JUDGE)
        work_until(
            lambda: not judging.moving().exists(),
            self.say,
            purposes=[Call.Purpose.JUDGE],
        )
        if held := judging.unsent().count():
            raise CommandError(f"Calls held by a budget, a pause or a missing consent: {held}.")
        left = verdicts.queue(project).filter(revision__kind=Kind.PROOF).count()
        self.say(f"Proofs left to people: {left}.")

    def _work(self, project: Project, options: dict[str, Any]) -> Trial:
        from evaluations.runner.worker import work_until  # Celery is slow to load.

        self.say(f"The trial stops at {format_dollars(options['budget'])} in all.")
        if not options["yes"]:
            self.confirm()
        trial = _resumed(project, options) if "trial" in options else _started(project, options)
        work_until(
            lambda: not is_working(trial.stage),
            self.say,
            on_interrupt=lambda: stages.set_paused(trial.stage, True, by=None),
        )
        return trial


def _started(project: Project, options: dict[str, Any]) -> Trial:
    models: dict[str, Any] = {
        name: catalogue.model_named(options[name]) for name in ("model", "meta_judge") if options[name]
    }
    return trials.start(
        project, by=None, **models, **{n: options[n] for n in ("budget", "sample", "verifications", "rule")}
    )


def _resumed(project: Project, options: dict[str, Any]) -> Trial:
    trial = Trial.objects.filter(stage__project=project, pk=options["trial"]).first()
    if trial is None:
        raise CommandError(f"The project has no trial {options['trial']}.")
    trials.resume(trial, by=None, budget=options["budget"], possibly_billed=options["retry_interrupted"])
    catalogue.resume(trial.model)
    return trial
