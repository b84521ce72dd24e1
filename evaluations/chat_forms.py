from typing import Any

from django import forms

from evaluations.forms import models_field
from evaluations.models import ChatComment
from evaluations.models.chats import MAX_MESSAGE
from problembook.forms import TextField, offer, textarea
from problembook.projects.models import Member, Project
from questions.models import Question


class MessageForm(forms.Form):
    text = TextField(label="Message", max_length=MAX_MESSAGE, widget=textarea(4, **{"data-send": "true"}))
    models = models_field(label="To")

    def __init__(self, *args: Any, project: Project, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        partners = project.lineup.chat_partners
        offer(self, "models", partners)
        self.fields["models"].initial = partners


class SharingForm(forms.Form):
    shared = forms.BooleanField(label="Share with the project", required=False)
    attached_to = forms.ModelChoiceField(
        Question.objects.none(),
        label="Attach to a question, by its id",
        to_field_name="label",
        required=False,
        widget=forms.TextInput(attrs={"class": "short"}),
        error_messages={"invalid_choice": "No question that you can read has this id."},
    )

    def __init__(self, *args: Any, member: Member, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offer(self, "attached_to", Question.objects.visible_to(member))


class CommentForm(forms.ModelForm[ChatComment]):
    class Meta:
        model = ChatComment
        fields = ["text"]
        labels = {"text": "Comment"}
        widgets = {"text": textarea(2)}
