import re
from typing import Any

from django import forms
from django.conf import settings

from problembook.forms import TextField, textarea
from problembook.projects.models import Project
from releases.exports import FORMATS
from releases.freezing import SETTINGS
from releases.models import Release


def split_ids(text: str) -> list[str]:
    return [label for label in map(str.strip, re.split(r"[,\n]", text)) if label]


class IdsField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, max_length=200_000, widget=textarea(2), **kwargs)

    def clean(self, value: Any) -> list[str]:
        return split_ids(super().clean(value))


class ExportForm(forms.Form):
    format = forms.ChoiceField(choices=[(name, own.label) for name, own in FORMATS.items()], required=False)
    with_answers = forms.BooleanField(required=False)
    private = forms.BooleanField(required=False)


class ReleaseForm(forms.ModelForm[Release]):
    leave_out = IdsField(help_text="Ids of accepted questions, with commas between.")
    hold_back = IdsField(help_text="Ids to add to the private split. The public sees only its scores.")
    hold_back_at_random = forms.IntegerField(
        label="Fill the private split at random, up to this many questions", required=False, min_value=0
    )
    disclose = IdsField(help_text="Ids of held-back questions that are now to be public.")

    class Meta:
        model = Release
        fields = SETTINGS
        field_classes = {"description": TextField}
        widgets = {
            "description": textarea(5),
            "embargo": forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        }
        labels = {
            "with_answers": "Publish the answers, solutions and responses too",
            "embargo": f"Embargo ({settings.TIME_ZONE})",
        }
        help_texts = {
            "licence": "It must be one that the project's terms allow.",
            "with_answers": "Once answers are public, models may be trained on them.",
            "embargo": "Optional. Once you publish, the release stays hidden until then.",
        }


class ReportForm(forms.Form):
    message = TextField(label="What is wrong", max_length=4000, widget=textarea(5), help_text="LaTeX works.")
    contact = forms.CharField(
        label="How to reach you",
        max_length=200,
        required=False,
        help_text="Optional. Only the project's members see it.",
    )


class SequelForm(forms.ModelForm[Project]):
    class Meta:
        model = Project
        fields = ["name", "slug"]
