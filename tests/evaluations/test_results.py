import csv
import io
import json
import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from evaluations import catalogue, verdicts
from evaluations.attempt_files import read_attempts
from evaluations.grading import grade_now
from evaluations.importing import import_attempts
from evaluations.models import Attempt
from evaluations.results import results_of
from evaluations.scores import project_tables, report
from evaluations.scores.leaderboard import Leaderboard
from problembook.projects.models import Project
from questions.files import read_questions
from questions.importing import import_questions
from questions.states import Move, move
from tests.standin import Answer
from tests.workshop import boxed, vote

# For each stage its runs, and the questions that each of its models solves.
LEIPZIG = {
    "Single shot": (1, [range(44), range(44, 59), range(13), range(10), range(6)]),
    "Many runs": (20, [range(9, 84), range(44), range(40)]),
    "Heavy thinking": (3, [range(10, 98), range(6, 62)]),
}


def lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def fill(project, questions, attempts):
    rows = (
        {"id": f"q{n}", "statement": f"Problem {n}?", "answer": "27", "tags": ["Odd" if n % 2 else "even"]}
        for n in range(questions)
    )
    import_questions(
        project, read_questions("q.jsonl", lines(rows)), by=None, accept=True, skip_bad_rows=False
    )
    import_attempts(project, read_attempts("a.jsonl", lines(attempts)), by=None)
    grade_now(project)


def leipzig_attempts():
    for stage, (runs, models) in LEIPZIG.items():
        for model, solved in enumerate(models):
            best, wrong_left = (stage, model) == ("Many runs", 0), 1389 - 1043
            for question in range(100):
                correct = (question in solved) * (
                    14 - (question < 16) if best else 1 + (runs > 1 and question % 2)
                )
                for run in range(1, runs + 1):
                    wrong_left -= run > correct
                    response = "27" if run <= correct else "" if best and wrong_left < 0 else "26"
                    place = {
                        "question": f"q{question}",
                        "stage": stage,
                        "model": f"{stage[0]}{model}",
                        "run": run,
                    }
                    yield place | {"response": response and rf"\boxed{{{response}}}"}


def table(client, name, query=""):
    response = client.get(f"/p/w/results/tables/{name}.csv?{query}")
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_leipzigs_published_totals(workshop, browse):
    fill(workshop.project, 100, leipzig_attempts())
    stages, client = workshop.results().stages, browse(workshop.colleague)
    assert Attempt.objects.count() == 7100
    assert [stage.unsolved_after for stage in stages] == [41, 16, 2]
    assert [[model.solved for model in stage.models] for stage in stages] == [
        [44, 15, 13, 10, 6],
        [75, 44, 40],
        [88, 56],
    ]
    best = stages[1].models[0]
    assert (best.correct, best.answered, best.runs, best.solved_twice) == (1043, 1389, 2000, 75)
    assert {times: count for times, count in enumerate(best.histogram) if count} == {0: 25, 13: 7, 14: 68}
    assert best.scores.accuracy + best.scores.when_answered == pytest.approx([0.5215] * 2 + [1043 / 1389] * 2)
    assert best.scores.pass_at_k[-1] == pytest.approx([0.75, 0.75])

    first, second = (model.id for model in stages[2].models)
    assert [row[1:] for row in table(client, "cross", f"entry={first}&other={second}")[1:]] == [
        ["52", "36"],
        ["4", "8"],
    ]
    solved_in = [row[1] for row in table(client, "questions")[1:]]
    assert [solved_in.count(name) for name in (*LEIPZIG, "unsolved")] == [59, 25, 14, 2]


@pytest.fixture
def small(workshop):
    """Two stages, the second with two runs, and every kind of ending."""
    marks = {"A": {"response": r"\boxed{27}"}, "x": {"response": r"\boxed{1}"}, "-": {"response": ""}}
    marks |= {"?": {"response": r"\boxed{\text{the usual number}}"}, "!": {"error": "Timed out."}}
    played = {("One", "=a", 1): "Axxx!x", ("One", "b$", 1): "AAx-xx"}
    played |= {
        ("Two", "=a", 1): "AxA?xx",
        ("Two", "=a", 2): "AAx-xx",
        ("Two", "c", 1): "xxA",
        ("Two", "c", 2): "xAA",
    }
    attempts = [
        {"question": f"q{n}", "stage": stage, "model": model, "run": run, "output_tokens": 100 * run}
        | marks[mark]
        for (stage, model, run), own in played.items()
        for n, mark in enumerate(own)
    ]
    fill(workshop.project, 6, attempts)
    return [stage.pk for stage in workshop.project.stages.all()]


def test_every_count_leads_to_as_many_attempts_or_questions(workshop, browse, small):
    workshop.submitted("Never attempted?", tags=["Odd"])
    client, sheet = browse(workshop.colleague), results_of(workshop.project)
    tables = [
        *(make(sheet) for make in report.PROJECT_TABLES.values()),
        *report.stage_report(sheet, sheet.rounds[1]).tables.values(),
        project_tables.cross(sheet, *list(sheet.entries)[1::2]),
    ]
    cells = [pair for table in tables for row in table.rows for pair in zip(table.columns, row, strict=True)]
    counts = [
        (column, value) for column, value in cells if value.behind and list(map(type, value.figures)) == [int]
    ]
    assert len(counts) > 50
    for column, value in counts:
        listed = client.get("/p/w/attempts/", value.behind).text
        attempts, questions = re.search(r"<h1>(\d+) attempts? on (\d+) question", listed).groups()
        of_attempts = column.heading in ("Runs", "Answered", "Correct", "Undecided", "Failed")
        assert (listed.count('class="cell'), attempts if of_attempts else questions) == (
            int(attempts),
            value.text,
        ), value


def test_a_leaderboard_says_what_differs_and_ranks_only_full_rows(workshop, browse, small):
    client = browse(workshop.colleague)
    _, full, partial = table(client, "leaderboard", f"stage={small[1]}")
    assert (full[:4], partial[:4]) == (["'=a", "1", "1", "6"], ["c", "", "", "3"])
    assert [float(share) for share in full[4:6]] == pytest.approx([100 * 4 / 12, 100 * 5 / 12], abs=0.001)
    page = client.get(f"/p/w/results/stages/{small[1]}/").text
    for note in (
        "all 6 questions is ranked; c attempted 3.",
        "1 undecided answer is counted",
        "6 attempts are missing",
        "on the 3 questions that both attempted",
    ):
        assert note in page


def played(*stages):
    """Each stage gives its models' answers by question: A is right, x wrong, and a space no attempt."""
    return [
        {"question": f"q{n}", "stage": f"S{place}", "model": model, "run": 1}
        | {"response": rf"\boxed{{{27 if mark == 'A' else 1}}}"}
        for place, stage in enumerate(stages)
        for model, marks in stage.items()
        for n, mark in enumerate(marks)
        if mark != " "
    ]


def test_a_question_with_no_standing_attempt_is_told_from_the_unsolved(workshop, browse):
    fill(workshop.project, 3, played({"a": "Ax"}))
    client = browse(workshop.colleague)
    assert [row[1] for row in table(client, "questions")[1:]] == ["S0", "unsolved", "not attempted"]
    assert table(client, "funnel")[1][-3:] == ["2", "0", "1"]


@pytest.mark.parametrize(("second", "asked"), [(" Ax", 2), (" A ", 3), ("AA ", 3)])
def test_an_imported_stage_on_exactly_the_unsolved_is_known_as_one(workshop, second, asked):
    fill(workshop.project, 3, played({"a": "Axx"}, {"a": second}))
    whole = results_of(workshop.project).rounds[1]
    for stage in (whole, *results_of(workshop.project, stage=whole.id).rounds):
        assert (len(stage.asked), stage.only_unsolved) == (asked, asked == 2)


def test_a_model_looks_the_same_in_every_stages_figures(workshop):
    rows = played({"a": "A", "b": "x"}, {"c": "A", "b": "A"})
    fill(workshop.project, 1, [row | {"output_tokens": 5} for row in rows])
    looks = {
        point.look
        for stage in workshop.project.stages.all()
        for point in report.STAGE_FIGURES["tokens"](
            Leaderboard(results_of(workshop.project, stage=stage.pk).rounds[0])
        ).points
    }
    assert len(looks) == len({look.colour for look in looks}) == 3


def test_models_on_different_questions_are_not_compared(workshop):
    fill(workshop.project, 2, played({"a": "A ", "b": " x"}))
    sheet = results_of(workshop.project)
    (row,) = report.stage_report(sheet, sheet.rounds[0]).tables["comparisons"].rows
    assert [value.text for value in row[2:]] == ["They share no question", "0", "–", "–"]


def test_results_narrow_to_a_subject_or_to_open_models(workshop, browse, small):
    catalogue.describe(
        catalogue.external_model(workshop.project, "b$"), {"weights": "open", "parameters": "7"}, by=None
    )
    client = browse(workshop.colleague)
    assert [row[0] for row in table(client, "leaderboard", f"stage={small[0]}&weights=open")[1:]] == ["b$"]
    assert table(client, "funnel", "subject=ODD")[1][:3] == ["One", "3", "1"]
    assert [row[:3] for row in table(client, "subjects", f"stage={small[0]}")[1:]] == [
        ["even", "3", "33.3333"],
        ["Odd", "3", "33.3333"],
    ]
    (stage, *_) = client.get("/api/v1/projects/w/results/").json()["stages"]
    assert [1 / 3, 1 / 3] in [model["scores"]["by_subject"]["Odd"] for model in stage["models"]]


def test_every_figure_downloads_and_no_page_loads_a_response(workshop, browse, small):
    client = browse(workshop.colleague)
    with CaptureQueriesContext(connection) as queries:
        pages = [
            client.get(f"/p/w/results/{page}").text for page in ("", f"stages/{small[1]}/", "questions/")
        ]
        client.get("/p/w/attempts/")
    assert not [query for query in queries if "evaluations_response" in query["sql"]]
    links = {
        unescape(link)
        for page in pages
        for link in re.findall(r'href="(/p/w/results/\w+/[-\w]+\.[^"]+)"', page)
    }
    starts = {"svg": b"<?xml", "pdf": b"%PDF", "tex": b"% Needs", "csv": b""}
    for link in links:
        response = client.get(link)
        assert (
            response.status_code,
            response.content.startswith(starts[re.search(r"\.(\w+)", link)[1]]),
        ) == (200, True), link
    assert {re.search(r"figures/(.*)\.", link)[1] for link in links if "figures" in link} == {
        "funnel",
        "heat-map",
        "pass-at-k",
        "histogram",
        "tokens",
    }


def test_single_questions_results_are_kept_from_those_who_may_not_see_attempts(workshop, browse, small):
    Project.objects.update(members_see_answers=False)
    client = browse(workshop.colleague)
    assert (len(table(client, "questions")), len(table(client, "totals"))) == (1, 5)
    assert "0 attempts" in client.get("/p/w/attempts/").text


def test_results_name_a_model_that_screened_or_judged_itself(workshop, provider):
    solver, other = workshop.model(), workshop.model("other", effort="high")
    workshop.lineup(screening_models=[solver], judge_models=[solver], wrong_needed=1)
    provider.script = lambda seen: (
        vote(seen, "incorrect") if "CANDIDATE" in seen.prompt else boxed(r"\text{some lines}")
    )
    question = workshop.draft()
    workshop.screen(question)
    move(question, Move.SUBMIT, by=workshop.author)
    workshop.run(solver, other)
    assert workshop.results().stages[0].notes == [
        "2 verdicts were given by models.",
        "These questions were screened by solver, which selects for wrong answers.",
        "Some answers of solver were judged by the model that gave them.",
        "The rows differ in effort.",
    ]


@pytest.mark.django_db(transaction=True)
def test_remembered_results_follow_every_change(workshop):
    question = workshop.submitted()

    def correct():
        sheet = results_of(workshop.project)
        return sum(stage.total["correct"] for stage in sheet.rounds), results_of(workshop.project) is sheet

    workshop.answering("27", Answer("It is the usual number."))
    workshop.start(runs=2)
    assert correct() == (0, False)
    workshop.work()
    assert correct() == (1, True)
    verdicts.decide(
        Attempt.objects.get(outcome="undecided"), outcome="correct", reason="", by=workshop.reviewer
    )
    assert correct() == (2, True)
    workshop.amend(question, answer="28")
    assert correct() == (0, False)
    workshop.work()
    workshop.amend(question, answer="27")
    workshop.work()
    assert correct() == (2, True)
    workshop.amend(question, statement="Another question?")
    assert correct() == (0, True)
