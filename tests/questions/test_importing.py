import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from problembook.errors import Refusal
from problembook.projects.membership import create_project
from problembook.projects.models import Project
from questions.files import read_questions
from questions.importing import import_questions
from releases.sources import Live
from tests.shared_data import shared_file

FULL = {
    "id": "a/1",
    "title": "The answer is seven",
    "statement": "Find $\\Pic(X)$.\n\nBe brief.",
    "answer": "007",
    "answer_type": "judge",
    "also_accept": ["7", "VII"],
    "solution": "By $\\secret$.",
    "references": "A book.",
    "macros": "\\DeclareMathOperator{\\Pic}{Pic}\n\\newcommand{\\secret}{7}",
    "tags": ["curves, surfaces"],
    "authors": ["Contributor"],
}


def take(project, *rows, accept=True, skip_bad_rows=False):
    content = "".join(json.dumps(row) + "\n" for row in rows).encode()
    parsed = read_questions("questions.jsonl", content)
    return import_questions(project, parsed, by=None, accept=accept, skip_bad_rows=skip_bad_rows)


def exported(project, with_answers=True):
    return list(Live(project).book(with_answers=with_answers).questions())


def test_an_export_with_answers_imports_to_the_same_questions(workshop):
    take(workshop.project, FULL, {"id": "b", "statement": "Two?", "answer": "4, 5"})
    first = exported(workshop.project)
    other = create_project(Project(name="Other", slug="other"), by=None)
    take(other, *first)
    assert exported(other) == first
    assert first[0].items() >= FULL.items()


def test_an_export_without_answers_holds_nothing_that_gives_one_away(workshop):
    take(workshop.project, FULL)
    workshop.submitted()
    public = {name: FULL[name] for name in ("id", "statement", "tags", "authors")}
    assert exported(workshop.project, False) == [
        public | {"kind": "answer", "macros": "\\DeclareMathOperator{\\Pic}{Pic}"}
    ]


def test_importing_twice_makes_no_duplicates(workshop):
    rows = [FULL, {"statement": "No id?", "answer": "1"}, {"statement": "No answer?"}]
    take(workshop.project, *rows)
    assert take(workshop.project, *rows).known == 3
    states = list(workshop.project.questions.values_list("label", "state"))
    assert states == [("a/1", "accepted"), ("Q002", "accepted"), ("Q003", "draft")]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"id": "a/1", "answer": "8"}, "A different question already has this id"),
        ({"answer_type": "feeling"}, "feeling"),
        ({"kind": "riddle"}, "riddle"),
        ({"statement": "x" * 50_001}, "over 50,000 characters"),
        ({"id": "x" * 201}, "at most 200"),
    ],
)
def test_a_bad_row_is_named_and_stops_the_rest(workshop, change, cause):
    take(workshop.project, FULL)
    rows = [FULL | {"id": "good"}, FULL | {"id": "bad"} | change]
    with pytest.raises(Refusal, match=f"line 2.*{cause}"):
        take(workshop.project, *rows)
    assert workshop.project.questions.count() == 1
    assert take(workshop.project, *rows, skip_bad_rows=True).imported == 1


def test_an_upload_is_previewed_before_anything_is_saved(workshop, browse):
    content = shared_file("imo-answerbench.csv").read_bytes()

    def upload(**choices):
        form = {"file": SimpleUploadedFile("imo.csv", content), "accept": "on", **choices}
        return browse(workshop.organiser, htmx=True).post("/p/w/questions/import/", form)

    preview = upload().text
    assert "399 new questions" in preview
    assert "imo-bench-algebra-036" in preview
    assert upload(confirmed="").status_code == 409
    assert workshop.project.questions.count() == 0
    upload(confirmed="", skip_bad_rows="on")
    assert workshop.project.questions.filter(state="accepted").count() == 399


def test_a_prefix_lets_clashing_ids_in(workshop, api):
    workshop.draft()
    file = SimpleUploadedFile("q.csv", b"id,statement\nQ001,Another?\n")
    api(workshop.organiser).post(
        "/api/v1/projects/w/questions/import/", {"file": file, "id_prefix": "old-"}, "multipart"
    )
    assert list(workshop.project.questions.values_list("label", flat=True)) == ["Q001", "old-Q001"]
