"""Erases what was private to someone who deletes their account. The ledger keeps its calls, without text."""

from collections import defaultdict
from typing import Any

from django.db.models import F, Model, ProtectedError, Q, QuerySet

from evaluations import calls
from evaluations.models import Attempt, Call, Chat, ChatReply, Prompt, Response
from evaluations.models.calls import CallQuerySet
from problembook.accounts.models import User
from problembook.bulk import batched
from problembook.errors import Refusal
from problembook.projects import events
from problembook.projects.models import Event
from questions.models import Question, State, WorkingCopy
from reviews.personal_data import LINKS, rows_of, written_alone


def erase(user: User) -> None:
    drafts = Question.objects.filter(pk__in=written_alone(user).filter(state=State.DRAFT))
    unpublished = Q(shared=False) & (Q(attached_to=None) | Q(attached_to__in=drafts))
    chats = Chat.objects.filter(unpublished | Q(about__in=drafts), owner=user)
    replies = ChatReply.objects.filter(turn__chat__in=chats).values("first_call")
    private_calls = Call.objects.tries_of(replies) | Call.objects.filter(question__in=drafts)
    attempts = Attempt.objects.filter(question__in=drafts)

    _stop(private_calls)
    texts = [*private_calls.values_list("prompt", "response"), *attempts.values_list("prompt", "response")]
    _empty(private_calls)
    for keys in batched([events.subject_key(each) for each in (*drafts.only("pk"), *chats.only("pk"))]):
        Event.objects.filter(subject__in=keys).delete()
    chats.delete()
    # A former co-author's chat is theirs to keep, but it quotes the draft.
    Chat.objects.filter(about__in=drafts).update(about=None, shared=False, attached_to=None)
    attempts.update(verdict=None)
    _delete_with_dependants(drafts)
    _delete_unused(Prompt, "prompt", [prompt for prompt, _ in texts])
    _delete_unused(Response, "response", [response for _, response in texts])

    rows_of(user, "questions.Question_authors.user").filter(question__state=State.DRAFT).delete()
    _discard_unsaved_edits(user)
    for path, link in LINKS.items():
        if link.erased:
            rows_of(user, path).delete()


def _stop(private_calls: CallQuerySet) -> None:
    calls.cancel(private_calls)
    if private_calls.open().exists():  # The reply would be stored after all.
        raise Refusal("A model is still answering one of your drafts or chats. Try again when it has ended.")


def _empty(private_calls: CallQuerySet) -> None:
    blank = Prompt.of("")
    blank.save()
    private_calls.update(question=None, attempt=None, prompt=blank, response=None, error="", unread=False)


def _delete_with_dependants(rows: QuerySet[Any]) -> None:
    """Also deletes the rows that protect these: attempts, verdicts, reviews and whatever protects those."""
    try:
        rows.delete()
    except ProtectedError as error:
        protectors = defaultdict(list)
        for each in error.protected_objects:
            protectors[type(each)].append(each.pk)
        for model, keys in protectors.items():
            for some in batched(keys):
                _delete_with_dependants(model._default_manager.filter(pk__in=some))
        rows.delete()


def _delete_unused(model: type[Model], field: str, keys: list[Any]) -> None:
    """A text is stored once, so someone else may have sent the very same."""
    for some in batched([key for key in keys if key]):
        unused = model._default_manager.filter(pk__in=some)
        for holder in (Call, Attempt):
            unused = unused.exclude(pk__in=holder.objects.filter(**{f"{field}__in": some}).values(field))
        unused.delete()


def _discard_unsaved_edits(user: User) -> None:
    """Organisers now look after these questions, and would see the edits."""
    for question in written_alone(user).select_related("revision"):
        copy = WorkingCopy.objects.filter(question=question)
        copy.update(**question.current.content, version=F("version") + 1)
