from typing import Any

from django import forms

from evaluations.forms import SettingsForm
from evaluations.models import Model, Trial
from evaluations.proofs.label_files import MAX_POINTS
from problembook.forms import DollarsField, TextField, UploadField, offer, textarea
from problembook.projects.models import Project

FAULTS = {"": "Sound", "recoverable": "Recoverable", "fatal": "Fatal"}


class MarkingForm(forms.Form):
    points = forms.TypedChoiceField(
        choices=[(n, n) for n in range(MAX_POINTS + 1)], coerce=int, widget=forms.RadioSelect
    )
    comment = TextField(max_length=10_000, required=False, widget=textarea(3))
    settles = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, steps: int, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.steps = range(1, steps + 1)
        for step in self.steps:
            self.fields[f"step-{step}"] = forms.ChoiceField(choices=FAULTS, required=False)

    @property
    def faults(self) -> list[str]:
        return [self[f"step-{step}"].value() or "" for step in self.steps]

    def marks(self) -> dict[str, Any]:
        found = {
            fault: [step for step in self.steps if self.cleaned_data[f"step-{step}"] == fault]
            for fault in FAULTS
        }
        given = {name: self.cleaned_data[name] for name in ("points", "comment", "settles")}
        return given | {"fatal_steps": found["fatal"], "recoverable_steps": found["recoverable"]}


class TrialForm(SettingsForm):
    budget = DollarsField(label="Budget (US dollars)", help_text="A hard cap on this trial.")
    sample = forms.IntegerField(
        label="Number of proofs",
        min_value=1,
        required=False,
        help_text="Empty: all. Every trial draws the same ones.",
    )

    class Meta:
        model = Trial
        fields = ["model", "verifications", "rule", "meta_judge"]
        labels = {
            "model": "Verifier",
            "verifications": "Verifications of each proof",
            "meta_judge": "Judge of its reasons",
        }
        help_texts = {"meta_judge": "Optional. It compares the verifier's reasons with the label's."}

    def __init__(self, *args: Any, project: Project, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in ("model", "meta_judge"):
            offer(self, name, Model.objects.callable_in(project))


class ResumeForm(forms.Form):
    budget = DollarsField(label="Budget (US dollars)")
    possibly_billed = forms.BooleanField(required=False, label="Also resend what may have been billed")


class LabelUploadForm(forms.Form):
    file = UploadField(help_text="Each row has a problem, a proof, and a label or points.")
    labelled_by = forms.CharField(
        required=False, max_length=200, help_text="Whom to credit, for rows that do not say."
    )
    otherwise = forms.ChoiceField(
        label="Rows with no label are",
        required=False,
        choices=[("", "refused"), ("correct", "correct"), ("incorrect", "incorrect")],
    )
    skip_bad_rows = forms.BooleanField(required=False, label="Skip rows that cannot be read")
