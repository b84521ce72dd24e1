import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from evaluations import chats
from problembook.projects import events, invitations, membership
from problembook.projects.models import Project
from questions.states import Move, move
from reviews import peers
from tests.workshop import person


@pytest.fixture
def log(workshop, api):
    client = api(workshop.organiser)
    return lambda **query: [
        row["text"] for row in client.get("/api/v1/projects/w/events/", query).json()["results"]
    ]


def test_decisions_roles_and_exports_are_told_in_words(workshop, log):
    organiser, question = workshop.organiser, workshop.submitted()
    move(question, Move.REJECT, by=organiser, note="Too easy.")
    membership.change_role(workshop.colleague, role="reviewer", by=organiser.user)
    membership.remove_member(workshop.colleague, by=organiser.user)
    events.record("project.exported", workshop.project, by=None, with_answers=True, questions=[1, 2])
    assert log(topic="decisions") == [f"Question {question}: rejected (revision 1; “Too easy.”)"]
    assert log(topic="exports") == ["Questions exported (questions: 2; with answers)"]
    assert log(about="colleague", by="organiser") == [
        "Colleague removed from the project",
        "Colleague given a new role (as reviewer)",
    ]
    assert "Colleague joined (as contributor)" in log(topic="roles")
    assert (log(until="2000-01-01"), len(log(since="2000-01-01", kind="member.joined"))) == ([], 4)


def test_drafts_private_chats_and_blind_questions_are_left_out(workshop, log):
    model, question = workshop.model(), workshop.submitted()
    workshop.lineup(chat_models=[model])
    events.record("question.verdict-appealed", question, by=None, note="It is 27.")
    peers.assign(question, reviewer=workshop.organiser, by=workshop.organiser)
    before = log()
    draft = workshop.draft()
    events.record("question.verdict-appealed", draft, by=None, note="It is 28.")
    chat = chats.start(by=workshop.author, text="Private", models=[model])
    chats.publish(chat, by=workshop.author, shared=False, attached_to=None)
    assert (log(), log(topic="questions"), log(about=question.label)) == (before, [], [])
    peers.try_blind(question, answer="", by=workshop.organiser)
    assert f"Question {question}: verdict appealed (“It is 27.”)" in log()


def test_an_unknown_kind_of_event_shows_none_of_its_text(workshop, log):
    events.record(
        "lineup.tuned-up", workshop.project, by=None, note="secret", outcome="secret", answer="secret"
    )
    assert log()[0] == "Lineup: tuned up"


def test_each_log_is_for_its_own_readers(workshop, browse):
    administrator = person("administrator", is_administrator=True)
    membership.create_project(Project(name="Other", slug="other"), by=person("stranger"))
    events.record("account.two-factor-reset", workshop.author.user, by=administrator)
    urls = ("/p/w/settings/log/", "/api/v1/projects/w/events/", "/site/log/", "/api/v1/site-events/")
    readers = {workshop.reviewer: [403] * 4, workshop.organiser: [200, 200, 403, 403]}
    for reader, statuses in (readers | {administrator: [404, 404, 200, 200]}).items():
        assert [browse(reader).get(url).status_code for url in urls] == statuses
    assert "Stranger" not in browse(workshop.organiser).get(urls[0]).text
    [row] = browse(administrator).get(urls[3]).json()["results"]
    assert (row["by"], row["text"]) == ("Administrator", "Account of Author: two-factor sign-in reset")


def test_a_page_takes_as_many_queries_however_long_the_log(workshop, browse):
    client, counts = browse(workshop.organiser), []
    for subject in (workshop.submitted(), workshop.author):
        with CaptureQueriesContext(connection) as queries:
            page = client.get("/p/w/settings/log/").context["page"]
        counts.append(len(queries))
        for _ in range(50):
            events.record("thing.done", subject, by=workshop.author.user)
    assert (counts[0], len(page), page.has_next()) == (counts[1], 50, True)


@pytest.mark.parametrize(
    ("kind", "details", "words"),
    [
        ("project.exported", {"format": "labelled-proofs"}, "Labelled proofs exported (as labelled-proofs)"),
        ("project.exported", {"format": "attempts"}, "Attempts exported (as attempts)"),
        ("release.file-rewritten", {"was": "ab12"}, "Release: file rewritten (its checksum was ab12)"),
        (
            "site.restored",
            {"made_at": "2026-03-01T09:30:00+00:00"},
            "Site restored from a backup, which pauses every stage (made on 2026-03-01 at 09:30)",
        ),
    ],
)
def test_an_entry_says_what_happened(workshop, log, kind, details, words):
    events.record(kind, workshop.project, by=None, **details)
    assert log()[0] == words


def test_a_used_first_link_is_not_called_revoked_nor_a_wrong_code_the_sites_doing(db, browse):
    first = person("first")
    invitations.accept(invitations.first_organiser_invitation(), user=first)
    events.record("account.wrong-code-given", first, by=None)
    page = browse(first).get("/site/log/").text
    assert [words in page for words in ("link was used", "someone unknown")] == [True, True]
    assert [words in page for words in ("revoked", "command line")] == [False, False]
