from typing import Any

from django import forms

from evaluations import catalogue
from evaluations.models import Lineup, Model, Stage
from evaluations.providers import EFFORTS, PRESETS, known_price
from evaluations.solver_prompts import TOOLS
from evaluations.stages import FIXED_ONCE_STARTED
from problembook.accounts.models import User
from problembook.forms import DollarsField, TextField, UploadField, offer, textarea
from problembook.projects.models import Project
from questions.answers import Outcome

ALL_EFFORTS = list(dict.fromkeys(level for levels in EFFORTS.values() for level in levels))


def effort_field(blank_label: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        required=False, choices=[("", blank_label), *((level, level) for level in ALL_EFFORTS)]
    )


def models_field(**kwargs: Any) -> forms.ModelMultipleChoiceField[Model]:
    return forms.ModelMultipleChoiceField(
        Model.objects.none(), widget=forms.CheckboxSelectMultiple, required=False, **kwargs
    )


class SettingsForm(forms.ModelForm[Any]):
    """Collects values for a function that validates and saves them."""

    def _post_clean(self) -> None:
        """Leaves the instance as it is stored."""

    def offer_models(self, project: Project) -> None:
        for field in self.fields.values():
            if isinstance(field, forms.ModelMultipleChoiceField):
                field.queryset = Model.objects.callable_in(project)


class ModelForm(SettingsForm):
    preset = forms.ChoiceField(
        label="Provider", choices=[(key, preset.label) for key, preset in PRESETS.items()]
    )
    api_key = forms.CharField(
        label="API key",
        required=False,
        max_length=2000,
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password", "hx-preserve": "true"}),
        help_text="Stored encrypted, and never shown again.",
    )
    effort = effort_field("The provider's default")
    input_price = DollarsField(
        required=False, help_text="US dollars for a million tokens. Empty: look it up."
    )
    output_price = DollarsField(required=False, help_text="Give 0 for a model that you host yourself.")

    field_order = ["preset", "name", "model_id", "base_url", "api_key", "api_key_env"]

    class Meta:
        model = Model
        fields = catalogue.SETTINGS
        help_texts = {
            "name": "As it should appear in results.",
            "model_id": "The provider's own name for it.",
            "base_url": "Leave empty for the provider's usual address.",
            "api_key_env": "Or name a variable of the server that holds it, such as OPENAI_API_KEY.",
            "max_tokens": "Reasoning included. A reply that reaches it counts as unanswered.",
            "weights": "Results can be narrowed to open or proprietary models.",
            "concurrency": "Calls at once for stages. Screening has as many again.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["weights"].widget.choices = [("", "not recorded"), *Model.Weights.choices]
        if self.instance.pk:
            del self.fields["preset"]
            self.fields[
                "base_url"
            ].help_text = "A new address clears the key, and authors are asked to agree to it."
            self.fields["api_key"].help_text = "Leave empty to keep the present key."

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        service = PRESETS.get(data.get("preset", ""))
        provider, address = (service.provider, service.base_url) if service else (self.instance.provider, "")
        prices = (data["input_price"], data["output_price"])
        if None in prices and (
            prices != (None, None) or not known_price(provider, data["base_url"] or address, data["model_id"])
        ):
            self.add_error(
                "output_price", "This model's price is not on record. Give both prices: 0 if it is free."
            )
        if self.instance.pk and "api_key_env" not in self.changed_data:
            del data["api_key_env"]  # Merely shown, which is not leave to send that key to a new address.
        return data


DescriptionFormSet = forms.modelformset_factory(Model, fields=catalogue.DESCRIPTION, extra=0, edit_only=True)


class LineupForm(SettingsForm):
    budget = DollarsField(
        label="Project budget (US dollars)", help_text="A hard cap on every call of this project."
    )
    screening_models = models_field(help_text="Each attempts a draft once, before it can be submitted.")
    judge_models = models_field(
        help_text="They take answers that the rules cannot decide. With none, people do."
    )
    verifier_models = models_field(help_text="They referee proofs in prose. With none, people do.")
    review_models = models_field(help_text="They read each submitted question, with its answer and solution.")

    chat_models = models_field(help_text="Members talk to these. With none ticked, to the screening models.")

    class Meta:
        model = Lineup
        fields = [
            "budget",
            "screening_models",
            "wrong_needed",
            "judge_models",
            "votes",
            "verifier_models",
            "verifications",
            "rule",
            "review_models",
            "chat_models",
        ]
        labels = {
            "wrong_needed": "Wrong answers needed to submit",
            "votes": "Votes per judge",
            "verifications": "Verifications of each proof, per verifier",
            "rule": "How verifications decide",
        }
        help_texts = {
            "wrong_needed": "0 lets every question through.",
            "votes": "All votes must agree, or a person decides.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offer_models(self.instance.project)


class StageForm(SettingsForm):
    models = models_field()
    elsewhere = forms.CharField(
        label="Models run elsewhere",
        required=False,
        help_text="Names, with commas between, of models that someone runs by hand or on their own machines.",
    )
    budget = DollarsField(
        label="Budget (US dollars)", help_text="A hard cap on this stage, its judges included."
    )
    effort = effort_field("Each model's own")
    tools = forms.MultipleChoiceField(
        choices=TOOLS,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Solvers may run these in a sandbox before they answer. Each turn is a paid call.",
    )

    class Meta:
        model = Stage
        fields = [
            *(
                "name",
                "models",
                "runs",
                "only_unsolved",
                "budget",
                "effort",
                "max_tokens",
                "template",
                "tools",
                "turns",
            ),
            *("batch", "reuse_screening", "resend_interrupted", "elsewhere", "release"),
        ]
        widgets = {"template": textarea(6), "release": forms.HiddenInput}
        field_classes = {"template": TextField}
        labels = {
            "runs": "Runs per model and question",
            "only_unsolved": "Only the questions that no stage has solved so far",
            "batch": "Use half-price batches with OpenAI and Anthropic; they take up to a day",
            "reuse_screening": "Reuse screening attempts to save money; the results will say so",
            "resend_interrupted": "Resend interrupted requests without asking, and risk paying twice",
        }
        help_texts = {
            "max_tokens": "Empty: each model's own.",
            "template": "The question replaces {statement}. Proofs get their own closing instructions.",
        }

    def __init__(self, *args: Any, project: Project, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.project = project
        self.offer_models(project)
        if self.initial["release"]:
            for name in ("template", "only_unsolved", "reuse_screening"):
                del self.fields[name]
        if self.instance.pk:
            entered = [entrant.model for entrant in self.instance.entrants.select_related("model")]
            self.initial = {
                **self.initial,
                "models": entered,
                "elsewhere": ", ".join(model.name for model in entered if model.is_external),
                "budget": self.instance.budget.cap,
            }
            for name in () if self.instance.is_planned else self.fields.keys() & set(FIXED_ONCE_STARTED):
                self.fields[name].disabled = True

    def settings(self) -> dict[str, Any]:
        data = dict(self.cleaned_data)
        data["models"] = catalogue.with_external(
            self.project, data["models"], data.pop("elsewhere").split(",")
        )
        return data


class ReasonForm(forms.Form):
    reason = forms.CharField(max_length=2000)


class DecisionForm(ReasonForm):
    outcome = forms.ChoiceField(
        choices=[(outcome.value, outcome.value) for outcome in (Outcome.CORRECT, Outcome.INCORRECT)]
    )
    reason = forms.CharField(max_length=2000, required=False)
    seen = forms.IntegerField()


class WaiverForm(forms.Form):
    question = forms.CharField(label="The draft's id", max_length=200)
    reason = forms.CharField(max_length=300)


class CreditForm(forms.Form):
    people = forms.ModelMultipleChoiceField(User.objects.none(), required=False)
    amount = DollarsField(label="Amount (US dollars)")

    def __init__(self, *args: Any, project: Project) -> None:
        super().__init__(*args)
        self.members = User.objects.filter(memberships__project=project)
        offer(self, "people", self.members)

    def clean_people(self) -> Any:
        return self.cleaned_data["people"] or self.members


class AttemptUploadForm(forms.Form):
    file = UploadField(help_text="JSON Lines, CSV or an Inspect .eval log.")
    stage = forms.CharField(
        required=False, max_length=100, help_text="For rows that name none, and for Inspect logs."
    )
    model = forms.CharField(
        required=False, max_length=100, help_text="For rows that name none. They count as its first run."
    )
    skip_bad_rows = forms.BooleanField(required=False, label="Skip rows that cannot be read")


class PastedResponseForm(forms.Form):
    question = forms.CharField(widget=forms.HiddenInput)
    model = forms.CharField(widget=forms.HiddenInput)
    run = forms.IntegerField(min_value=1, widget=forms.HiddenInput)
    statement_hash = forms.CharField(max_length=64, widget=forms.HiddenInput)
    response = TextField(label="Paste the whole response", max_length=1_000_000, widget=textarea(12))


class SampleSizeForm(forms.Form):
    size = forms.IntegerField(label="Verdicts of each grader", initial=30, min_value=1, max_value=1000)
