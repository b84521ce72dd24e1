import json
import random

import pytest

from questions import similarity
from questions.files import read_questions
from questions.importing import import_questions
from questions.states import Move, move
from reviews import findings
from reviews.models import Finding
from tests.shared_data import shared_file

LONG = (
    "Let X be a general quintic threefold in projective four-space, and count the {} rational curves on it."
)


def pairs(found):
    return sorted((finding.question.label, finding.other.label) for finding in found)


def test_leipzigs_near_duplicates_are_found_on_import(workshop):
    path = shared_file("leipzig-questions.jsonl")
    parsed = read_questions(path.name, path.read_bytes())
    import_questions(workshop.project, parsed, by=None, accept=False, skip_bad_rows=False)
    assert pairs(Finding.objects.all()) == [("Q023", "Q071"), ("Q071", "Q023")]


def test_sketches_find_a_reworded_statement_among_many():
    chance = random.Random(5)
    texts = [[f"w{chance.randrange(300)}" for _ in range(60)] for _ in range(500)]
    reworded = [
        [word if place % 12 else "other" for place, word in enumerate(words)] for words in texts[:100]
    ]
    stored, sought = ([similarity.sketch(" ".join(words)) for words in each] for each in (texts, reworded))
    index = similarity.SketchIndex(enumerate(stored), sought)
    assert all(key in index.candidates(-1, sketch) for key, sketch in enumerate(sought))


def test_an_author_is_warned_only_of_what_they_may_read(workshop, browse):
    workshop.submitted(LONG.format("linear"), by=workshop.colleague)
    workshop.draft(LONG.format("conic"), by=workshop.colleague)
    own = workshop.draft(LONG.format("cubic"))
    page = browse(workshop.author).get("/p/w/questions/3/edit/")
    assert [twin.label for twin in page.context["twins"]] == ["Q001"]

    workshop.submitted(own.working_copy.statement)
    own.delete()
    assert pairs(findings.visible_findings(workshop.author)) == [("Q001", "Q004"), ("Q004", "Q001")]
    assert ("Q004", "Q002") in pairs(findings.visible_findings(workshop.organiser))
    assert "conic" not in browse(workshop.organiser).get("/p/w/questions/4/").text


def test_the_doubt_goes_when_one_is_withdrawn_or_rewritten(workshop):
    first, second = workshop.submitted(LONG.format("linear")), workshop.submitted(LONG.format("conic"))
    move(first, Move.WITHDRAW, by=workshop.author)
    assert not Finding.objects.exists()
    move(first, Move.RESTORE, by=workshop.author)
    assert Finding.objects.count() == 2
    workshop.amend(second, statement="What is the order of the Monster?")
    assert not Finding.objects.exists()


@pytest.mark.parametrize(
    ("kind", "first", "second", "same"),
    [
        ("hol-light", "!n. n < SUC n", "!n. n <= SUC n", False),
        ("hol-light", "!m n. m < n ==> m <= n", "!m n. n < m ==> m <= n", False),
        ("hol-light", "!p. p ==> T", "!p. p ==> F", False),
        ("hol-light", "!n. n < SUC n", "`!k.k<SUC k`;;", True),
        ("lean4", "theorem t (a b : Nat) : a + b = b + a", "theorem t (a b : Nat) : a * b = b * a", False),
        ("lean4", "theorem t (a : Nat) : a = a", "theorem t (a : Int) : a = a", False),
        (
            "lean4",
            "theorem t (a b : Nat) : a + b = b + a",
            "lemma u (x y : Nat) :\n x + y = y + x := sorry",
            True,
        ),
        ("coq", "Theorem t : f 0 = 1.", "Theorem t : g 0 = 1.", False),
        ("coq", "Theorem t : forall n, n + 0 = n.", "Lemma u : forall m, m + 0 = m. Admitted.", True),
    ],
)
def test_formal_questions_are_twins_only_if_they_state_the_same(workshop, kind, first, second, same):
    for statement in (first, second):
        workshop.submitted("Prove it.", "A proof.", kind=kind, formal_statement=statement)
    assert Finding.objects.filter(kind="near-duplicate").count() == 2 * same


def test_hol_lights_own_goals_raise_no_flood():
    goals = [
        json.loads(line)["goal"] for line in shared_file("hol-light-goals.jsonl").read_text().splitlines()
    ]
    assert len({similarity.gist_of("hol-light", goal) for goal in goals}) == len(goals)
