from django import forms

from problembook.forms import textarea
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
        fields = ["name", "guidelines", "macros", "goal"]
        widgets = {"guidelines": textarea(10), "macros": textarea(5)}


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices)


class InvitationForm(RoleForm):
    days = forms.IntegerField(
        label="Expires after (days)", initial=DEFAULT_DAYS, min_value=1, max_value=MAX_DAYS
    )
