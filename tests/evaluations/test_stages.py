"""Steering stages, and the results that come of them."""

import pytest

from evaluations import catalogue, consent, stages
from evaluations.progress import progress_of
from problembook.errors import Refusal
from questions.states import Move, move
from tests.standin import Answer, Failure
from tests.workshop import boxed


def counts(workshop, stage=-1, model=0):
    result = workshop.results().stages[stage].models[model]
    return [
        getattr(result, name) for name in ("runs", "answered", "correct", "undecided", "failed", "solved")
    ]


def test_results_tell_wrong_from_unanswered_undecided_and_failed(workshop, provider):
    replies = {
        "right": boxed("27"),
        "wrong": boxed("28"),
        "silent": Answer(""),
        "vague": Answer("It is a subtle matter."),
        "broken": Failure("dropped"),
    }
    for name in replies:
        workshop.submitted(f"<{name}>")
    provider.script = lambda seen: next(
        reply for name, reply in replies.items() if f"<{name}>" in seen.prompt
    )
    workshop.run(runs=2)
    stage = workshop.results().stages[0]
    assert counts(workshop) == [10, 6, 2, 2, 2, 1]
    assert (stage.unsolved_after, stage.unresolved_after) == (4, 2)

    workshop.answering("27")
    workshop.run(only_unsolved=True)
    assert counts(workshop) == [4, 4, 4, 0, 0, 4]
    assert [stage.unsolved_after for stage in workshop.results().stages] == [4, 0]


def test_a_new_reference_regrades_and_asks_nobody(workshop, provider):
    question = workshop.submitted(answer="28")
    workshop.answering("27")
    workshop.run(runs=3)
    workshop.amend(question, answer="27", solution="Blow up six points.")
    assert counts(workshop) == [3, 3, 0, 3, 0, 0]
    workshop.work()
    assert (counts(workshop), len(provider.requests)) == ([3, 3, 3, 0, 0, 1], 3)
    assert [verdict.outcome for verdict in question.attempts.first().verdicts.all()] == [
        "incorrect",
        "correct",
    ]


def test_a_new_statement_makes_attempts_stale_until_a_top_up(workshop):
    question = workshop.submitted()
    workshop.answering("27")
    stage = workshop.run(runs=2)
    workshop.amend(question, statement="What is $3^3$?")
    assert (counts(workshop), progress_of(stage).missing) == ([0] * 6, 2)
    stages.start(stage, by=None)
    workshop.work()
    assert (counts(workshop), question.attempts.stale().count()) == ([2, 2, 2, 0, 0, 1], 2)


def test_a_top_up_runs_only_what_was_added(workshop, provider):
    workshop.submitted()
    first = workshop.model("first")
    stage = workshop.run(first)
    workshop.submitted("Another?")
    stages.change(stage, {"runs": 2, "models": [first, workshop.model("second")]}, by=None)
    assert stages.start(stage, by=None) == 7
    workshop.work()
    assert (stages.start(stage, by=None), len(provider.requests)) == (0, 8)


@pytest.mark.parametrize("change", [{"template": "Try: {statement}"}, {"effort": "low"}, {"runs": 1}])
def test_a_begun_stage_cannot_change_what_it_asks(workshop, change):
    workshop.submitted()
    with pytest.raises(Refusal, match="has begun"):
        stages.change(workshop.start(runs=2), change, by=None)


def test_pause_resume_and_cancel(workshop, provider):
    workshop.submitted()
    stage = workshop.start(runs=30)
    workshop.step()
    published = workshop.reserve().calls
    stages.set_paused(stage, True, by=None)
    workshop.sender.send_call(published[0])
    workshop.work()
    assert (len(provider.requests), progress_of(stage).status) == (8, "paused")
    stages.set_paused(stage, False, by=None)
    workshop.step()
    stages.cancel(stage, by=None)
    workshop.work()
    assert (len(provider.requests), counts(workshop)[0], progress_of(stage).missing) == (16, 16, 14)


def test_withdrawal_stops_queued_calls_and_can_be_undone(workshop, provider):
    question = workshop.submitted()
    workshop.start(runs=10)
    workshop.step()
    move(question, Move.WITHDRAW, by=workshop.author)
    workshop.work()
    assert (len(provider.requests), workshop.results().questions, counts(workshop)[0]) == (8, 0, 0)
    move(question, Move.RESTORE, by=workshop.author)
    assert counts(workshop)[0] == 8


@pytest.mark.parametrize(("reuse", "requests", "note"), [(False, 3, []), (True, 2, ["1 attempt was r"])])
def test_screening_attempts_are_reused_only_on_request_and_with_a_note(
    workshop, provider, reuse, requests, note
):
    model, question = workshop.model(), workshop.draft()
    workshop.lineup(screening_models=[model], wrong_needed=1)
    workshop.screen(question)
    move(question, Move.SUBMIT, by=workshop.author)
    workshop.run(model, runs=2, reuse_screening=reuse)
    assert (len(provider.requests), counts(workshop)[0]) == (requests, 2)
    assert [text[:15] for text in workshop.results().stages[0].notes] == [*note, "These questions"]


def test_a_question_waits_for_its_authors_consent(workshop, provider):
    workshop.submitted("The author's?")
    workshop.submitted("The organiser's?", by=workshop.organiser)
    stage = workshop.run(agreed=False)
    assert ["organiser's" in seen.prompt for seen in provider.requests] == [True]
    assert "Ask Author" in progress_of(stage).obstacles[0]
    consent.agree(workshop.author)
    workshop.work()
    assert progress_of(stage).status == "finished"


def test_a_new_address_clears_the_key_and_the_consents(workshop, provider):
    workshop.submitted()
    model = workshop.model()
    stage = workshop.start(model)
    catalogue.change_model(model, {"base_url": model.base_url.replace("127.0.0.1", "localhost")}, by=None)
    workshop.work()
    assert (provider.requests, stage.calls.get().hold) == ([], "consent")
    consent.agree(workshop.author)
    workshop.work()
    assert provider.requests[0].api_key != "sk-stored-secret"
