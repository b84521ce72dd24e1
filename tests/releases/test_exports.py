import json

import pytest

from evaluations import stages
from evaluations.attempt_files import read_attempts
from evaluations.grading import grade_now
from evaluations.importing import import_attempts
from evaluations.results import results_of
from evaluations.scores import project_tables
from evaluations.scores.summary import summary
from problembook.accounts.models import User
from problembook.errors import Refusal
from problembook.projects.membership import create_project
from problembook.projects.models import Project
from questions.files import read_questions
from questions.importing import import_questions
from questions.models import Question
from releases import delivery
from releases.exports import FORMATS, Export, exported
from releases.sources import Live
from reviews import peers
from tests.releases.conftest import REVEALING, readable
from tests.standin import Answer, Failure
from tests.workshop import boxed


def new_project_from(content, filename="questions.jsonl"):
    project = create_project(Project(name="Copy", slug=f"copy{Project.objects.count()}"), by=None)
    import_questions(project, read_questions(filename, content), by=None, accept=True, skip_bad_rows=False)
    return project


def test_without_answers_no_format_reveals_one_or_a_mail_address(publisher):
    Question.objects.update(credited=["Emmy Noether <emmy@example.org>", "someone@example.org"])
    for name, offered in FORMATS.items():
        if offered.needs_answers:
            with pytest.raises(Refusal, match="reveals the answers"):
                publisher.export(name)
        elif name != "parquet":  # It is compressed, and holds the same rows as the rest.
            text = readable(publisher.export(name))
            assert [secret for secret in (*REVEALING, "@example.org") if secret in text] == [], name
            assert name == "results" or ("FIRST" in text and "Emmy Noether" in text and "rk" in text), name


def test_whoever_declines_credit_is_not_named(publisher):
    User.objects.update(declines_credit=True)
    assert [json.loads(line)["authors"] for line in publisher.export().splitlines()] == [[]] * 3


@pytest.mark.parametrize("name", ["jsonl", "csv", "xlsx", "parquet"])
def test_importing_an_export_gives_the_same_questions(publisher, name):
    publisher.workshop.amend(publisher.questions[0], answer="4, 5", also_accept=["-1", "=x"], tags=["a, b"])
    publisher.accept(publisher.questions[0])
    before = publisher.export(with_answers=True)
    publisher.project = new_project_from(publisher.export(name, with_answers=True), f"questions.{name}")
    assert publisher.export(with_answers=True) == before


def test_importing_the_attempts_reproduces_the_results(publisher, provider):
    workshop = publisher.workshop
    heavy = workshop.model("heavy", effort="high", weights="open", parameters="70")
    workshop.answering(
        *(boxed("314159"), Answer("No.", stop="refused"), Answer("Let", stop="cut-off"), Failure("too-long")),
        *(Answer("I cannot solve this."), Answer("It is the usual number."), boxed("1")),
    )
    workshop.run(heavy, runs=4, only_unsolved=True)
    publisher.freeze()
    workshop.run(heavy, release="1.0")
    workshop.amend(publisher.questions[0], statement="Another statement?")
    publisher.accept(publisher.questions[0])
    stages.start(publisher.stage, by=None)
    workshop.work()
    exported_attempts = publisher.export("attempts", with_answers=True)
    rows = [json.loads(line) for line in exported_attempts.splitlines()]
    assert (len(rows), rows[0]["counted"], rows[0]["prompt"][:12], rows[0]["token_limit"]) == (
        15,
        False,
        "As released:",
        1000,
    )

    copy = new_project_from(publisher.export(with_answers=True))
    report = import_attempts(copy, read_attempts("attempts.jsonl", exported_attempts), by=None)
    grade_now(copy)

    def figures(project):
        found = summary(results_of(project))["stages"]
        for stage in found:
            for model in stage["models"]:
                del model["id"], model["imported"]
            del stage["id"], stage["notes"]
        return found

    # The third stage has an attempt on the release's statement, which the copy does not have.
    assert (report.imported, figures(copy)[:2]) == (15, figures(workshop.project)[:2])
    settings = [project_tables.settings(results_of(each)).csv() for each in (copy, workshop.project)]
    assert settings[0].splitlines()[:3] == settings[1].splitlines()[:3]
    assert [stage["unsolved_after"] for stage in figures(copy)] == [2 + 1, 2, 2]
    assert import_attempts(copy, read_attempts("attempts.jsonl", exported_attempts), by=None).known == 15


def test_a_blind_organiser_cannot_export_the_answer(publisher, browse):
    organiser = publisher.workshop.organiser
    peers.assign(publisher.questions[0], reviewer=organiser, by=organiser)
    assert browse(organiser).post("/p/w/export/", {"with_answers": "on"}).status_code == 409
    assert browse(organiser).post("/p/w/export/").status_code == 200


def test_a_folder_replaces_an_earlier_export_and_nothing_else(publisher, tmp_path):
    def write(name, out, with_answers=False):
        export = Export(Live(publisher.project), name, with_answers)
        delivery.check_destination(export, out)
        with exported(export, by=None) as path:
            delivery.deliver(export, path, out)

    out = tmp_path / "out"
    write("inspect", out, with_answers=True)
    (out / "notes.txt").write_text("Mine.")
    write("huggingface", out)
    assert not any(b"314159" in path.read_bytes() for path in out.rglob("*") if path.is_file())
    assert (out / "notes.txt").read_text() == "Mine."
    (out / "SHA256SUMS").unlink()
    with pytest.raises(Refusal, match="holds other files"):
        write("html", out)
