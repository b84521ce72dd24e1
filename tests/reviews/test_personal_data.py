"""Downloading one's data, and deleting one's account."""

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import Sum

from evaluations import chats, verdicts
from evaluations.models import Call, Chat
from problembook.accounts.deletion import NAMELESS, delete_account
from problembook.accounts.models import User
from problembook.accounts.tokens import issue_token
from problembook.errors import Refusal
from problembook.money import parse_dollars
from problembook.projects import membership
from questions import drafts
from reviews import discussion
from reviews.personal_data import LINKS, everything_of
from tests.problembook.accounts.steps import PASSWORD, sign_in, turn_on_two_factor, who_is, with_password
from tests.standin import Answer
from tests.workshop import boxed, person

NAME, ADDRESS = "Zyx Leaver", "zyx@example.org"


def whole_database():
    with connection.cursor() as cursor:
        rows = []
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            rows += cursor.fetchall()
    return str(rows)


def echo(seen):
    mark = "PRIVATE" if "PRIVATE" in seen.prompt else "kept"
    return Answer(mark) if "chat" in seen.prompt else boxed(rf"\text{{{mark} words}}")


@pytest.fixture
def leaver(workshop):
    """The author, with private work and work that belongs to the project."""
    author, model, workshop.standin.script = workshop.author, workshop.model(), echo
    author.user.name, author.user.email, author.user.affiliation = NAME, ADDRESS, "Zyx Institute"
    with_password(author)
    workshop.lineup(screening_models=[model], wrong_needed=1)
    membership.change_role(author, role="reviewer", by=workshop.organiser.user)
    draft = workshop.draft("PRIVATE draft?", "PRIVATE answer, in words")
    workshop.screen(draft)
    verdicts.decide(draft.attempts.get(), outcome="incorrect", reason="PRIVATE reason", by=author)
    chats.start(by=author, text="PRIVATE chat", models=[model])
    for text, about in (("PRIVATE chat on the draft", draft), ("a shared chat", None)):
        chat = chats.start(by=author, text=text, models=[model], question=about)
        chats.publish(chat, by=author, shared=True, attached_to=None)
    question = workshop.submitted("A submitted question?")
    drafts.save(question, {"solution": "PRIVATE edit"}, by=author)
    discussion.comment(question, text="a comment", by=author)
    discussion.comment(question, text="OTHERS comment", by=workshop.colleague)
    workshop.draft("OTHERS draft?", by=workshop.colleague)
    chats.start(by=workshop.colleague, text="OTHERS chat", models=[model])
    workshop.work()
    return author.user


def test_every_link_to_a_person_is_declared():
    links = {
        f"{model._meta.label}.{field.name}"
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.fields
        if field.related_model is User
    }
    assert links == set(LINKS), "Say in reviews.personal_data.LINKS whether these rows go or stay."


def test_the_download_has_their_own_work_and_no_secret_besides(leaver):
    issue_token(user=leaver, name="my script")
    client = sign_in(leaver)
    turn_on_two_factor(client)
    response = client.post("/account/data/download/")
    data = response.json()
    assert (data["account"]["email"], data["memberships"][0]["project"]) == (ADDRESS, "w")
    assert data["chats"][-1]["turns"][0]["replies"][0]["text"] == "PRIVATE"
    spent = Call.objects.filter(payer=leaver).aggregate(total=Sum("cost"))["total"]
    assert sum(parse_dollars(call["cost"]) for call in data["calls"]) == spent > 0
    for own in ("PRIVATE draft", "PRIVATE edit", "PRIVATE reason", "a comment", "my script"):
        assert own in response.text
    stored = [leaver.password, leaver.tokens.get().digest, "gAAAA", "sk-stored-secret"]
    assert not any(secret in response.text for secret in ("OTHERS", *stored))


def test_a_former_coauthor_downloads_nothing_written_since(workshop):
    draft = workshop.draft()
    drafts.add_author(draft, author=workshop.colleague, by=workshop.author)
    membership.remove_member(workshop.author, by=workshop.organiser.user)
    drafts.save(draft, {"solution": "OTHERS idea"}, by=workshop.colleague)
    assert "OTHERS" not in str(everything_of(workshop.author.user))


def test_deleting_leaves_no_name_and_nothing_private_anywhere(workshop, leaver, browse):
    token, client, elsewhere = issue_token(user=leaver, name="Zyx"), sign_in(leaver), sign_in(leaver)
    turn_on_two_factor(client)
    ledger = [Call.objects.count(), Call.objects.aggregate(Sum("cost"))]
    client.post("/account/data/", {"address": ADDRESS})
    left = whole_database()
    assert [word for word in ("Zyx", "zyx@", "PRIVATE", "used_mask") if word in left] == []
    for kept in ("A submitted question?", "a comment", "a shared chat", "OTHERS draft", "OTHERS chat"):
        assert kept in left
    assert [Call.objects.count(), Call.objects.aggregate(Sum("cost"))] == ledger
    assert [who_is(each) for each in (client, elsewhere, sign_in(leaver))] == [None] * 3
    assert client.get("/api/v1/projects/", headers={"Authorization": f"Bearer {token}"}).status_code == 401
    organiser = browse(workshop.organiser)
    for page in ("questions/2/", "settings/spending/", "settings/log/"):
        assert NAMELESS in organiser.get(f"/p/w/{page}").text
    assert workshop.run(agreed=False).attempts.get().status == "answered"


def test_what_others_have_a_part_in_stays_theirs(workshop, leaver):
    draft = workshop.draft("A joint draft?")
    drafts.add_author(draft, author=workshop.colleague, by=workshop.author)
    twin = chats.start(
        by=workshop.colleague, text="PRIVATE chat", models=[workshop.project.lineup.chat_partners[0]]
    )
    delete_account(leaver)
    assert list(draft.authors.all()) == [workshop.colleague.user]
    assert twin.turns.get().replies.get().first_call.prompt.text == "PRIVATE chat"


@pytest.mark.parametrize("state", [Call.State.QUEUED, Call.State.SENDING])
def test_a_waiting_call_is_cancelled_and_an_open_one_is_waited_for(workshop, leaver, state):
    chat = chats.start(by=workshop.author, text="PRIVATE", models=[workshop.project.lineup.chat_partners[0]])
    Call.objects.unfinished().update(state=state)
    response = sign_in(leaver).post("/account/data/", {"address": ADDRESS})
    waits = state == Call.State.SENDING
    assert ("still answering" in response.text, Chat.objects.filter(pk=chat.pk).exists()) == (waits, waits)
    assert (leaver.memberships.exists(), Call.objects.unfinished().exists()) == (waits, waits)


def test_both_need_a_recent_sign_in_and_deleting_a_confirmation(workshop, browse):
    user = with_password(workshop.author)
    client = browse(user)
    assert client.post("/account/data/download/").url == "/account/data/"
    client.post(client.get("/account/data/").url, {"password": "a guess"})
    assert client.get("/account/data/").status_code == 302
    client.post("/accounts/confirm/", {"password": PASSWORD})
    assert "not this account" in client.post("/account/data/", {"address": "yes"}).text
    assert who_is(client) == user


def test_the_last_organiser_or_administrator_is_told_the_cure(workshop):
    with pytest.raises(Refusal, match=r"only organiser of Workshop.*Give someone else"):
        delete_account(workshop.organiser.user)
    first, second = person("first", is_administrator=True), person("second", is_administrator=True)
    delete_account(first)
    with pytest.raises(Refusal, match=r"only administrator.*Make someone else"):
        delete_account(second)
