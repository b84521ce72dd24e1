"""Stores attempts that were made elsewhere: all of them or none."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError
from django.db import transaction

from evaluations import calls, slots
from evaluations.attempt_files import AttemptRow
from evaluations.models import Attempt, Call, Grader, Response, Stage, Verdict
from evaluations.placing import Placing
from problembook.accounts.models import User
from problembook.bulk import batched, save_all
from problembook.errors import Refusal, explain
from problembook.projects import events
from problembook.projects.models import Project
from problembook.tabular import BadRow, Parsed
from questions.answers import Outcome
from questions.formal_statements import normal_form
from questions.importing import ImportReport, refuse_bad_rows
from questions.models import Revision
from questions.revisions import fingerprint


@dataclass
class AttemptReport(ImportReport):
    stale: int = 0

    def summary(self) -> str:
        return f"Attempts imported: {self.imported} ({self.stale} stale). Already there: {self.known}."


def import_attempts(
    project: Project,
    parsed: Parsed[AttemptRow],
    *,
    by: User | None,
    skip_bad_rows: bool = False,
    origin: Attempt.Origin = Attempt.Origin.IMPORTED,
) -> AttemptReport:
    """They are stored as waiting for a verdict, which a worker or `grade_now` gives them."""
    with transaction.atomic():
        project.lock()
        importer = _Importer(project, by, origin)
        report = importer.report
        report.bad_rows += parsed.bad_rows
        for row in parsed.rows:
            try:
                importer.add(row)
            except (Refusal, ValidationError) as error:
                report.bad_rows.append(BadRow(row.place, explain(error)))
        if report.bad_rows and not skip_bad_rows:
            raise refuse_bad_rows(report.bad_rows)
        importer.store()
    return report


class _Importer:
    def __init__(self, project: Project, by: User | None, origin: Attempt.Origin) -> None:
        self.by, self.origin = by, origin
        self.report = AttemptReport()
        self.questions = {
            q.label: q for q in project.questions.select_related("revision").defer("revision__solution")
        }
        attempts = Attempt.objects.filter(question__project=project)
        self.digests = set(attempts.exclude(import_digest="").values_list("import_digest", "statement_hash"))
        self.contents = {digest for digest, _ in self.digests}
        standing = attempts.not_stale().filter(slot__isnull=False)
        rows = standing.values_list("slot__stage", "question", "model", "slot__run", "pk", "status")
        self.standing = {row[:4]: row[4:] for row in rows}
        self.placing = Placing(project, by)
        self.new: list[tuple[AttemptRow, Attempt]] = []
        self.slotted: dict[Stage, dict[slots.Place, Attempt]] = defaultdict(dict)
        self.replaced: list[int] = []

    def add(self, row: AttemptRow) -> None:
        question = self.questions.get(row.question)
        if question is None or question.is_draft:
            raise Refusal(f"The project has no submitted or accepted question with the id {row.question!r}.")
        model = self.placing.model(row)
        stage = None if row.uncounted else self.placing.stage(row, question)
        revision = stage.revision_of(question) if stage else question.current
        if row.goal and revision.is_formal and not row.statement_hash:
            row = replace(row, statement_hash=_hash_of_goal(row.goal, revision))
        place = (question.pk, model.pk, row.run)
        where = stage.pk if stage else row.uncounted
        digest = fingerprint(where, place, row.response, row.error, row.cut_off, row.verdict)
        if (digest, row.statement_hash) in self.digests or (
            not row.statement_hash and digest in self.contents
        ):
            self.report.known += 1
            return
        statement_hash = (row.statement_hash or revision.statement_hash)[:64]
        is_stale = statement_hash != revision.statement_hash
        attempt = Attempt(
            question_id=question.pk,
            revision=revision,
            statement_hash=statement_hash,
            stage_id=stage.pk if stage else None,
            model_id=model.pk,
            configuration_id=self.placing.configuration(row, stage),
            origin=self.origin,
            import_digest=digest,
            pinned=bool(stage and stage.release and not is_stale),
            contaminated=row.contaminated or question.is_published,
            input_tokens=row.input_tokens,
            output_tokens=row.output_tokens,
            cost=row.cost,
        )
        if stage and not is_stale:
            self._take_slot(stage, place, attempt)
        self.new.append((row, attempt))
        self.report.imported += 1
        self.report.stale += is_stale

    def _take_slot(self, stage: Stage, place: slots.Place, attempt: Attempt) -> None:
        standing, status = self.standing.get((stage.pk, *place), (None, None))
        if status in Attempt.FINISHED or place in self.slotted[stage]:
            raise Refusal(
                "This run is there with another response or verdict, and a response is never replaced."
            )
        if standing:
            self.replaced.append(standing)
        self.slotted[stage][place] = attempt

    def store(self) -> None:
        for some in batched(self.new, 1000):
            _store_attempts(some)
        for some_replaced in batched(self.replaced):
            calls.cancel(Call.objects.filter(attempt__in=some_replaced))
        for stage, attempts in ((stage, own) for stage, own in self.slotted.items() if own):
            slots.assign(stage, {place: attempt.pk for place, attempt in attempts.items()})
            stage.runs = max(stage.runs, *(run for _, _, run in attempts))
            stage.state = Stage.State.STARTED if stage.is_planned else stage.state
            stage.save(update_fields=["runs", "state"])
            events.record("stage.attempts-imported", stage, by=self.by, attempts=len(attempts))


def _hash_of_goal(goal: str, revision: Revision) -> str:
    given, asked = (normal_form(revision.kind, text) for text in (goal, revision.formal_statement))
    return revision.statement_hash if given == asked else fingerprint(given)


def _silence(row: AttemptRow) -> str:
    return Attempt.Silence.CUT_OFF if row.cut_off else Attempt.Silence.REFUSED if row.refused else ""


def _store_attempts(new: Sequence[tuple[AttemptRow, Attempt]]) -> None:
    responses = {
        place: Response(text=row.response, reasoning=row.reasoning)
        for place, (row, _) in enumerate(new)
        if not row.error
    }
    Response.objects.bulk_create(responses.values())
    for place, (row, attempt) in enumerate(new):
        if row.error:
            attempt.status, attempt.error = Attempt.Status.FAILED, row.error
        else:
            attempt.receive(responses[place], _silence(row))
    Attempt.objects.bulk_create(attempt for _, attempt in new)
    given = {
        attempt: Verdict(
            attempt=attempt,
            outcome=row.verdict,
            reason="The imported file gave this verdict.",
            grader=Grader.IMPORTED,
            reference_hash=attempt.revision.reference_hash,
        )
        for row, attempt in new
        if attempt.needs_grading and row.verdict in (Outcome.CORRECT, Outcome.INCORRECT)
    }
    Verdict.objects.bulk_create(given.values())
    for attempt, verdict in given.items():
        attempt.verdict = verdict
    save_all(Attempt, given.keys(), ["verdict"])
