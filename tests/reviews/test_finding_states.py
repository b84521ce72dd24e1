from functools import partial

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction

from problembook.errors import Refusal
from reviews import findings
from reviews.models import Finding
from reviews.wording import Remark
from tests.simultaneous import twice_at_once

ROLES = ("author", "colleague", "reviewer", "organiser")

# Each action on an unsettled finding: who may take it, what the finding must be, and where it leads.
ACTIONS = {
    "dispute": (partial(findings.dispute, reason="No."), ROLES[:1], {}, "disputed"),
    "resolve": (findings.resolve, ROLES[:1], {}, "resolved"),
    "apply": (findings.apply_suggestion, ROLES[:1], {}, "resolved"),
    "adopt": (partial(findings.adopt, solution="New."), ROLES[:1], {"rival_answer": "12"}, "resolved"),
    "dismiss": (findings.dismiss, ROLES[3:], {}, "dismissed"),
    "confirm": (findings.confirm, ROLES[1:], {"kind": Finding.ADOPTED}, "resolved"),
}


def raised(workshop, details):
    question = workshop.submitted()
    findings.raise_by_hand(question, Remark("typo", "minor", "Hm.", "cubic", "quartic"), by=workshop.reviewer)
    workshop.amend(question, solution="A later revision.")
    Finding.objects.update(**details | {"message": "Hm."})


@pytest.mark.parametrize("name", ACTIONS)
def test_every_action_from_every_status_by_every_role(workshop, name):
    action, allowed, details, target = ACTIONS[name]
    raised(workshop, details)
    for status in Finding.Status.values:
        for role in ROLES:
            with transaction.atomic():
                Finding.objects.update(status=status)
                if succeeds := role in allowed and status in ("open", "disputed"):
                    action(Finding.objects.first(), by=getattr(workshop, role))
                else:
                    with pytest.raises((Refusal, PermissionDenied)):
                        action(Finding.objects.first(), by=getattr(workshop, role))
                assert Finding.objects.first().status == (target if succeeds else status)
                transaction.set_rollback(True)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("name", sorted(ACTIONS.keys() - {"dispute"}))
def test_of_two_simultaneous_requests_to_settle_it_one_wins(workshop, name):
    action, allowed, details, target = ACTIONS[name]
    raised(workshop, details)
    assert twice_at_once(Finding.objects.first, partial(action, by=getattr(workshop, allowed[0]))) == 1
    assert workshop.project.events.filter(kind=f"finding.{target}").count() == 1
