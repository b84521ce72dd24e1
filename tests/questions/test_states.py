from functools import partial

import pytest
from django.core.exceptions import PermissionDenied

from problembook.errors import Refusal
from problembook.projects import membership
from questions.models import Question, State
from questions.states import Move, move
from tests.simultaneous import twice_at_once

# Written out apart from the table under test: who may make each move, from where, and to where.
EXPECTED = {
    Move.SUBMIT: ("author", "draft", "submitted"),
    Move.RESUBMIT: ("author", "changes-requested accepted", "submitted"),
    Move.WITHDRAW: ("author", "submitted changes-requested accepted", "withdrawn"),
    Move.RESTORE: ("author", "withdrawn", "submitted"),
    Move.ACCEPT: ("organiser", "submitted changes-requested rejected", "accepted"),
    Move.REJECT: ("organiser", "submitted changes-requested accepted", "rejected"),
    Move.REQUEST_CHANGES: ("organiser", "submitted accepted rejected", "changes-requested"),
}


@pytest.mark.parametrize("how", Move)
def test_every_move_from_every_state_by_every_role(workshop, how):
    question = workshop.submitted()
    mover, sources, target = EXPECTED[how]
    for state in State.values:
        for role in ("author", "colleague", "reviewer", "organiser"):
            Question.objects.update(state=state)
            recorded = workshop.project.events.count()
            if allowed := role == mover and state in sources.split():
                move(question, how, by=getattr(workshop, role))
            else:
                with pytest.raises(Refusal if role == mover else PermissionDenied):
                    move(question, how, by=getattr(workshop, role))
            assert Question.objects.get().state == (target if allowed else state)
            assert workshop.project.events.count() == recorded + allowed


def test_changing_an_accepted_question_sends_it_back(workshop):
    question = workshop.submitted()
    move(question, Move.ACCEPT, by=workshop.organiser)
    workshop.amend(question, answer="28")
    assert question.state == "submitted"
    assert [revision.answer for revision in question.revisions.all()] == ["27", "28"]


def test_organisers_take_over_a_leavers_questions_but_not_their_drafts(workshop):
    submitted, _ = workshop.submitted(), workshop.draft()
    membership.remove_member(workshop.author, by=workshop.organiser.user)
    assert list(Question.objects.editable_by(workshop.organiser)) == [submitted]
    assert list(Question.objects.visible_to(workshop.organiser)) == [submitted]


@pytest.mark.django_db(transaction=True)
def test_of_two_simultaneous_requests_for_a_move_one_wins(workshop):
    workshop.submitted()
    for how, (mover, sources, target) in EXPECTED.items():
        for state in sources.split():
            Question.objects.update(state=state)
            recorded = workshop.project.events.count()
            assert (
                twice_at_once(Question.objects.get, partial(move, how=how, by=getattr(workshop, mover))) == 1
            )
            assert (Question.objects.get().state, workshop.project.events.count()) == (target, recorded + 1)
