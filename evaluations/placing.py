"""Finds or makes the stage, model and settings that an imported attempt names."""

from evaluations import catalogue, stages
from evaluations.attempt_files import AttemptRow
from evaluations.models import Configuration, Model, Stage
from evaluations.models.stages import MAX_RUNS
from problembook.accounts.models import User
from problembook.errors import Refusal
from problembook.projects.models import Project
from questions.models import Question


class Placing:
    def __init__(self, project: Project, by: User | None) -> None:
        self.project, self.by = project, by
        self._models: dict[str, Model] = {}
        self._stages: dict[str, Stage] = {}
        self._made: set[Stage] = set()
        self._picked: dict[Stage, set[int]] = {}
        self._configurations: dict[tuple[object, ...], int] = {}

    def model(self, row: AttemptRow) -> Model:
        if row.model not in self._models:
            model = catalogue.external_model(self.project, row.model)
            described = {
                name: getattr(row, name) for name in catalogue.DESCRIPTION if not getattr(model, name)
            }
            if model.is_external and (news := {name: value for name, value in described.items() if value}):
                catalogue.describe(model, news, by=self.by)
            self._models[row.model] = model
        return self._models[row.model]

    def stage(self, row: AttemptRow, question: Question) -> Stage:
        if row.stage not in self._stages:
            known = self.project.stages.of_solvers().filter(name__iexact=row.stage).first()
            self._stages[row.stage] = stage = known or self._make_stage(row)
            self._picked[stage] = set(stage.picked.values_list("pk", flat=True))
        stage = self._stages[row.stage]
        # A stage with a budget is run here, where more runs would mean more spending.
        if row.run > (most := MAX_RUNS if stage.budget.cap is None else stage.runs):
            raise Refusal(f"{stage} has at most {most} runs.")
        if stage.picks_questions and question.pk not in self._picked[stage]:
            self._pick(stage, question)
        return stage

    def _make_stage(self, row: AttemptRow) -> Stage:
        stage = stages.plan(
            self.project,
            {"name": row.stage, **({"tools": list(row.tools), "turns": row.turns or 1} if row.tools else {})},
            by=self.by,
        )
        stage.only_unsolved, stage.release = row.only_unsolved, row.release
        stage.save(update_fields=["only_unsolved", "release"])
        self._made.add(stage)
        return stage

    def _pick(self, stage: Stage, question: Question) -> None:
        """A stage that the file itself brings ran on whichever questions the file has for it."""
        if stage not in self._made:
            which = f"of release {stage.release}" if stage.release else "that were unsolved"
            raise Refusal(f"{stage} runs only on the questions {which}, and this is not one of them.")
        stage.picked.add(question)
        self._picked[stage].add(question.pk)

    def configuration(self, row: AttemptRow, stage: Stage | None) -> int:
        """The key of the attempt's settings. The model enters the stage, if it has not yet."""
        key = (stage, row.model, row.provider, row.model_id, row.effort, row.token_limit)
        if key not in self._configurations:
            model = self.model(row)
            stated = _stated(row, model)
            if stage:
                # A site's model may yet be called in this stage, and then with the site's settings.
                entered = stated if model.is_external else model.configuration()
                stage.entrants.get_or_create(model=model, defaults={"configuration": entered})
            self._configurations[key] = stated.pk
        return self._configurations[key]


def _stated(row: AttemptRow, model: Model) -> Configuration:
    """The site's settings for a model say nothing about a run that somebody else made."""
    known = bool(row.token_limit)
    return Configuration.objects.get_or_create(
        provider=row.provider if known and row.provider in Model.Provider.values else Model.Provider.EXTERNAL,
        model_id=(known and row.model_id) or model.model_id,
        effort=row.effort if known else "",
        max_tokens=row.token_limit or 0,
    )[0]
