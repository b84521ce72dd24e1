from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest

from problembook.accounts.models import Token, User


class OrcidField(forms.CharField):
    def __init__(self, **kwargs: Any) -> None:
        kwargs["max_length"] = None
        super().__init__(**kwargs)

    def to_python(self, value: Any) -> str:
        return (
            str(super().to_python(value)).rstrip("/").rpartition("/")[2].upper()
        )  # People paste the address.


class CreditForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["name", "affiliation", "orcid", "declines_credit"]
        field_classes = {"orcid": OrcidField}


class ProfileForm(CreditForm):
    class Meta(CreditForm.Meta):
        fields = [*CreditForm.Meta.fields, *(["mail"] if settings.SENDS_MAIL else [])]


class SignupForm(forms.Form):
    """The field that allauth adds to its own."""

    name = CreditForm.base_fields["name"]

    def signup(self, request: HttpRequest, user: User) -> None:
        user.name = self.cleaned_data["name"]
        user.save()


class DeletionForm(forms.Form):
    address = forms.CharField(
        label="To confirm, type your mail address", widget=forms.TextInput({"autocomplete": "off"})
    )

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_address(self) -> str:
        if self.cleaned_data["address"].lower() != self.user.email.lower():
            raise forms.ValidationError("That is not this account's address.")
        return self.user.email


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name"]
        labels = {"name": "What the new token is for"}
