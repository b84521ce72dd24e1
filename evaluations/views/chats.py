from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from evaluations import budgets, chats
from evaluations.chat_forms import CommentForm, MessageForm, SharingForm
from evaluations.models import Call, Chat, ChatReply
from evaluations.views.attempts import attempt_of
from problembook.pages import bound, cleaned, page_of, submitted
from problembook.projects.access import go_to, member_view
from problembook.projects.models import Member
from questions.access import visible_question
from questions.models import Question
from questions.revisions import fingerprint
from questions.views.editor import editor_action


def chat_of(member: Member, pk: int) -> Chat:
    return get_object_or_404(member.project.chats.visible_to(member), pk=pk)


@member_view
def chat_list(request: HttpRequest, member: Member, shared: bool = False) -> HttpResponse:
    all_chats = member.project.chats
    listed = all_chats.open_to(member) if shared else all_chats.filter(owner=member.user_id)
    found = chats.matching(listed, request.GET.get("search", "").replace("\0", "").strip())
    context = {
        "shared": shared,
        "page": page_of(found.select_related("owner", "about", "attached_to").defer("context"), request),
        "usage": chats.usage(member.project) if member.organises else [],
    }
    return render(request, "evaluations/chats.html", context)


@member_view
def chat_start(request: HttpRequest, member: Member, number: int = 0, attempt: int = 0) -> HttpResponse:
    origin: dict[str, Any] = {
        "question": visible_question(member, number) if number else None,
        "attempt": attempt_of(member, attempt) if attempt else None,
    }
    opening = "Where did this go wrong?" if attempt else "Solve this problem." if number else ""
    form = bound(MessageForm, request, project=member.project, initial={"text": opening})
    if chat := submitted(form, lambda form: chats.start(by=member, **origin, **form.cleaned_data)):
        return redirect(chat)
    context = {"form": form, "context": chats.context_for(**origin), "credit": budgets.credit_of(member)}
    return render(request, "evaluations/chat_start.html", context)


@editor_action
def chat_from_editor(request: HttpRequest, member: Member, question: Question) -> HttpResponseBase:
    return go_to(member, "chat-from-question", question.number)


@member_view
def chat_detail(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    chat = chat_of(member, pk)
    *turns, latest = chat.turns.prefetch_related(
        Prefetch("replies", ChatReply.objects.select_related("model"))
    )
    replies = list(latest.replies.all())
    context = {
        "chat": chat,
        "turns": turns,
        "latest": latest,
        "own": chat.owner_id == member.user_id,
        "form": MessageForm(project=member.project, initial={"models": [reply.model for reply in replies]}),
        "sharing_form": SharingForm(
            member=member, initial={"shared": chat.shared, "attached_to": chat.attached_to}
        ),
        "comment_form": CommentForm(prefix="comment"),
        "comments": chat.comments.select_related("author"),
        "credit": budgets.credit_of(member),
    }
    return render(request, "evaluations/chat.html", context | _live(chat, replies))


def _live(chat: Chat, replies: list[ChatReply]) -> dict[str, Any]:
    """The state of a turn's replies. `mark` changes whenever what the page would show does."""
    silent = [
        reply.first_call_id for reply in replies if reply.is_live and not (reply.text or reply.reasoning)
    ]
    under_way = Call.objects.unfinished().tries_of(silent).select_related("model")
    waits = {call.first_id: call.progress for call in under_way} if silent else {}
    return {
        "chat": chat,
        "replies": [(reply, waits.get(reply.first_call_id, "")) for reply in replies],
        "turn_id": replies[0].turn_id,
        "live": any(reply.is_live for reply in replies),
        "awaiting_words": any(reply.is_live and not reply.text for reply in replies),
        "mark": fingerprint([reply.version for reply in replies], list(waits.values()))[:12],
    }


@member_view
def chat_replies(request: HttpRequest, member: Member, pk: int, turn: int) -> HttpResponse:
    """Polled while a turn is live. With no news, the answer is empty."""
    found = ChatReply.objects.filter(turn=turn, turn__chat=pk, turn__chat__project=member.project_id)
    replies = list(found.select_related("model", "turn__chat").defer("turn__text", "turn__chat__context"))
    if not replies:
        raise Http404
    own = replies[0].turn.chat.owner_id == member.user_id
    context = _live(replies[0].turn.chat if own else chat_of(member, pk), replies)
    if context["mark"] == request.GET.get("seen"):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return render(request, "evaluations/chat_live.html", context | {"own": own})


@require_POST
@member_view
def chat_send(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    chat = chat_of(member, pk)
    chats.send(chat, by=member, **cleaned(MessageForm(request.POST, project=member.project)))
    return redirect(chat)


@require_POST
@member_view
def chat_stop(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    chats.stop(chat_of(member, pk), by=member)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)


@require_POST
@member_view
def chat_share(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    chat = chat_of(member, pk)
    chats.publish(chat, by=member, **cleaned(SharingForm(request.POST, member=member)))
    messages.success(request, "Saved." if chat.shared or chat.attached_to else "This chat is private.")
    return redirect(chat)


@require_POST
@member_view
def chat_comment(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    chat = chat_of(member, pk)
    chats.comment(chat, by=member, **cleaned(CommentForm(request.POST, prefix="comment")))
    return redirect(chat)


@require_POST
@member_view
def chat_to_draft(request: HttpRequest, member: Member, pk: int, turn: int) -> HttpResponseBase:
    question = chats.to_draft(get_object_or_404(chat_of(member, pk).turns, pk=turn), by=member)
    return go_to(member, "question-edit", question.number)
