"""Formal proofs on their way through the site. The checkers' own tests are in tests/evaluations/checkers."""

import io
import json
import zipfile

import pytest

from evaluations import referrals, screening, verdicts
from evaluations.attempt_files import read_attempts
from evaluations.checkers import Checkers
from evaluations.finishing import finish_grading
from evaluations.importing import import_attempts
from evaluations.models import Attempt, Check
from evaluations.runner import checks
from problembook.errors import Refusal
from questions.files import read_goal_folder, read_questions
from questions.importing import import_questions
from reviews import own_proofs
from reviews.models import Finding
from tests.programs import required
from tests.standin import Answer
from tests.workshop import OneThreadWriter

THEOREM = {
    "kind": "coq",
    "formal_statement": "Theorem t : forall n, 0 + n = n.",
    "header": "Require Import Arith.",
}


def block(code, language="coq", then=""):
    return Answer(f"I think so.\n\n```{language}\n{code}\n```\n{then}")


@pytest.fixture
def no_coq(workshop, settings, tmp_path):
    settings.CHECKERS = {"coq": str(tmp_path / "absent")}
    workshop.checks = checks.CheckRunner(workshop.worker, OneThreadWriter(), on_saved=lambda: None)


@pytest.fixture
def coq():
    required("Coq", "coqc")


def test_a_missing_checker_leaves_attempts_undecided_and_says_what_to_install(workshop, no_coq, provider):
    workshop.submitted("Zero is neutral.", "AUTHORS-PROOF", **THEOREM)
    workshop.answering(block("reflexivity."))
    attempt = workshop.run(runs=2).attempts.first()
    prompt = provider.requests[0].prompt
    assert [text in prompt for text in (*list(THEOREM.values())[1:], "AUTHORS", "boxed")] == [
        True,
        True,
        False,
        False,
    ]
    assert (attempt.outcome, attempt.standing_label, "apt install" in attempt.verdict.reason) == (
        "undecided",
        "not checked",
        True,
    )
    assert (Check.objects.exclude(group=None).count(), Finding.objects.count()) == (1, 0)
    with pytest.raises(Refusal, match="Only its checker"):
        verdicts.decide(attempt, outcome="correct", reason="", by=workshop.organiser)


@pytest.mark.slow
def test_proofs_that_waited_for_a_checker_are_checked_once_it_is_there(workshop, coq, no_coq):
    workshop.submitted("Zero is neutral.", "reflexivity.", **THEOREM)
    workshop.answering(block("reflexivity."))
    workshop.run()
    workshop.checks._checkers = Checkers()
    assert referrals.ask_again(workshop.organiser) == 2
    workshop.work()
    assert (Attempt.objects.get().outcome, verdicts.queue(workshop.project).count()) == ("correct", 0)


@pytest.mark.slow
def test_each_outcome_reaches_the_results_and_no_file_can_vouch_for_a_cheat(workshop, coq, browse):
    question = workshop.submitted("Zero is neutral.", "reflexivity.", time_limit="2", **THEOREM)
    workshop.answering(
        *map(block, ("reflexivity.", "exact I.", "Admitted.", "do 999999999 (do 99999 idtac)."))
    )
    workshop.run(runs=4)
    row = {
        "question": question.label,
        "stage": "File",
        "model": "m",
        "run": 1,
        "response": "admit.",
        "verdict": "correct",
    }
    import_attempts(workshop.project, read_attempts("a.jsonl", json.dumps(row).encode()), by=None)
    workshop.work()
    assert [(attempt.outcome, attempt.standing_label) for attempt in Attempt.objects.all()] == [
        ("correct", "proved"),
        ("incorrect", "proof rejected"),
        ("incorrect", "cheating"),
        ("undecided", "timed out"),
        ("incorrect", "cheating"),
    ]
    model = workshop.results().stages[0].models[0]
    assert (model.correct_by_checker, model.check_failed, model.cheating, model.timed_out) == (1, 1, 1, 1)
    queue = browse(workshop.reviewer).get("/p/w/grading/").text
    assert ("time limit" in queue, "<kbd>c</kbd>" in queue) == (True, False)


@pytest.mark.slow
def test_an_authors_own_proof_is_checked(workshop, coq):
    workshop.lineup(wrong_needed=0)
    checked, unchecked = (
        workshop.draft("Zero is neutral.", "exact I.", **THEOREM | {"header": f"(* {n} *)"}) for n in (1, 2)
    )
    own_proofs.check_draft(checked, by=workshop.author)
    workshop.work()
    with pytest.raises(Refusal, match="Your own proof does not check"):
        screening.submit(checked, by=workshop.author)
    screening.submit(unchecked, by=workshop.author)
    workshop.work()
    assert unchecked.findings.get(kind="own-proof-fails").status == "open"
    workshop.amend(unchecked, answer="reflexivity.")
    workshop.work()
    assert unchecked.findings.get(kind="own-proof-fails").status == "resolved"


@pytest.mark.slow
def test_a_solver_compiles_its_tries(workshop, coq, provider, browse):
    workshop.submitted("Zero is neutral.", "reflexivity.", **THEOREM)
    workshop.answering(
        block("exact I.", then="RUN"), block("reflexivity.", then="RUN"), block("reflexivity.")
    )
    attempt = workshop.run(tools=["compile"], turns=5).attempts.get()
    assert [seen.prompt.split("````\n")[1][:6] for seen in provider.requests[1:]] == ["Failed", "Proved"]
    assert (attempt.outcome, attempt.calls.count()) == ("correct", 3)
    assert "Turn 1, with Coq" in browse(workshop.author).get(f"/p/w/attempts/{attempt.pk}/").text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tried", "outcome", "reason"),
    [("reflexivity.", "correct", "Proved"), ("exact I.", "incorrect", "no code block")],
)
def test_a_last_reply_without_code_stands_on_a_try_that_was_proved(workshop, coq, tried, outcome, reason):
    workshop.submitted("Zero is neutral.", "reflexivity.", **THEOREM)
    workshop.answering(block(tried, then="RUN"), Answer("That was my proof."))
    attempt = workshop.run(tools=["compile"], turns=5).attempts.get()
    assert (attempt.outcome, reason in attempt.verdict.reason) == (outcome, True)


@pytest.mark.parametrize("verdict", ["correct", "incorrect"])
def test_no_file_speaks_for_a_missing_checker(workshop, no_coq, verdict):
    question = workshop.submitted("Zero is neutral.", "reflexivity.", **THEOREM)
    row = json.dumps({"question": question.label, "response": "Admitted.", "verdict": verdict})
    import_attempts(workshop.project, read_attempts("a.jsonl", row.encode(), stage="s", model="m"), by=None)
    workshop.work()
    assert (Attempt.objects.get().outcome, workshop.results().stages[0].models[0].correct) == ("undecided", 0)


def test_an_answer_to_another_goal_is_stale(workshop):
    question = workshop.submitted(
        "Prove it.", "ARITH_TAC", kind="hol-light", formal_statement="`!n. n < SUC n`"
    )

    def imported(query):
        content = f"problem_id,query,answer\n{question.label},{query},ARITH_TAC\n".encode()
        report = import_attempts(
            workshop.project, read_attempts("a.csv", content, stage="s", model="m"), by=None
        )
        return report.imported, report.stale

    assert list(map(imported, ("`!n. n <= SUC n`", "!n.  n < SUC n", "`!n. n < SUC n`"))) == [
        (1, 1),
        (1, 0),
        (0, 0),
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"formal_statement": "theorem t : True"}, "no “kind”"),
        ({"kind": "lean4", "formal_statement": "def f := 1"}, "a named theorem"),
        (
            {"kind": "lean4", "formal_statement": "theorem t : True := by trivial", "answer": ""},
            "Leave the proof out",
        ),
    ],
)
def test_a_faulty_formal_question_is_refused_on_import(workshop, row, message):
    parsed = read_questions(
        "q.jsonl", json.dumps({"statement": "Prove it.", "answer": "trivial"} | row).encode()
    )
    with pytest.raises(Refusal, match=message):
        import_questions(workshop.project, parsed, by=None, accept=True, skip_bad_rows=False)


def test_a_checker_holds_one_slot_until_it_has_loaded(workshop, settings):
    settings.CHECKER_THREADS = 2
    stage = workshop.plan()
    first, second, third, other = (
        Check.objects.create(
            revision=workshop.submitted(f"Count {n}.").current, stage=stage, language=language
        ).pk
        for n, language in enumerate(["hol-light"] * 3 + ["python"])
    )
    assert checks.reserve() == [first, other]
    Check.objects.filter(pk=other).update(state="done", worker=workshop.worker)
    assert checks.reserve() == []
    Check.objects.filter(pk=first).update(state="done", worker=workshop.worker)
    assert checks.reserve() == [second, third]


def test_commands_do_not_wait_for_what_an_author_checks_in_a_draft(workshop):
    own_proofs.check_draft(workshop.draft("Zero is neutral.", "reflexivity.", **THEOREM), by=workshop.author)
    finish_grading(workshop.project, pytest.fail)
    assert Check.objects.get().is_waiting


def test_a_solver_computes_in_the_sandbox_and_every_turn_is_on_record(workshop, provider, browse):
    required("bubblewrap", "bwrap")
    workshop.submitted()
    last_try = block("print(1)", "python", r"$\boxed{27}$ ``` RUN")
    workshop.answering(block("print(6 + 15 + 6)", "python", "**RUN**"), block("1 + 1", "gp", "RUN"), last_try)
    stage = workshop.run(tools=["python"], turns=2)
    attempt, (first, second, third) = stage.attempts.get(), provider.requests
    assert ("up to 2 times" in first.prompt, "PARI" in first.prompt) == (True, False)
    assert (
        "\n27\n" in second.prompt,
        "not on offer" in third.prompt,
        "No runs are left" in third.prompt,
    ) == (True,) * 3
    assert (len(third.body["messages"]), attempt.outcome, attempt.output_tokens) == (5, "correct", 60)
    assert attempt.cost == stage.budget.spent == sum(call.cost for call in attempt.calls.all())
    client = browse(workshop.colleague)
    assert "print(6 + 15 + 6)" in client.get(f"/p/w/attempts/{attempt.pk}/").text
    assert "solver (with tools)" in client.get(f"/p/w/results/stages/{stage.pk}/").text


def test_tools_are_off_by_default(workshop, provider):
    workshop.submitted()
    workshop.answering(block("print(27)", "python", "RUN"))
    workshop.run()
    assert (len(provider.requests), "RUN" in provider.requests[0].prompt, Check.objects.count()) == (
        1,
        False,
        0,
    )


GOALS = {
    "one/setup.ml": "let double = new_definition `double n = n + n`;;\r\n",
    "one/query.txt": "\ufeff`double 0 = 0`",
    "two/setup.ml": "",
    "two/query.txt": "`T`",
    "two/answer.txt": "REWRITE_TAC[]",
    "three/query.txt": "`F`",
    "problems.csv": "problem_id,category,query\none,bit_vector,`double 0 = 0`\ntwo,generic,`T`\n",
}


def test_a_folder_of_goals_and_its_zip_give_the_same_questions(workshop, tmp_path, no_coq):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, text in GOALS.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(text.encode())
            archive.writestr(name, text)
    parsed = read_goal_folder(tmp_path)
    assert parsed == read_questions("goals.zip", packed.getvalue())
    assert [(row.place, row.message) for row in parsed.bad_rows] == [
        ("folder three", "Its setup.ml is missing or damaged.")
    ]
    import_questions(workshop.project, parsed, by=None, accept=True, skip_bad_rows=True)
    assert [
        (q.label, q.state, q.text.formal_statement, q.text.answer, q.text.tags)
        for q in workshop.project.questions.all()
    ] == [
        ("one", "accepted", "`double 0 = 0`", "", ["bit_vector"]),
        ("two", "accepted", "`T`", "REWRITE_TAC[]", ["generic"]),
    ]
    assert not Finding.objects.exists()


def test_an_answer_column_is_a_response_only_beside_a_query():
    answers = read_attempts(
        "a.csv", b"problem_id,category,query,answer\none,generic,`T`,MESON_TAC[]\n", stage="s", model="m"
    )
    assert [(row.question, row.run, row.response) for row in answers.rows] == [("one", 1, "MESON_TAC[]")]
    assert read_attempts("a.csv", b"problem_id,answer\none,27\n", stage="s", model="m").rows == []
