import pytest
from django.core.exceptions import ValidationError

from evaluations import budgets, lineups, screening, stages
from evaluations.forecasts import forecast
from evaluations.ledger import ledger_of
from evaluations.models import Call, Model
from evaluations.progress import progress_of
from problembook.errors import Refusal
from problembook.money import DOLLAR
from tests.workshop import boxed

FULL = boxed("27", input_tokens=10, output_tokens=999)  # Costs $1, and reserves a little more.


@pytest.fixture
def question(workshop):
    return workshop.submitted()


def test_open_reservations_never_pass_the_cap(workshop, question):
    workshop.start(runs=20, budget=4 * DOLLAR)
    assert len(workshop.reserve().calls) == 3
    assert workshop.reserve().calls == []
    assert not Call.objects.filter(state="held").exists()


def test_cheap_replies_free_room_for_the_rest(workshop, question):
    assert progress_of(workshop.run(runs=20, budget=2 * DOLLAR)).status == "finished"


def test_a_stage_stops_at_its_cap_and_goes_on_when_that_is_raised(workshop, provider, question):
    workshop.answering(FULL)
    stage = workshop.run(runs=10, budget=4 * DOLLAR)
    assert (stage.budget.spent, progress_of(stage).waiting) == (3 * DOLLAR, 7)
    assert "the stage's budget" in progress_of(stage).obstacles[0]
    stages.change(stage, {"budget": 20 * DOLLAR}, by=None)
    workshop.work()
    assert progress_of(stage).finished == 10
    assert {call.configuration.max_tokens for call in stage.calls.all()} == {1000}


def test_the_projects_cap_covers_all_its_stages(workshop, question):
    workshop.answering(FULL)
    workshop.lineup(budget=6 * DOLLAR)
    first, second = workshop.start(runs=4), workshop.run(runs=4)
    assert budgets.project_budget(workshop.project).spent == 5 * DOLLAR
    assert "the project's budget" in (progress_of(first).obstacles + progress_of(second).obstacles)[0]


def test_solvers_leave_a_share_for_the_judges(workshop, question):
    workshop.answering(FULL)
    workshop.lineup(judge_models=[workshop.model("judge")])
    assert workshop.run(runs=30, budget=20 * DOLLAR).budget.spent == 17 * DOLLAR


def test_a_reply_without_usage_is_charged_its_reservation(workshop, question):
    workshop.answering(boxed("27", report_usage=False))
    stage = workshop.run()
    assert stage.budget.spent == stage.calls.get().reserved > DOLLAR
    assert ledger_of(workshop.project)["model"][0]["assumed"] == stage.budget.spent


def test_screening_stops_at_the_authors_credit(workshop):
    workshop.answering(FULL)
    workshop.lineup(screening_models=[workshop.model(name) for name in "abc"])
    workshop.project.budgets.filter(person=workshop.author.user).update(cap=2_500_000)
    question = workshop.draft(answer="28")
    assert workshop.screen(question).wrong == 2
    budgets.grant_credit(workshop.project, [workshop.author.user], DOLLAR, by=workshop.organiser.user)
    assert workshop.screen(question).wrong == 3
    ledger = ledger_of(workshop.project)
    assert [(row["name"], row["calls"], row["spent"]) for row in ledger["person"]] == [
        ("Author", 3, 3 * DOLLAR)
    ]


def test_reviews_wait_for_the_projects_budget(workshop, provider):
    workshop.lineup(review_models=[workshop.model()], budget=DOLLAR)
    workshop.submitted()
    workshop.work()
    assert (Call.objects.get().hold, provider.requests) == ("project-budget", [])


def test_an_unknown_price_is_asked_for(workshop):
    with pytest.raises(Refusal, match="price of solver is not known"):
        workshop.plan(workshop.model(input_price=None, output_price=None))


def test_models_cannot_be_chosen_without_a_cap(workshop):
    with pytest.raises(ValidationError, match="nothing is spent without a cap"):
        lineups.set_lineup(workshop.project, {"review_models": [workshop.model()]}, by=None)


def test_a_pilot_counts_towards_the_stage_and_informs_the_forecast(workshop, provider):
    for number in range(8):
        workshop.submitted(f"Question {number}?")
    workshop.answering(boxed("27", input_tokens=50, output_tokens=400))
    stage = workshop.plan(runs=2)
    guess = forecast(stage).total
    stages.start(stage, by=None, pilot=True)
    workshop.work()
    informed = forecast(stage).total
    assert (guess.calls, guess.based_on, informed.calls, informed.based_on) == (16, 0, 6, 10)
    assert informed.low < 6 * 405_000 < informed.high < 3 * DOLLAR < 6 * DOLLAR < informed.worst
    stages.start(stage, by=None)
    workshop.work()
    assert len(provider.requests) == 16


def test_a_stage_never_makes_an_author_wait_and_authors_take_turns(workshop, question):
    model = workshop.model(concurrency=2)
    workshop.lineup(screening_models=[model], wrong_needed=1)
    workshop.start(model, runs=50)
    assert len(workshop.reserve().calls) == 2
    for number, author in enumerate([workshop.author] * 5 + [workshop.colleague]):
        screening.screen(workshop.draft(f"Question {number}?", by=author), by=author)
    sent = Call.objects.filter(pk__in=workshop.reserve().calls)
    assert sorted(call.payer.name for call in sent) == ["Author", "Colleague"]


def test_simulated_models_stay_out_of_real_projects(workshop):
    simulated = Model.objects.create(
        name="toy", provider="simulated", model_id="novice", input_price=0, output_price=0
    )
    with pytest.raises(Refusal, match=r"toy \(simulated\) can be used only in a practice project"):
        workshop.plan(simulated)
    with pytest.raises(Refusal, match="practice project"):
        workshop.lineup(judge_models=[simulated])
