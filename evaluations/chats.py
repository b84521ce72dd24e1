"""Conversations with several models at once. They are paid from personal credit, and are never attempts."""

from collections.abc import Sequence
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Sum

from evaluations import calls
from evaluations.models import Attempt, Call, Chat, ChatComment, ChatReply, Model, Prompt, Turn
from evaluations.remembering import remembered_of_calls
from problembook.accounts.models import User
from problembook.errors import Refusal
from problembook.markup.preambles import definitions_used
from problembook.projects import events
from problembook.projects.models import Member, Project
from questions import drafts, revisions
from questions.answers import answer_markup
from questions.headings import opening_words
from questions.models import Kind, Question

MAX_TURNS = 100
QUOTED_CHARACTERS = 100_000


def context_for(question: Question | None, attempt: Attempt | None = None) -> str:
    """A question's statement alone; for an attempt, the reference too, or nobody could say where it erred."""
    if attempt is None:
        return revisions.posed(question.text) if question else ""
    revision = attempt.held_to
    response = attempt.response.text[-QUOTED_CHARACTERS:] if attempt.response else "(none)"
    parts = {
        "Problem": revision.posed,
        "Reference answer": answer_markup(revision.reference)
        if revision.kind == Kind.ANSWER
        else revision.reference,
        "An attempt": response,
    }
    return "\n\n".join(f"## {heading}\n\n{text}" for heading, text in parts.items())


@transaction.atomic
def start(
    *,
    by: Member,
    text: str,
    models: Sequence[Model],
    question: Question | None = None,
    attempt: Attempt | None = None,
) -> Chat:
    about = attempt.question if attempt else question
    chat = by.project.chats.create(
        owner=by.user,
        title=opening_words(text),
        about=about,
        context=context_for(about, attempt),
        macros=about.text.preamble if about else by.project.macros,
    )
    send(chat, by=by, text=text, models=models)
    return chat


def _require_owner(chat: Chat, member: Member) -> None:
    if chat.owner_id != member.user_id:
        raise PermissionDenied("Only the person whose chat this is can do that.")


@transaction.atomic
def send(chat: Chat, *, by: Member, text: str, models: Sequence[Model]) -> Turn:
    """Each model sees the turns that it took part in, and none of the others' replies."""
    _require_owner(chat, by)
    Chat.objects.select_for_update(no_key=True).only("pk").get(pk=chat.pk)
    if not models or not set(models) <= set(by.project.lineup.chat_partners):
        raise Refusal("Choose at least one of the project's chat models.")
    if chat.turns.count() >= MAX_TURNS:
        raise Refusal(f"A chat has at most {MAX_TURNS} messages. Start another.")
    earlier = list(ChatReply.objects.filter(turn__chat=chat).select_related("turn"))
    if live := [reply.first_call_id for reply in earlier if reply.is_live]:
        if Call.objects.tries_of(live).moving().exists():
            raise Refusal("Wait for the replies to end, or stop them.")
        stop(chat, by=by)  # They are held, and waiting would not help.
    turn = chat.turns.create(text=text)
    for model in models:
        answered = [reply for reply in earlier if reply.model_id == model.pk and reply.text.strip()]
        messages = [*(said for reply in answered for said in (reply.turn.text, reply.text)), text]
        messages[0] = f"{chat.context or definitions_used(messages[0], chat.macros)}\n\n{messages[0]}".strip()
        prompt = Prompt.of(messages[-1], history=messages[:-1])
        call = calls.new_call(
            Call.Purpose.CHAT, model, prompt, project=by.project, question=chat.about, payer=by.user
        )
        turn.replies.create(model=model, first_call=calls.enqueue([call])[0])
    return turn


@transaction.atomic
def stop(chat: Chat, *, by: Member) -> None:
    """The text so far is kept. The runner hangs up on a call that has been sent, at its next word."""
    _require_owner(chat, by)
    live = ChatReply.objects.filter(turn__chat=chat, ended=False)
    calls.cancel(Call.objects.tries_of(live.values("first_call")))
    live.update(stopped=True, version=F("version") + 1)


def read_ended_calls() -> int:
    return calls.read_ended(Call.Purpose.CHAT, _finish)


def _finish(call: Call) -> None:
    said = {"text": call.response.text, "reasoning": call.response.reasoning} if call.response else {}
    trouble = call.trouble if call.finished_text is None else ""
    reply = ChatReply.objects.filter(first_call=call.first_id)
    reply.update(**said, ended=True, trouble=trouble, cost=call.cost, version=F("version") + 1)


@transaction.atomic
def publish(chat: Chat, *, by: Member, shared: bool, attached_to: Question | None) -> None:
    _require_owner(chat, by)
    chat.shared, chat.attached_to = shared, attached_to
    chat.save(update_fields=["shared", "attached_to"])
    events.record("chat.sharing-changed", chat, by=by.user, shared=shared, attached=bool(attached_to))


def comment(chat: Chat, *, by: Member, text: str) -> ChatComment:
    return chat.comments.create(author=by.user, text=text)


def to_draft(turn: Turn, *, by: Member) -> Question:
    _require_owner(turn.chat, by)
    earlier = turn.chat.turns.filter(pk__lt=turn.pk).values_list("text", flat=True)
    macros = definitions_used(turn.text, "\n".join([turn.chat.macros, *earlier]))
    return drafts.start_draft(by=by, statement=turn.text, macros=macros)


def matching(chats: QuerySet[Chat], words: str) -> QuerySet[Chat]:
    for word in words.split()[:10]:
        said = Turn.objects.filter(
            Q(text__icontains=word) | Q(replies__text__icontains=word), chat=OuterRef("pk")
        )
        remarked = ChatComment.objects.filter(text__icontains=word, chat=OuterRef("pk"))
        chats = chats.filter(Exists(said) | Exists(remarked))
    return chats


def usage(project: Project) -> list[dict[str, Any]]:
    """What organisers see of everyone's chats: how many, and their cost."""
    return remembered_of_calls(project.pk, "chats", lambda: _usage(project))


def _usage(project: Project) -> list[dict[str, Any]]:
    spent = dict(project.calls.filter(purpose=Call.Purpose.CHAT).values_list("payer").annotate(Sum("cost")))
    people = User.objects.filter(chats__project=project).annotate(
        n_chats=Count("chats", distinct=True), n_turns=Count("chats__turns")
    )
    return [
        {
            "name": person.name,
            "chats": person.n_chats,
            "turns": person.n_turns,
            "spent": spent.get(person.pk, 0),
        }
        for person in people.order_by("name")
    ]
