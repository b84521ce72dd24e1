from django import forms
from django.conf import settings

from problembook.accounts.forms import CreditForm
from problembook.forms import TextField, textarea
from problembook.projects.invitations import DEFAULT_DAYS, MAX_DAYS
from problembook.projects.models import Project, Role


class NewProjectForm(forms.ModelForm[Project]):
    class Meta:
        model = Project
        fields = ["name", "slug", "guidelines", "is_practice"]
        widgets = {"guidelines": textarea(7)}


class ProjectForm(forms.ModelForm[Project]):
    class Meta:
        model = Project
        fields = [
            *("name", "guidelines", "macros", "terms", "goal", "deadline"),
            *("members_see_answers", "blind_review", "anonymous_review"),
        ]
        field_classes = dict.fromkeys(("guidelines", "macros", "terms"), TextField)
        widgets = {
            "guidelines": textarea(8),
            "macros": textarea(4),
            "terms": textarea(6),
            "deadline": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        }
        labels = {"deadline": f"Deadline ({settings.TIME_ZONE})"}


class JoinForm(CreditForm):
    trusts_no_training = forms.BooleanField(
        required=False,
        label="I also agree to any later provider that the organisers declare does not train on my questions",
    )


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices)


class InvitationForm(RoleForm):
    days = forms.IntegerField(
        label="Expires after (days)", initial=DEFAULT_DAYS, min_value=1, max_value=MAX_DAYS
    )
