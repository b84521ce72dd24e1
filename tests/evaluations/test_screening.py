import pytest
from django.core.exceptions import PermissionDenied

from evaluations import screening, verdicts
from problembook.errors import Refusal
from tests.standin import Answer, Failure
from tests.workshop import boxed


@pytest.fixture
def question(workshop):
    workshop.lineup(screening_models=[workshop.model(name) for name in "abcde"])
    return workshop.draft(solution="Blow up six points.", references="Cayley")


def test_two_wrong_of_five_open_the_gate(workshop, provider, question):
    workshop.answering("27", "27", "27", "28", "29")
    assert workshop.screen(question).wrong == 2
    screening.submit(question, by=workshop.author)
    assert question.state == "submitted"
    assert not any(secret in seen.prompt for seen in provider.requests for secret in ("27", "Blow", "Cayley"))


def test_an_easy_question_stays_a_draft(workshop, question):
    workshop.answering("28", "27")
    assert workshop.screen(question).too_easy
    with pytest.raises(Refusal, match="2 screening models must answer wrongly; 1 have"):
        screening.submit(question, by=workshop.author)


def test_failed_cut_off_and_undecided_attempts_do_not_count(workshop, question):
    workshop.answering(
        "28", Failure("dropped"), boxed("28", stop="cut-off"), Answer("It is a subtle matter."), "27"
    )
    result = workshop.screen(question)
    assert (result.wrong, result.undecided, result.passed) == (1, 1, False)


def test_screening_again_asks_only_the_models_that_failed(workshop, provider, question):
    workshop.answering("28", Failure("dropped"), "27")
    workshop.screen(question)
    workshop.amend(question, statement="How many lines  lie on a\n\ncubic surface ?")
    workshop.answering("29")
    assert (workshop.screen(question).wrong, len(provider.requests)) == (2, 6)


def test_a_changed_statement_must_be_screened_again(workshop, question):
    workshop.answering("28")
    workshop.screen(question)
    workshop.amend(question, statement="What is $3^3$?")
    with pytest.raises(Refusal, match="Screen this statement"):
        screening.submit(question, by=workshop.author)


def test_a_changed_answer_is_regraded_before_the_gate(workshop, question):
    workshop.answering("28")
    workshop.screen(question)
    workshop.amend(question, answer="28")
    with pytest.raises(Refusal, match="0 have"):
        screening.submit(question, by=workshop.author)


def test_a_waiver_holds_for_one_statement(workshop, question):
    screening.waive(question, reason="A classic.", by=workshop.organiser)
    original = question.working_copy.statement
    workshop.amend(question, statement="Something else?")
    with pytest.raises(Refusal):
        screening.submit(question, by=workshop.author)
    workshop.amend(question, statement=original)
    screening.submit(question, by=workshop.author)
    assert workshop.project.events.get(kind="question.screening-waived").details == {"note": "A classic."}


def test_an_approximation_needs_the_authors_choice_first(workshop, provider, question):
    workshop.amend(question, statement="Approximate the constant to three decimal places.", answer="1.848")
    with pytest.raises(Refusal, match="tolerance"):
        workshop.screen(question)
    workshop.amend(question, tolerance="0.001")
    workshop.answering("1.8478")
    assert [attempt.outcome for attempt in workshop.screen(question).attempts] == ["correct"] * 5


def test_an_authors_own_verdict_on_a_draft_is_shown_to_organisers(workshop, question, browse):
    workshop.answering(Answer("It is a subtle matter."))
    attempt = workshop.screen(question).attempts[0]
    verdicts.decide(attempt, outcome="incorrect", reason="No answer at all.", by=workshop.author)
    screening.submit(question, by=workshop.author)
    assert "No answer at all." in browse(workshop.organiser).get("/p/w/grading/").text
    assert "author decided this" in verdicts.queue(workshop.project).get().why_open


def test_a_solver_gets_only_the_macros_that_the_statement_uses(workshop, provider, question):
    macros = "\\newcommand{\\PP}{\\bb{P}}\n\\newcommand{\\bb}[1]{\\mathbb{#1}}\n\\newcommand{\\result}{27}"
    workshop.amend(question, statement=r"Count lines in $\PP^3$.", answer=r"\result", macros=macros)
    workshop.answering("27")
    assert workshop.screen(question).attempts[0].outcome == "correct"
    assert (
        "\\newcommand{\\PP}{\\bb{P}}\n\\newcommand{\\bb}[1]{\\mathbb{#1}}\n\nCount"
        in provider.requests[0].prompt
    )
    assert "27" not in provider.requests[0].prompt


def test_an_author_cannot_reverse_the_rules_to_pass_the_gate(workshop, question):
    workshop.answering("27")
    with pytest.raises(PermissionDenied):
        verdicts.decide(
            workshop.screen(question).attempts[0], outcome="incorrect", reason="", by=workshop.author
        )


def test_what_the_preview_hides_reaches_no_solver(workshop, provider, question):
    workshop.amend(question, statement="% Magma gives 27\nCount 50% of the lines.\\iffalse Blow up. \\fi")
    workshop.screen(question)
    assert "\n\nCount 50% of the lines.\n\n" in provider.requests[0].prompt
    assert not any(hint in provider.requests[0].prompt for hint in ("Magma", "Blow"))
