"""The question list's filters, the board, and checking a draft."""

import json

import pytest

from evaluations import budgets
from questions.states import Move, move
from reviews import ai_review
from tests.standin import Answer


@pytest.fixture
def room(workshop):
    workshop.submitted("Count lines.", "27", tags=["Geometry"])
    hard = workshop.submitted("Count conics.", "609250", tags=["geometry", "curves"], by=workshop.colleague)
    workshop.draft("Count cubics.", "317206375", tags=["private"])
    workshop.answering("27")
    workshop.run()
    move(hard, Move.REQUEST_CHANGES, by=workshop.organiser)


@pytest.mark.parametrize(
    ("who", "query", "numbers"),
    [
        ("author", "", [1, 2, 3]),
        ("author", "mine=on", [1, 3]),
        ("author", "search=CUBIC", [3]),
        ("colleague", "search=cubic", []),
        ("author", "tag=geometry&state=submitted", [1]),
        ("author", "solved=yes", [1]),
        ("colleague", "solved=no", [2]),
        ("author", "needs_me=on", [3]),
        ("colleague", "needs_me=on", [2]),
        ("organiser", "needs_me=on", [1]),
    ],
)
def test_the_page_and_the_api_filter_alike(workshop, room, browse, api, who, query, numbers):
    member = getattr(workshop, who)
    assert [
        question.number for question in browse(member).get(f"/p/w/questions/?{query}").context["page"]
    ] == numbers
    assert [
        row["number"] for row in api(member).get(f"/api/v1/projects/w/questions/?{query}").json()["results"]
    ] == numbers


def test_the_board_counts_and_shows_no_mathematics(workshop, room, browse):
    board = browse(workshop.organiser).get("/p/w/board/")
    assert [board.context[name] for name in ("submitted", "stumping", "drafts")] == [2, 1, 1]
    assert board.context["subjects"] == [("geometry", 2), ("curves", 1)]
    assert not any(secret in board.text for secret in ("Count", "609250", "private"))


def test_the_boards_code_is_the_organisers_to_show_and_take_down(workshop, browse):
    organiser = browse(workshop.organiser)
    organiser.post("/p/w/board/show-code/")
    assert "QR code" in organiser.get("/p/w/board/").text
    assert "QR code" not in browse(workshop.author).get("/p/w/board/").text
    organiser.post("/p/w/board/hide-code/")
    assert not workshop.project.invitations.open().exists()


def test_a_model_checks_a_draft_against_the_guidelines_once(workshop, provider, browse):
    workshop.lineup(review_models=[workshop.model()])
    workshop.answering(
        Answer(json.dumps({"findings": [{"kind": "guidelines", "message": "It is folklore."}]}))
    )
    question = workshop.draft()
    ai_review.check_draft(question, by=workshop.author)
    workshop.work()
    assert "It is folklore." in browse(workshop.author).get("/p/w/questions/1/edit/").text
    assert workshop.project.guidelines in provider.requests[0].prompt
    move(question, Move.SUBMIT, by=workshop.author)
    workshop.work()
    assert (len(provider.requests), budgets.credit_of(workshop.author).spent) == (1, 21_000)
