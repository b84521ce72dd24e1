"""Form parts that every app uses."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.forms.renderers import TemplatesSetting

from problembook.money import parse_dollars, plain_dollars
from problembook.tabular.limits import MAX_UPLOAD_BYTES


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class TextField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).replace("\r\n", "\n")  # Browsers send line breaks as CR LF.


class UploadField(forms.FileField):
    """The server or its proxy cuts off a larger file, so site.js refuses it before it is sent."""

    def __init__(self, *, help_text: str) -> None:
        limit = f"Up to {MAX_UPLOAD_BYTES // 2**20} MiB: import a larger file on the command line."
        attrs = {"data-max-bytes": MAX_UPLOAD_BYTES, "data-too-large": f"That file is too large. {limit}"}
        super().__init__(help_text=f"{help_text} {limit}", widget=forms.FileInput(attrs))


class DollarsField(forms.Field):
    widget = forms.TextInput(attrs={"inputmode": "decimal", "class": "short"})

    def prepare_value(self, value: Any) -> Any:
        return plain_dollars(value) if isinstance(value, int) else value

    def to_python(self, value: Any) -> int | None:
        if value in self.empty_values:
            return None
        try:
            return parse_dollars(value)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


def offer(form: forms.BaseForm, name: str, choices: QuerySet[Any]) -> None:
    """Sets the rows that a model choice field accepts."""
    field = form.fields[name]
    assert isinstance(field, forms.ModelChoiceField)
    field.queryset = choices


def textarea(rows: int, **attrs: str) -> forms.Textarea:
    return forms.Textarea(attrs={"rows": rows, "spellcheck": "false", **attrs})
