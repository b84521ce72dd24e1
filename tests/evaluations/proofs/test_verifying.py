import json
import re

import pytest

from evaluations import referrals, screening, verdicts
from evaluations.models import Call
from evaluations.proofs import labels, marking, trials
from evaluations.proofs.label_files import read_labels
from evaluations.proofs.tables import trial_data
from problembook.errors import Refusal
from problembook.money import DOLLAR
from questions.files import read_questions
from questions.importing import import_questions
from tests.evaluations.proofs.conftest import PROOF, opinion
from tests.shared_data import shared_file
from tests.standin import Answer, Failure


def verifying(workshop, *votes, proof=PROOF):
    waiting = list(votes)
    workshop.standin.script = lambda seen: (
        opinion(seen, *waiting.pop(0)) if "BEGIN PROOF" in seen.prompt else Answer(proof)
    )


@pytest.mark.parametrize(("rule", "outcome"), [("pessimistic", "incorrect"), ("majority", "correct")])
def test_eight_verifications_decide_a_proof(workshop, provider, theorem, rule, outcome):
    workshop.lineup(verifier_models=[workshop.model("verifier")], rule=rule)
    verifying(workshop, *[("correct",)] * 5, ("incorrect", 3), ("incorrect", 2), ("incorrect", 3))
    attempt = workshop.run().attempts.get()
    solver, *verifiers = (seen.prompt for seen in provider.requests)
    assert ("rigorous proof" in solver, "boxed" in solver, "REFERENCE" in solver, "GUIDE" in solver) == (
        True,
        False,
        False,
        False,
    )
    assert [
        all(part in prompt for part in ("[Step 3] So", "REFERENCE-PROOF", "MARKING-GUIDE"))
        for prompt in verifiers
    ] == [True] * 8
    assert (attempt.outcome, "first wrong step is 3" in attempt.verdict.reason) == (
        outcome,
        outcome == "incorrect",
    )
    model = workshop.results().stages[0].models[0]
    assert (model.by_models, model.by_people, model.correct) == (1, 0, outcome == "correct")


@pytest.mark.parametrize(("accepting", "by_majority"), [(3, "correct"), (2, "undecided"), (1, "incorrect")])
def test_a_new_rule_recounts_the_stored_votes(workshop, provider, theorem, accepting, by_majority):
    workshop.lineup(verifier_models=[workshop.model("verifier")], verifications=4)
    verifying(workshop, *[("correct",)] * accepting, *[("incorrect", 2)] * (4 - accepting))
    attempt = workshop.run().attempts.get()
    for rule, outcome in (("majority", by_majority), ("pessimistic", "incorrect")):
        workshop.lineup(rule=rule)
        attempt.refresh_from_db()
        assert (str(attempt.verdict), rule in attempt.verdict.reason) == (
            f"{outcome}, by verifier models",
            True,
        )
        assert workshop.results().stages[0].models[0].correct == (outcome == "correct")
        assert verdicts.queue(workshop.project).count() == (outcome == "undecided")
    assert len(provider.requests) == 5


def test_a_new_rule_leaves_appeals_and_peoples_grades_standing(workshop, theorem):
    workshop.lineup(verifier_models=[workshop.model("verifier")], verifications=3)
    verifying(workshop, ("correct",), ("correct",), ("incorrect", 2))
    attempt = workshop.run().attempts.get()
    verdicts.appeal(attempt, reason="Look again.", by=workshop.author)
    workshop.lineup(rule="majority")
    assert verdicts.queue(workshop.project).count() == 1
    marking.mark(attempt, by=workshop.reviewer, points=7)
    workshop.lineup(rule="pessimistic")
    attempt.refresh_from_db()
    assert (attempt.outcome, attempt.grader) == ("correct", "person")


def test_proofs_that_came_before_the_verifiers_wait_until_an_organiser_asks(
    workshop, attempt, provider, browse
):
    client = browse(workshop.organiser)
    assert "Choose verifiers" in client.get("/p/w/grading/proofs/").text
    with pytest.raises(Refusal, match="Choose a verifier"):
        referrals.ask_verifiers(workshop.project)
    workshop.lineup(verifier_models=[workshop.model("verifier")], verifications=1)
    verifying(workshop, ("correct",))
    workshop.work()
    assert ("Ask the verifiers" in client.get("/p/w/grading/proofs/").text, len(provider.requests)) == (
        True,
        1,
    )
    for _ in range(2):
        client.post("/p/w/grading/proofs/verify/")
    workshop.work()
    attempt.refresh_from_db()
    assert (attempt.outcome, len(provider.requests)) == ("correct", 2)


def test_an_unreadable_verification_leaves_a_proof_to_people(workshop, theorem):
    workshop.lineup(verifier_models=[workshop.model("verifier")], verifications=2)
    verifying(workshop, ("correct",), ("perhaps",))
    assert (workshop.run().attempts.get().outcome, verdicts.queue(workshop.project).count()) == (
        "undecided",
        1,
    )


def test_a_proof_question_is_screened_and_its_subquestions_are_graded_by_rules(workshop, provider):
    model = workshop.model()
    workshop.lineup(screening_models=[model], verifier_models=[model], verifications=1, wrong_needed=1)
    verifying(workshop, ("incorrect", 1), proof=PROOF + "\n\nPart 1: $\\boxed{1}$\nPart 2: $\\boxed{3}$")
    question = workshop.draft(
        "Prove it.",
        "",
        kind="proof",
        solution="So.",
        subquestions=["Mod 8?", "Mod 4?"],
        subanswers=["1", "1"],
    )
    assert workshop.screen(question).passed
    screening.submit(question, by=workshop.author)
    workshop.run(model)
    assert "Part 2: Mod 4?" in provider.requests[0].prompt
    assert workshop.results().stages[0].models[0].parts_correct == 1


def test_imo_proofbench_imports_as_proof_questions(workshop):
    parsed = read_questions("proofs.csv", shared_file("imo-proofbench.csv").read_bytes())
    import_questions(workshop.project, parsed, by=None, accept=True, skip_bad_rows=False)
    texts = [question.current for question in workshop.project.questions.with_text()]
    assert [(text.kind, bool(text.marking_guide), bool(text.reference)) for text in texts] == [
        ("proof", True, True)
    ] * 60


def labelled(workshop):
    """Six proofs, whose text says what a verifier is to make of each."""
    rows = [
        ("right", "correct", {}),
        ("right too", "correct", {}),
        ("garbled", "correct", {}),
        ("wrong at 2", "incorrect", {"first_wrong_step": 2, "comment": "A gap."}),
        ("wrong at 1", "incorrect", {"first_wrong_step": 2}),
        ("right, it seems", "incorrect", {"first_wrong_step": 1}),
    ]
    lines = (
        json.dumps({"problem": "Prove.", "proof": f"SAY {say}\n\nDone.", "label": label} | more)
        for say, label, more in rows
    )
    return labels.import_labels(workshop.project, read_labels("a.jsonl", "\n".join(lines).encode()), by=None)


def obedient(seen):
    if "BEGIN PERSON" in seen.prompt:
        seal = re.search(r"the mark (\w+)", seen.prompt)[1]
        return Answer(f"MATCH {seal}: {'exact' if 'gap' in seen.prompt else 'poor'}")
    said = re.search(r"SAY (\w+)(?: at (\d))?", seen.prompt)
    return opinion(seen, {"right": "correct", "wrong": "incorrect"}.get(said[1], "?"), said[2])


def figures(workshop):
    return trial_data(trials.outcomes_of(workshop.project)[-1])


def test_a_trial_scores_a_verifier_and_is_in_no_results(workshop, provider, browse):
    assert (labelled(workshop).imported, labelled(workshop).known) == (6, 6)
    provider.script, model = obedient, workshop.model()
    trial = trials.start(
        workshop.project, model=model, meta_judge=model, verifications=2, budget=100 * DOLLAR, by=None
    )
    workshop.work()
    assert figures(workshop)["pessimistic"] == pytest.approx(
        {
            "tpr": 2 / 3,
            "tnr": 2 / 3,
            "balanced_f1": 2 / 3,
            "first_error_accuracy": 1 / 3,
            "meta_verification": 4 / 7,
            "invalid": 1,
            "tied": 0,
        }
    )
    assert (len(provider.requests), workshop.results().stages) == (6 * 2 + 2, [])
    page = browse(workshop.organiser).get(f"/p/w/grading/verifiers/{trial.pk}/").text
    assert ("66.7" in page, "SAY garbled" in page, "SAY right too" in page) == (True, True, False)
    assert "Verifier trial" not in browse(workshop.organiser).get("/p/w/stages/").text


def test_a_trial_stops_at_its_budget_and_failed_calls_count_against_nobody(workshop, provider):
    labelled(workshop)
    trial = trials.start(workshop.project, model=workshop.model(), verifications=1, budget=DOLLAR, by=None)
    workshop.work()
    assert (len(provider.requests), figures(workshop)["open"]) == (0, 6)
    assert "the trial's budget" in trials.progress(trial.stage).obstacles[0]
    provider.script = lambda seen: Failure("too-long") if "garbled" in seen.prompt else obedient(seen)
    trials.resume(trial, budget=100 * DOLLAR, by=None)
    workshop.work()
    assert (figures(workshop)["open"], figures(workshop)["majority"]["tpr"]) == (1, 1)
    provider.script = obedient
    trials.resume(trial, by=None)
    workshop.work()
    assert (figures(workshop)["open"], len(provider.requests)) == (0, 7)


def test_peoples_grades_become_labels_that_need_their_authors_consent(workshop, attempt, provider):
    marking.mark(
        attempt, by=workshop.reviewer, points=2, fatal_steps=[3, 2], recoverable_steps=[1], comment="A gap."
    )
    (row,) = labels.rows(workshop.project)
    assert [row[name] for name in ("label", "first_wrong_step", "recoverable_steps", "proof")] == [
        "incorrect",
        2,
        [1],
        PROOF,
    ]
    (again,) = read_labels("a.jsonl", json.dumps(row).encode()).rows
    assert (again.steps, again.first_wrong_step, again.recoverable_steps, again.points) == (
        row["steps"],
        2,
        [1],
        2,
    )

    trials.start(workshop.project, model=workshop.model("other", "anthropic"), budget=100 * DOLLAR, by=None)
    workshop.project.destinations.last().agreed.clear()
    workshop.work()
    assert (len(provider.requests), Call.objects.filter(hold="consent").count()) == (1, 8)
