"""Walks every URL and API operation as every kind of visitor."""

import re
from typing import NamedTuple

import pytest
from django.db import connection, transaction
from django.test import Client

from problembook.projects import membership
from problembook.projects.models import Project
from reviews import peers
from tests.addresses.audiences import ADMITTED, AUDIENCES, admits
from tests.addresses.conftest import KEY, MEMBERS_ONLY, PEER, PRIVATE, REVEALING
from tests.addresses.walk import addresses
from tests.workshop import person

# What each visitor must never be shown, in a project with anonymous review.
STRANGERS = (KEY, *PRIVATE, *REVEALING, *MEMBERS_ONLY)
HIDDEN = {
    **dict.fromkeys(("anonymous", "outsider", "administrator", "other organiser", "removed"), STRANGERS),
    "contributor": (KEY, *PRIVATE),
    "blind reviewer": (KEY, *PRIVATE, *REVEALING),
    "organiser": (KEY, *PRIVATE),
    "author": (KEY,),
}
LISTS_PEOPLE = re.compile("people|members|inbox|accounts|/edit/")
# These need a secret link, a provider, or something of the visitor's own that the project does not have.
NOT_REACHED = {
    *("site:join", "site:demo-sign-in", "site:token-revoke", "site:disconnect", "site:project-adopt"),
    *("openid_connect_login", "openid_connect_callback", "account_reset_password_done"),
    *(
        "mfa_deactivate_totp",
        "mfa_view_recovery_codes",
        "notice-open",
        "api:model-test",
        "api:project-sequel",
    ),
}


class Visit(NamedTuple):
    status: int
    text: str
    wrote: bool
    sent_to_sign_in: bool


def visit(client, method, url):
    """Whatever the request changes is undone."""
    writes = []

    def watch(execute, sql, *arguments):
        writes.extend(re.findall(r"^(?:INSERT|UPDATE|DELETE)(?!.*django_session)", sql))
        return execute(sql, *arguments)

    cookies = client.cookies.output(header="", attrs=[""], sep=";")
    with transaction.atomic(), connection.execute_wrapper(watch):
        response = client.generic(method, url)
        text = b"".join(response).decode(errors="replace") + str(response.headers)
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)
    return Visit(response.status_code, text, bool(writes), "/accounts/login/" in response.get("Location", ""))


@pytest.fixture
def arrive(workshop, furnished, browse):
    def as_visitor(who):
        Project.objects.update(anonymous_review=True)
        members = {
            "author": workshop.author,
            "organiser": workshop.organiser,
            "blind reviewer": workshop.reviewer,
        }
        if who == "anonymous":
            return Client()
        if who == "blind reviewer":
            furnished.blind(workshop.reviewer)
        if who == "removed":
            membership.remove_member(workshop.colleague, by=workshop.organiser.user)
        if who in (*members, "contributor", "removed"):
            return browse(members.get(who, workshop.colleague))
        user = person(who, is_administrator=who == "administrator")
        if who == "other organiser":
            membership.create_project(Project(name="Other", slug="other"), by=user)
        return browse(user)

    return as_visitor


def test_every_address_has_an_expectation():
    assert set(AUDIENCES) == {f"{address.name}:{use}" for address in addresses() for use in ("read", "write")}
    assert set(HIDDEN) == ADMITTED["anyone"]


@pytest.mark.slow
@pytest.mark.parametrize("who", HIDDEN)
def test_nobody_sees_or_changes_what_they_should_not(furnished, arrive, who):
    client, faults = arrive(who), []
    for address, urls in furnished.urls().items():
        hidden = [*HIDDEN[who], *[furnished.invitation.token] * (who != "organiser")]
        hidden += [PEER] * (who != "organiser" and not LISTS_PEOPLE.search(address.template))
        for method, url in ((method, url) for method in address.methods for url in urls):
            for target in {url, url.replace("/w/", "/other/")} if who == "other organiser" else {url}:
                seen = visit(client, method, target)
                refused = seen.sent_to_sign_in or seen.status in (401, 403, 404, 405)
                # A member's form may be found wanting before the member is.
                refused |= who in ADMITTED["member"] and seen.status in (400, 409)
                wrong = {
                    "leaks": [secret for secret in hidden if secret in seen.text],
                    "lets them in": target == url
                    and not admits(address.name, method, who)
                    and (seen.wrote or not refused),
                    "writes on a GET": method == "GET" and seen.wrote,
                }
                faults += [(method, target, seen.status, fault, how) for fault, how in wrong.items() if how]
    assert faults == []


@pytest.mark.slow
def test_the_walk_reaches_every_address_and_every_secret(furnished, arrive):
    """Otherwise the test above would pass by looking in the wrong places."""
    clients, reached, shown = (
        {who: arrive(who) for who in ("author", "organiser", "administrator")},
        set(),
        "",
    )
    for address, urls in furnished.urls().items():
        for who, method, url in ((w, m, u) for w in clients for m in address.methods for u in urls):
            if admits(address.name, method, who) and (
                seen := visit(clients[who], method, url)
            ).status not in (403, 404, 405):
                reached.add(address.name)
                shown += seen.text
    assert {address.name for address in addresses()} - reached <= NOT_REACHED
    assert [secret for secret in (*PRIVATE, *REVEALING, *MEMBERS_ONLY, PEER) if secret not in shown] == []


@pytest.mark.slow
@pytest.mark.parametrize("who", ["contributor", "blind reviewer", "organiser"])
def test_no_search_filter_or_order_tells_a_secret_from_a_decoy(furnished, arrive, who):
    client, asked = arrive(who), 0
    fields = ("search", "tag", "subject", "about", "model", "ordering", "from", "to")

    def answer(url, field, word):
        seen = visit(client, "GET", f"{url}?{field}={word}")
        return seen.status, re.sub(rf"{word}|\w{{64}}|'(Expires|Content-Length)': '.*?'", "", seen.text)

    for address, urls in furnished.urls().items():
        url = next(iter(urls))
        if re.search(r"/(questions|chats|shared|attempts|results|findings|events|log|history)/$", url):
            for field, secret in ((field, secret) for field in fields for secret in HIDDEN[who][1:]):
                asked += 1
                assert answer(url, field, secret) == answer(url, field, "Z" * len(secret)), (
                    address.name,
                    field,
                    secret,
                )
    assert asked > 200


def all_that_is_shown(client, furnished):
    return "".join(visit(client, "GET", url).text for urls in furnished.urls().values() for url in urls)


@pytest.mark.parametrize("who", [pytest.param("organiser", marks=pytest.mark.slow), "colleague"])
def test_nothing_reveals_an_answer_until_its_reviewer_has_tried(workshop, furnished, browse, who):
    member = getattr(workshop, who)
    if who == "colleague":
        Project.objects.update(members_see_answers=False)
    else:
        furnished.blind(member)
    shown = all_that_is_shown(browse(member), furnished)
    assert [secret in shown for secret in ("FOR-MEMBERS lines", *REVEALING)] == [True, False, False, False]

    if who == "colleague":
        furnished.blind(member)
    peers.try_blind(furnished.question, answer="", by=member)
    shown = all_that_is_shown(browse(member), furnished)
    assert all(secret in shown for secret in REVEALING)


@pytest.mark.slow
def test_anonymous_review_names_no_author_of_an_undecided_question(workshop, furnished, browse):
    workshop.project.chats.update(shared=False)
    workshop.project.questions.filter(state="accepted").update(state="submitted")
    client = browse(workshop.reviewer)
    urls = [
        url
        for own in furnished.urls().values()
        for url in own
        if not re.search("people|members|inbox|/releases/", url)
    ]

    def is_named():
        return any(re.search(r"\bAuthor\b", visit(client, "GET", url).text) for url in urls)

    assert is_named()
    Project.objects.update(anonymous_review=True)
    assert not is_named()
