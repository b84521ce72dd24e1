"""Counts that are kept between requests follow every change."""

import pytest

from evaluations import budgets, chats, stages
from evaluations.forecasts import forecast
from evaluations.ledger import ledger_of
from evaluations.progress import progress_of, progress_of_each
from problembook.money import DOLLAR
from reviews import readiness

pytestmark = pytest.mark.django_db(transaction=True)


def test_progress_and_missing_runs_follow_a_stage_and_its_questions(workshop):
    question = workshop.submitted()
    workshop.answering("27")
    stage = workshop.run(runs=2)

    def counted():
        stage.refresh_from_db()
        blocked = {each.name for each in readiness.blockers(workshop.project) if each.questions}
        return progress_of(stage).finished, forecast(stage).total.calls, "Stale attempts" in blocked

    assert counted() == (2, 0, False)
    stages.change(stage, {"runs": 3}, by=None)
    assert counted() == (2, 1, False)
    workshop.amend(question, statement="Another question?")
    assert counted() == (0, 3, True)


def test_several_stages_are_counted_as_each_is_alone(workshop):
    workshop.submitted()
    workshop.submitted(statement="What is six times seven?", answer="42")
    workshop.answering("27")
    both = [workshop.run(runs=2), workshop.run(name="Rest", runs=3, only_unsolved=True)]
    assert progress_of_each(both) == [progress_of(stage) for stage in both]
    assert [(each.planned, each.finished) for each in progress_of_each(both)] == [(4, 4), (3, 3)]


def test_the_ledger_follows_held_calls_and_chats(workshop):
    workshop.submitted()
    workshop.answering("27")
    model = workshop.model()
    workshop.lineup(chat_models=[model])

    def calls():
        return sum(line["calls"] for line in ledger_of(workshop.project)["purpose"])

    stage = workshop.run(model, runs=2, budget=1)
    before = calls()
    assert (chats.usage(workshop.project), progress_of(stage).waiting) == ([], 2)
    budgets.set_cap(stage.budget, 100 * DOLLAR, by=None)
    workshop.work()
    assert calls() == before + 2
    chats.start(by=workshop.author, text="Why?", models=[model])
    workshop.work()
    assert (calls(), [each["turns"] for each in chats.usage(workshop.project)]) == (before + 3, [1])
