import pytest
from django.core.exceptions import PermissionDenied

from evaluations import budgets, chats
from evaluations.models import Attempt, Call, Chat, ChatReply
from evaluations.providers import ProviderError
from problembook.errors import Refusal
from questions.states import Move, move
from tests.standin import Answer, Failure


@pytest.fixture
def pair(workshop, provider):
    provider.script = lambda seen: Answer(f"{seen.model} on {seen.prompt}", reasoning="Hm.")
    models = [workshop.model("a"), workshop.model("b", "anthropic")]
    workshop.lineup(screening_models=models)
    return models


def replies():
    return list(ChatReply.objects.values_list("text", flat=True))


def test_each_model_follows_its_own_side_of_the_chat(workshop, provider, pair):
    chat = chats.start(by=workshop.author, text="one", models=pair)
    with pytest.raises(Refusal, match="Wait for the replies"):
        chats.send(chat, by=workshop.author, text="too soon", models=pair)
    for text, models in (("two", pair[1:]), ("three", pair[:1])):
        workshop.work()
        chats.send(chat, by=workshop.author, text=text, models=models)
    workshop.work()
    assert replies() == ["a on one", "b on one", "b on two", "a on three"]
    sent = [(message["role"], message["content"]) for message in provider.requests[-1].body["messages"]]
    assert sent == [("user", "one"), ("assistant", "a on one"), ("user", "three")]
    assert all(seen.streaming for seen in provider.requests)
    assert (budgets.credit_of(workshop.author).spent, Attempt.objects.count()) == (4 * 21_000, 0)
    assert chats.usage(workshop.project) == [{"name": "Author", "chats": 1, "turns": 3, "spent": 4 * 21_000}]


def test_a_rate_limited_reply_still_arrives(workshop, pair):
    workshop.answering(Failure("rate-limited"), Answer("At last."))
    chats.start(by=workshop.author, text="one", models=pair[:1])
    workshop.work()
    assert replies() == ["At last."]


def test_stopping_keeps_the_words_so_far_and_hangs_up(workshop, provider, pair):
    chat = chats.start(by=workshop.author, text="one", models=pair)
    streams = workshop.sender.streams
    with streams.watching(Call.objects.first().pk) as stream:
        stream.add("The first ", "")
        streams.save_due()
        stream.add("too soon to save", "")
        streams.save_due()
        assert replies() == ["The first ", ""]
        chats.stop(chat, by=workshop.author)
        stream.saved_at = 0
        streams.save_due()
        with pytest.raises(ProviderError, match="stopped"):
            stream.add("more", "")
    workshop.work()
    assert (replies(), provider.requests) == (["The first ", ""], [])


def test_a_chat_waits_for_credit_and_says_so(workshop, provider, pair, browse):
    workshop.project.budgets.filter(person=workshop.author.user).update(cap=1)
    chat = chats.start(by=workshop.author, text="one", models=pair)
    workshop.work()
    assert "personal credit" in browse(workshop.author).get(chat.get_absolute_url()).text
    assert provider.requests == []


def test_a_chat_about_a_question_needs_its_authors_consent(workshop, provider, pair):
    question = workshop.submitted()
    workshop.project.destinations.first().agreed.remove(workshop.author.user)
    chats.start(by=workshop.colleague, text="Solve it.", models=pair, question=question)
    workshop.work()
    assert [seen.prompt for seen in provider.requests] == [f"{question.current.statement}\n\nSolve it."]


def test_a_chat_from_an_attempt_quotes_it_with_the_reference(workshop, provider, pair):
    workshop.answering("28")
    attempt = workshop.screen(workshop.draft()).attempts[0]
    chats.start(by=workshop.author, text="Where did this go wrong?", models=pair[:1], attempt=attempt)
    workshop.work()
    assert all(part in provider.requests[-1].prompt for part in ("cubic", "$27$", r"\boxed{28}", "go wrong?"))


def test_who_can_read_a_chat(workshop, pair):
    def readers():
        cast = (workshop.author, workshop.colleague, workshop.organiser)
        return [Chat.objects.visible_to(member).exists() for member in cast]

    question = workshop.draft()
    chat = chats.start(by=workshop.author, text="one", models=pair, question=question)
    chats.publish(chat, by=workshop.author, shared=True, attached_to=None)
    assert readers() == [True, False, False]  # It quotes a draft.
    workshop.screen(question)
    move(question, Move.SUBMIT, by=workshop.author)
    assert readers() == [True, True, True]
    chats.publish(chat, by=workshop.author, shared=False, attached_to=None)
    assert readers() == [True, False, False]
    chats.publish(chat, by=workshop.author, shared=False, attached_to=question)
    assert readers() == [True, True, True]
    with pytest.raises(PermissionDenied):
        chats.send(chat, by=workshop.organiser, text="mine", models=pair)


def test_chats_through_the_api(workshop, pair, api):
    author, colleague, url = api(workshop.author), api(workshop.colleague), "/api/v1/projects/w/chats/"
    chat = author.post(url, {"text": "Hodge numbers?"}).json()["id"]
    workshop.work()
    assert colleague.get(url).json()["count"] == 0
    author.put(f"{url}{chat}/sharing/", {"shared": True})
    assert [colleague.get(url, {"search": words}).json()["count"] for words in ("b on hodge", "Betti")] == [
        1,
        0,
    ]
    read = colleague.post(f"{url}{chat}/comments/", {"text": "Nice."}).json()
    assert [reply["reasoning"] for reply in read["turns"][0]["replies"]] == ["Hm.", "Hm."]
    assert read["comments"][0]["author"] == "Colleague"
