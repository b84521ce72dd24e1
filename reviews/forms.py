from typing import Any

from django import forms

from problembook.accounts.models import User
from problembook.forms import TextField, offer, textarea
from problembook.projects.models import Member
from questions.forms import ListField
from questions.models import Question, Revision
from reviews.decisions import DECISIONS
from reviews.models import PeerReview
from reviews.wording import KINDS, SEVERITIES


def _choices(names: Any) -> list[tuple[str, str]]:
    return [(name, name.replace("-", " ")) for name in names]


class DecisionForm(forms.Form):
    decision = forms.ChoiceField(choices=_choices(DECISIONS))
    note = TextField(max_length=2000, required=False)
    revision = forms.IntegerField()


class BulkDecisionForm(DecisionForm):
    revision = None  # type: ignore[assignment]
    revisions = forms.ModelMultipleChoiceField(Revision.objects.none(), label="Questions")

    def __init__(self, *args: Any, member: Member) -> None:
        super().__init__(*args)
        offer(self, "revisions", Revision.objects.filter(question__in=Question.objects.visible_to(member)))


class FindingForm(forms.Form):
    kind = forms.ChoiceField(choices=_choices(KINDS))
    severity = forms.ChoiceField(choices=_choices(SEVERITIES))
    message = TextField(label="What is wrong", max_length=4000, widget=textarea(3))
    passage = TextField(label="The passage, exactly as in the source", max_length=4000, required=False)
    replacement = TextField(label="What to put instead", max_length=4000, required=False)


class AdoptionForm(forms.Form):
    solution = TextField(max_length=200_000)


class CommentForm(forms.Form):
    text = TextField(max_length=10_000)
    thread = forms.IntegerField(required=False)


class AssignmentForm(forms.Form):
    reviewer = forms.ModelChoiceField(Member.objects.none(), label="Ask a peer", empty_label="")

    def __init__(self, *args: Any, question: Question) -> None:
        super().__init__(*args)
        others = question.project.members.exclude(user__in=question.authors.values("pk"))
        offer(self, "reviewer", others.select_related("user").order_by("user__name"))


class AutomaticAssignmentForm(forms.Form):
    each = forms.IntegerField(label="Peers for each question", initial=1, min_value=1, max_value=10)


class BlindTryForm(forms.Form):
    answer = TextField(label="Your answer", max_length=20_000, widget=textarea(2))


class PeerReviewForm(forms.Form):
    text = TextField(label="Your review", max_length=20_000, widget=textarea(5))
    advice = forms.ChoiceField(label="Your advice", choices=[("", ""), *PeerReview.Advice.choices])


class ReviewingForm(forms.Form):
    subjects = ListField(
        label="Subjects that you can review",
        separator=", ",
        max_length=1000,
        help_text="With commas between.",
    )
    conflicts = forms.ModelMultipleChoiceField(
        User.objects.none(),
        label="People whose questions you should not review",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, *args: Any, member: Member) -> None:
        declared = member.project.conflicts.filter(reviewer=member.user_id).values_list("author", flat=True)
        super().__init__(*args)
        self.initial = {"subjects": member.subjects, "conflicts": list(declared)}
        offer(
            self,
            "conflicts",
            User.objects.filter(memberships__project=member.project_id).exclude(pk=member.user_id),
        )
