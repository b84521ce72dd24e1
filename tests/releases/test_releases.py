import hashlib
import json
import re
from datetime import timedelta
from html import unescape

import pytest
from django.test import Client
from django.utils import timezone

from evaluations import verdicts
from evaluations.models import Attempt, Call
from problembook.accounts.models import User
from problembook.errors import Refusal
from problembook.projects.models import Project
from questions.models import Question
from questions.states import Move, move
from releases import publishing, reruns, sequels
from releases.errata import errata
from releases.exports import FORMATS
from releases.models import Release, ReleaseFile
from releases.sources import Split
from reviews.models import Finding
from tests.releases.conftest import REVEALING, readable
from tests.standin import Answer

PUBLIC = "/releases/w/1.0/"


def everything_public():
    """The text of every page and file that a stranger reaches by following links."""
    client, waiting, seen = Client(), [PUBLIC], {}
    while waiting:
        url = waiting.pop()
        if url not in seen and "figures" not in url:
            response = client.get(url)
            assert response.status_code == 200, url
            seen[url] = readable(b"".join(response))
            waiting += map(unescape, re.findall(r'href="(/releases/[^"#]+)', seen[url]))
    return "".join(seen.values())


def test_a_release_keeps_its_bytes_whatever_changes_and_even_if_its_files_are_lost(publisher):
    release, workshop = publisher.freeze(), publisher.workshop
    names = [name for name in FORMATS if name not in ("results", "labelled-proofs")]
    before = [publisher.export(name, release, with_answers=True) for name in names]
    verdicts.decide(Attempt.objects.last(), outcome="correct", reason="", by=workshop.organiser)
    workshop.amend(publisher.questions[0], statement="Another?", answer="1")
    move(publisher.questions[1], Move.WITHDRAW, by=workshop.author)
    User.objects.update(name="Renamed")
    Project.objects.update(name="Renamed")
    workshop.run()
    for file in ReleaseFile.objects.all():
        assert hashlib.sha256(file.path.read_bytes()).hexdigest() == file.sha256
        file.path.unlink()
    release = Release.objects.get()
    assert [publisher.export(name, release, with_answers=True) for name in names] == before


def test_the_public_sees_no_answer_and_nothing_of_the_private_split(publisher):
    User.objects.update(affiliation="Institute")
    release = publisher.freeze(hold_back=["Q003"])
    assert Client().get(PUBLIC).status_code == 404
    publishing.publish(release, by=None)
    shown = everything_public()
    assert [secret for secret in (*REVEALING, "THIRD", "Q003", "@example.org") if secret in shown] == []
    for expected in ("FIRST", "SECOND", "Institute", "CC BY 4.0", "on the private split", "50.0", "@misc"):
        assert expected in shown
    for hidden in ("questions/3/", "download/attempts/", "download/inspect/"):
        assert Client().get(PUBLIC + hidden).status_code == 404
    assert "THIRD" in publisher.export(release=release, private=True).decode()
    assert [question.is_published for question in Question.objects.all()] == [True, True, False]


def test_answers_are_public_only_if_asked_for(publisher, few_formats):
    publishing.publish(publisher.freeze(with_answers=True, hold_back=["Q003"]), by=None)
    shown = everything_public()
    assert [each in shown for each in ("314159", "SOLUTION", "THIRD")] == [True, True, False]


def test_a_private_split_stays_private_and_a_published_question_cannot_join_it(publisher, few_formats):
    publishing.publish(publisher.freeze(hold_back=["Q003"]), by=None)
    assert [item.held_back for item in publisher.freeze("1.1").items.all()] == [False, False, True]
    for choices, why in [
        ({"hold_back": ["Q001"]}, "published already"),
        ({"hold_back": ["Q3"]}, "not the ids"),
        ({"hold_back_at_random": 2}, "too many"),
        ({"hold_back_at_random": 0}, "held back already"),
        ({"hold_back_at_random": -1}, "negative"),
        ({"hold_back": ["Q003"], "disclose": ["Q003"]}, "both"),
        ({"embargo": timezone.now()}, "in the past"),
    ]:
        with pytest.raises(Refusal, match=why):
            publisher.freeze("2", **choices)


def test_an_embargo_hides_a_release_and_a_withdrawal_meanwhile_stops_it(
    publisher, browse, few_formats, monkeypatch
):
    workshop, tomorrow = publisher.workshop, timezone.now() + timedelta(days=1)
    release = publisher.freeze(embargo=tomorrow)
    publishing.publish(release, by=None)
    visitors = (Client(), browse(workshop.reviewer), browse(workshop.organiser))
    assert [client.get(PUBLIC).status_code for client in visitors] == [404, 404, 200]
    assert Client().get(PUBLIC + "download/jsonl/").status_code == 404
    with monkeypatch.context() as later:
        later.setattr(timezone, "now", lambda: tomorrow)
        assert Client().get(PUBLIC).status_code == 200

    move(publisher.questions[0], Move.WITHDRAW, by=workshop.author)
    release.refresh_from_db()
    assert (release.status, Question.objects.exclude(published_at=None).count()) == ("frozen", 0)
    assert "will not appear" in workshop.organiser.user.notices.get().text
    with pytest.raises(Refusal, match="Withdrawn or rejected since it was frozen: Q001"):
        publishing.publish(release, by=None)


def test_publishing_waits_for_authors_to_agree_to_new_terms(publisher):
    Project.objects.update(terms="Other terms.")
    publisher.freeze()
    with pytest.raises(Refusal, match="present terms: Author"):
        publishing.publish(Release.objects.get(), by=None)


def test_later_changes_are_errata_and_the_next_release_lists_them(publisher, few_formats):
    workshop, (first, second, third) = publisher.workshop, publisher.questions
    release = publisher.freeze()
    publishing.publish(release, by=None)
    workshop.amend(first, answer="161803")
    move(second, Move.WITHDRAW, by=workshop.author)
    workshop.amend(third, tags=["Geometry"])
    assert [(str(each.item), each.text) for each in errata(release, release.items.all())] == [
        ("Q001", "Its reference answer has been corrected."),
        ("Q002", "Its authors have withdrawn it."),
    ]
    shown = everything_public()
    assert ("Its authors have withdrawn it." in shown, "161803" in shown) == (True, False)

    publisher.accept(first), publisher.accept(third), publisher.accepted("FOURTH")
    assert publisher.freeze("1.1").differences == [
        "Added: Q004.",
        "Removed: Q002.",
        "Q001: Its reference answer has been corrected.",
    ]


def test_a_readers_report_becomes_a_finding_and_is_rate_limited(publisher, few_formats):
    publishing.publish(publisher.freeze(), by=None)
    statuses = [
        Client().post(PUBLIC + "questions/2/", {"message": f"Typo {n // 2}"}).status_code for n in range(4)
    ]
    assert statuses == [302, 302, 302, 429]
    reports = Finding.objects.filter(kind="reader-report")
    assert [(str(each.question), each.source, each.message[:6]) for each in reports] == [
        ("Q002", "a reader", "Typo 0"),
        ("Q002", "a reader", "Typo 1"),
    ]


def test_a_new_model_runs_on_a_releases_exact_revisions_and_prompt(publisher, provider, browse, few_formats):
    workshop, (first, second, _) = publisher.workshop, publisher.questions
    publishing.publish(publisher.freeze(hold_back=["Q003"]), by=None)
    workshop.amend(first, statement="Rewritten?")
    workshop.amend(second, answer="271828")
    publisher.accepted("FOURTH")
    workshop.work()
    before = workshop.results().stages[0].unsolved_after
    workshop.answering(Answer("It is the usual number."), "314159")
    workshop.run(workshop.model("newer"), release="1.0")

    prompts = [seen.prompt for seen in provider.requests]
    assert prompts[3:] == prompts[:3]
    (group,) = verdicts.queue(workshop.project)
    verdicts.decide(group.example, outcome="correct", reason="", by=workshop.organiser)
    rerun = workshop.results().stages[1]
    assert (rerun.models[0].correct, rerun.models[0].contaminated, rerun.unsolved_after) == (3, 2, before)
    assert "since corrected for Q002." in " ".join(rerun.notes)
    for held_back, size in ((False, 2), (True, 1)):
        sheet = reruns.with_reruns(Split(Release.objects.get(), held_back))
        assert [stage.total.runs for stage in sheet.rounds] == [size, size]
    page = browse(workshop.organiser).get(Release.objects.get().get_absolute_url()).text
    assert ("on the public split" in page, "on the private split" in page) == (True, True)
    with pytest.raises(Refusal, match="no release '9'"):
        workshop.plan(release="9")


def test_a_sequel_starts_from_the_settings_and_the_unsolved_questions(publisher):
    workshop = publisher.workshop
    Project.objects.update(guidelines="Be brief.")
    workshop.lineup(judge_models=[workshop.model("judge")], votes=3)
    calls = Call.objects.count()
    project = sequels.start_sequel(workshop.project, name="Next", slug="next", by=workshop.organiser.user)
    assert (project.guidelines, project.lineup.votes, str(project.lineup.judge_models.get())) == (
        "Be brief.",
        3,
        "judge",
    )
    assert [
        (q.label, q.state, q.author_names, q.current.statement_hash) for q in project.questions.all()
    ] == [(q.label, "submitted", ["Author"], q.current.statement_hash) for q in publisher.questions[1:]]
    assert [(str(member), member.role) for member in project.members.all()] == [
        ("Organiser", "organiser"),
        ("Author", "contributor"),
    ]
    assert Call.objects.count() == calls


def test_releases_through_the_api(publisher, api, few_formats):
    organiser, releases = api(publisher.workshop.organiser), "/api/v1/projects/w/releases/"
    assert api(publisher.workshop.reviewer).get(releases).status_code == 403
    made = organiser.post(
        releases, {"version": "1.0", "leave_out": ["Q002"], "hold_back_at_random": 1}
    ).json()
    assert (made["status"], len(made["held_back"])) == ("frozen", 1)
    assert organiser.post(releases, {"version": "1.0"}).status_code == 400
    exported = b"".join(organiser.post("/api/v1/projects/w/export/", {"release": "1.0"}))
    assert hashlib.sha256(exported).hexdigest() == made["files"][0]["sha256"]
    assert json.loads(exported)["id"] in {"Q001", "Q003"} - set(made["held_back"])
    assert organiser.get(releases + "1.0/results/").json()["questions"] == 1
    assert organiser.post(releases + "1.0/publish/").json()["status"] == "published"
    assert organiser.post(releases + "1.0/take-down/").json()["status"] == "frozen"
    assert (Client().get(PUBLIC).status_code, organiser.delete(releases + "1.0/").status_code) == (404, 409)
