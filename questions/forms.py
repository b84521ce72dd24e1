from typing import Any

from django import forms
from django.conf import settings
from django.db import models

from problembook.forms import TextField, UploadField, offer, textarea
from problembook.projects.models import Member
from questions.models import TEXT_FIELDS, Kind, Question, WorkingCopy


class ListField(forms.CharField):
    """A list of strings, typed with a separator between them."""

    def __init__(self, *, separator: str, repeats: bool = False, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)
        self.separator, self.repeats = separator, repeats

    def prepare_value(self, value: Any) -> Any:
        return self.separator.join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        items = list(filter(None, map(str.strip, super().clean(value).split(self.separator.strip(" ")))))
        return items if self.repeats else list(dict.fromkeys(items))


_OF_EVERY_KIND = ("kind", "title", "statement", "answer", "solution", "references", "macros", "tags")
_OF_KIND: dict[str, tuple[str, ...]] = {
    Kind.ANSWER: ("answer_type", "variables", "tolerance", "also_accept", "script", "script_language"),
    Kind.PROOF: ("marking_guide", "subquestions", "subanswers"),
}
_OF_FORMAL_KINDS = ("header", "formal_statement", "time_limit")
_DECLARATION = "One theorem declaration without its proof, such as: "
_IN_WORDS = ("Statement", "In words. Solvers see it, the header and the formal statement.")
_WORDING: dict[str, dict[str, tuple[str, str]]] = {
    Kind.PROOF: {
        "statement": ("Statement", "Solvers see it, and any subquestions."),
        "solution": ("Reference proof", "Verifiers and graders read it. Another proof can be right too."),
        "answer": ("Final answer", "Only if the proof arrives at one."),
    },
    Kind.LEAN: {
        "statement": _IN_WORDS,
        "formal_statement": ("Formal statement", _DECLARATION + "theorem t (a b : Nat) : a + b = b + a"),
        "answer": ("Your proof", "The part after :=, such as: by omega"),
    },
    Kind.COQ: {
        "statement": _IN_WORDS,
        "formal_statement": ("Formal statement", _DECLARATION + "Theorem t : forall n, n + 0 = n."),
        "answer": ("Your proof", "The tactic script."),
    },
    Kind.HOL_LIGHT: {
        "statement": _IN_WORDS,
        "formal_statement": ("Formal statement", "The goal term, such as: !m n. m + n = n + m"),
        "answer": ("Your proof", "One tactic expression."),
    },
}


class TextForm(forms.ModelForm[WorkingCopy]):
    tags = ListField(label="Subjects", separator=", ", max_length=1000, help_text="With commas between.")
    also_accept = ListField(
        separator="\n", max_length=20_000, widget=textarea(2), help_text="Other right answers, one a line."
    )
    subquestions = ListField(
        separator="\n",
        repeats=True,
        max_length=20_000,
        widget=textarea(2),
        help_text="One a line. Rules grade them.",
    )
    subanswers = ListField(
        label="Their answers", separator="\n", repeats=True, max_length=20_000, widget=textarea(2)
    )
    kind = forms.TypedChoiceField(
        label="It asks for", choices=Kind.choices, required=False, empty_value=Kind.ANSWER.value
    )
    script_language = forms.CharField(
        label="Language",
        required=False,
        max_length=30,
        widget=forms.Select(
            choices=[("" if name == "python" else name, name) for name in settings.SCRIPT_LANGUAGES]
        ),
    )
    tab = forms.SlugField(max_length=40, widget=forms.HiddenInput)

    class Meta:
        model = WorkingCopy
        fields = TEXT_FIELDS
        field_classes = {
            field.name: TextField for field in WorkingCopy._meta.fields if isinstance(field, models.TextField)
        }
        widgets = {
            "statement": textarea(10, placeholder="Let $G$ be …  Markdown and LaTeX both work."),
            "answer": textarea(2, placeholder=r"\frac{1+2t}{(1-t)^2}"),
            "solution": textarea(10),
            "references": textarea(3),
            "script": textarea(4),
            "header": textarea(4),
            "formal_statement": textarea(6),
            "marking_guide": textarea(4),
            "macros": textarea(3, placeholder=r"\DeclareMathOperator{\Pic}{Pic}"),
        }
        help_texts = {
            "statement": "All that a solver will see.",
            "variables": "For a formula: n >= 3 integer; x real",
            "tolerance": "Only if an approximation is asked for: 0.01, or 1%",
            "header": "Imports, definitions and set-up. Solvers see it.",
            "time_limit": "For checking one proof. Empty: 60.",
            "marking_guide": "What earns which of the 7 points. Verifiers and graders read it.",
            "macros": "Paste your preamble.",
            "script": "Its last line of output is graded. It has a minute, and no network.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (label, help_text) in _WORDING.get(self.instance.kind, {}).items():
            self.fields[name].label, self.fields[name].help_text = label, help_text
        if self.instance.kind != Kind.ANSWER:
            self.fields["answer"].widget = textarea(6 if self.instance.is_formal else 2)

    @property
    def unused(self) -> list[forms.BoundField]:
        """The fields of other kinds of question, which keep their text in case the author changes back."""
        used = {*_OF_EVERY_KIND, *_OF_KIND.get(self.instance.kind, _OF_FORMAL_KINDS)}
        return [self[name] for name in TEXT_FIELDS if name not in used]

    def _post_clean(self) -> None:
        """Half-typed answer options must not stop a save: the model is validated on commit."""


class NoteForm(forms.Form):
    note = forms.CharField(max_length=300, required=False)


class CoAuthorForm(forms.Form):
    use_required_attribute = False  # It sits inside the editor, whose saves it must not block.

    author = forms.ModelChoiceField(Member.objects.none(), label="Add a co-author", empty_label="")

    def __init__(self, *args: Any, question: Question) -> None:
        super().__init__(*args)
        others = question.project.members.exclude(user__questions=question).select_related("user")
        offer(self, "author", others)


class UploadForm(forms.Form):
    file = UploadField(
        help_text="JSON Lines, JSON, CSV, TSV, XLSX, Parquet, LaTeX, or a zip of HOL Light goals."
    )
    id_prefix = forms.CharField(
        required=False, max_length=50, help_text="Put before each id, if they clash with ids here."
    )
    accept = forms.BooleanField(required=False, label="Accept them at once, skipping screening and review")
    skip_bad_rows = forms.BooleanField(required=False, label="Skip rows that cannot be read")
