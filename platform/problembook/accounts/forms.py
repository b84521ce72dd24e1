from django import forms
from django.http import HttpRequest

from problembook.accounts.models import Token, User


class ProfileForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["name", "affiliation"]


class SignupForm(forms.Form):
    """The fields that allauth adds to its own."""

    name = ProfileForm.base_fields["name"]
    affiliation = ProfileForm.base_fields["affiliation"]

    def signup(self, request: HttpRequest, user: User) -> None:
        user.name, user.affiliation = self.cleaned_data["name"], self.cleaned_data["affiliation"]
        user.save()


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name"]
        labels = {"name": "What the new token is for"}
