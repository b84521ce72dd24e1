from django import forms

from reviews.decisions import DECISIONS


class DecisionForm(forms.Form):
    decision = forms.ChoiceField(choices=[(name, name) for name in DECISIONS])
    note = forms.CharField(max_length=2000, required=False)
    revision = forms.IntegerField()
