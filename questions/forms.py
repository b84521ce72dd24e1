from typing import Any

from django import forms
from django.conf import settings

from problembook.forms import TextField, offer, textarea
from problembook.projects.models import Member
from questions.models import TEXT_FIELDS, Question, WorkingCopy


class ListField(forms.CharField):
    """A list of strings, typed with a separator between them."""

    def __init__(self, *, separator: str, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)
        self.separator = separator

    def prepare_value(self, value: Any) -> Any:
        return self.separator.join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        items = super().clean(value).split(self.separator.strip(" "))
        return list(dict.fromkeys(item.strip() for item in items if item.strip()))


class TextForm(forms.ModelForm[WorkingCopy]):
    tags = ListField(label="Subjects", separator=", ", max_length=1000, help_text="With commas between.")
    also_accept = ListField(
        separator="\n", max_length=20_000, widget=textarea(2), help_text="Other right answers, one a line."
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
        field_classes = dict.fromkeys(
            ("statement", "answer", "solution", "references", "macros", "script"), TextField
        )
        widgets = {
            "statement": textarea(10, placeholder="Let $G$ be …  Markdown and LaTeX both work."),
            "answer": textarea(2, placeholder=r"\frac{1+2t}{(1-t)^2}"),
            "solution": textarea(10),
            "references": textarea(3),
            "script": textarea(4),
            "macros": textarea(3, placeholder=r"\DeclareMathOperator{\Pic}{Pic}"),
        }
        help_texts = {
            "statement": "All that a solver will see.",
            "variables": "For a formula: n >= 3 integer; x real",
            "tolerance": "Only if an approximation is asked for: 0.01, or 1%",
            "macros": "Paste your preamble.",
            "script": "Its last line of output is graded. It has a minute, and no network.",
        }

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
    file = forms.FileField(
        help_text="JSON Lines, JSON, CSV, TSV, XLSX, or a .tex file of problem environments."
    )
    id_prefix = forms.CharField(
        required=False, max_length=50, help_text="Put before each id, if they clash with ids here."
    )
    accept = forms.BooleanField(required=False, label="Accept them at once, skipping screening and review")
    skip_bad_rows = forms.BooleanField(required=False, label="Skip rows that cannot be read")
