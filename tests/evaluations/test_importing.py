"""Prompt packs, and attempts made elsewhere."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from evaluations import catalogue, prompt_packs, stages
from evaluations.attempt_files import read_attempts
from evaluations.grading import grade_now
from evaluations.importing import import_attempts
from evaluations.models import Attempt, Stage
from problembook.errors import Refusal

ROW = {"question": "Q001", "stage": "Outside", "model": "Theirs", "run": 1, "response": r"\boxed{27}"}


@pytest.fixture
def question(workshop):
    return workshop.submitted(solution="Blow up six points.")


def take(workshop, *rows):
    content = "".join(json.dumps(row) + "\n" for row in rows).encode()
    report = import_attempts(workshop.project, read_attempts("attempts.jsonl", content), by=None)
    grade_now(workshop.project)
    return report


def test_a_prompt_pack_goes_out_without_answers_and_comes_back(workshop, question):
    stage = workshop.plan(catalogue.external_model(workshop.project, "Theirs"), runs=2)
    rows = [json.loads(line) for line in prompt_packs.hand_out(stage, by=None).lines()]
    assert [set(row) for row in rows] == [
        {"question", "stage", "model", "run", "statement_hash", "prompt"}
    ] * 2
    assert not any(secret in row["prompt"] for row in rows for secret in ("27", "Blow"))
    assert workshop.project.events.filter(kind="question.handed-out").count() == 1

    take(workshop, rows[0] | {"response": r"\boxed{27}"})
    assert [run.number for run in prompt_packs.open_runs(stage).runs] == [2]
    assert list(question.attempts.values_list("outcome", "origin")) == [("correct", "imported")]


def test_a_pack_leaves_out_questions_whose_authors_have_not_agreed(workshop, question):
    stage = workshop.plan()
    with pytest.raises(Refusal, match="No author has agreed"):
        prompt_packs.hand_out(stage, by=workshop.organiser.user)
    own = workshop.submitted("Another?", by=workshop.organiser)
    pack = prompt_packs.hand_out(stage, by=workshop.organiser.user)
    assert ([run.question for run in pack.runs], pack.withheld) == ([own], 1)


def test_rows_make_stages_and_models_and_twice_changes_nothing(workshop, question):
    rows = [ROW, ROW | {"run": 2, "response": ""}, ROW | {"run": 3, "response": None, "error": "Timed out"}]
    assert take(workshop, *rows).imported == 3
    again = take(workshop, *rows)
    (model,) = workshop.results().stages[0].models
    assert (again.imported, again.known, Attempt.objects.count()) == (0, 3, 3)
    assert (model.name, model.runs, model.answered, model.correct, model.failed) == ("Theirs", 3, 1, 1, 1)


def test_a_response_replaces_a_failure_but_never_another_response(workshop, question):
    take(workshop, ROW | {"response": None, "error": "Timed out"})
    take(workshop, ROW | {"response": r"\boxed{28}"})
    with pytest.raises(Refusal, match="a response is never replaced"):
        take(workshop, ROW)
    (model,) = workshop.results().stages[0].models
    assert (model.runs, model.answered, model.correct, model.failed) == (1, 1, 0, 0)


def test_one_bad_row_stops_the_whole_file(workshop, question):
    with pytest.raises(Refusal, match=r"line 2.*'Q999'"):
        take(workshop, ROW, ROW | {"question": "Q999"})
    assert (Attempt.objects.count(), Stage.objects.count()) == (0, 0)


def test_a_row_for_another_statement_is_stale(workshop, question):
    assert (
        take(workshop, ROW | {"statement_hash": "0" * 64}, ROW | {"run": 2, "response": "\\boxed{1}"}).stale
        == 1
    )
    assert workshop.results().stages[0].unsolved_after == 1


def test_a_rows_verdict_stands_until_the_reference_changes(workshop, question):
    take(workshop, ROW | {"response": "Twenty-seven of them.", "verdict": "correct"})
    attempt = question.attempts.get()
    assert (attempt.outcome, attempt.verdict.grader) == ("correct", "imported")
    workshop.amend(question, answer="28")
    workshop.work()
    assert question.attempts.get().outcome != "correct"


def test_running_by_hand_steps_through_the_missing_runs(workshop, question, browse):
    stage = workshop.plan(catalogue.external_model(workshop.project, "Chat page"), runs=2)
    client, url = browse(workshop.organiser), f"/p/w/stages/{stage.pk}/by-hand/"
    for run, answer in ((1, "27"), (2, "28")):
        page = client.get(url)
        assert f"Chat page on Q001, run {run}" in page.text
        client.post(url, page.context["form"].initial | {"response": rf"\boxed{{{answer}}}"})
    workshop.work()
    assert "No run is left" in client.get(url).text
    assert list(question.attempts.values_list("outcome", "origin")) == [
        ("correct", "pasted"),
        ("incorrect", "pasted"),
    ]


@pytest.mark.parametrize("correction", [{"verdict": "incorrect"}, {"cut_off": True}])
def test_a_corrected_row_is_refused_and_not_passed_over(workshop, question, correction):
    take(workshop, ROW)
    with pytest.raises(Refusal, match="another response or verdict"):
        take(workshop, ROW | correction)


def test_a_row_cannot_add_runs_to_a_stage_that_spends(workshop, question):
    stage = workshop.run()
    with pytest.raises(Refusal, match="has at most 1 runs"):
        take(workshop, ROW | {"stage": stage.name.upper(), "run": 20})


def test_a_run_that_failed_elsewhere_can_be_retried_here(workshop, question):
    stage = workshop.plan()
    take(workshop, ROW | {"stage": stage.name, "model": "solver", "response": None, "error": "Timed out"})
    assert stages.retry(stage, possibly_billed=False, by=None) == 1
    workshop.work()
    assert stage.slots.get().attempt.status == "answered"


def test_an_upload_names_the_rows_that_it_skipped(workshop, question, browse):
    file = SimpleUploadedFile("a.csv", b"question,model,run,response\nQ001,m,1,27\nQ999,m,1,27\n")
    form = {"file": file, "stage": "Outside", "skip_bad_rows": "on"}
    page = browse(workshop.organiser).post("/p/w/stages/import/", form, follow=True).text
    assert "Attempts imported: 1" in page
    assert "Q999" in page
