"""The whole benchmark again, through the API alone."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.standin import Answer
from tests.workshop import boxed, person

P = "/api/v1/projects/api"


def ok(response, status=200):
    assert response.status_code == status, response.content
    return response.json() if response.content else None


def script(seen):
    if "BEGIN STATEMENT" in seen.prompt:
        return Answer(
            json.dumps({"findings": [{"kind": "ambiguous", "severity": "minor", "message": "Which?"}]})
        )
    return boxed("1.1" if seen.model == "strong" else "2")


def test_from_first_question_to_exported_dataset(workshop, provider, api):
    provider.script = script
    organiser, contributor = api(person("administrator", is_administrator=True)), api(person("newcomer"))
    ok(organiser.post("/api/v1/projects/", {"slug": "api", "name": "By API"}), 201)
    for name in ("strong", "weak"):
        settings = {
            "name": name,
            "model_id": name,
            "base_url": provider.base_url("anthropic"),
            "api_key": "sk-secret",
        }
        model = ok(
            organiser.post(
                "/api/v1/models/",
                {"provider": "anthropic", "input_price": 1, "output_price": 2.5, **settings},
            ),
            201,
        )
    assert (model["output_price"], "sk-secret" in str(model)) == ("2.5", False)
    ok(organiser.post(f"/api/v1/models/{model['id']}/test/"), 202)
    lineup = {
        "budget": 100,
        "screening_models": ["strong", "weak"],
        "wrong_needed": 1,
        "review_models": ["weak"],
    }
    ok(organiser.patch(f"{P}/lineup/", lineup))
    invitation = ok(organiser.post(f"{P}/invitations/", {}), 201)
    ok(contributor.post("/api/v1/projects/~join/", {"token": invitation["token"]}))

    body = '{"statement": "What is $11/10$?", "answer": 1.10}'
    draft = ok(contributor.post(f"{P}/questions/", body, content_type="application/json"), 201)
    assert (draft["id"], draft["text"]["answer"]) == ("Q001", "1.10")
    ok(contributor.post(f"{P}/questions/1/submit/"), 409)
    ok(contributor.post(f"{P}/questions/1/screening/"))
    workshop.work()
    assert ok(organiser.get(f"/api/v1/models/{model['id']}/test/"))["state"] == "done"
    assert ok(contributor.get(f"{P}/questions/1/screening/"))["passed"]
    ok(contributor.patch(f"{P}/questions/1/", {"solution": "Divide."}))
    assert ok(contributor.post(f"{P}/questions/1/submit/"))["state"] == "submitted"

    stage = ok(
        organiser.post(
            f"{P}/stages/", {"preset": "heavy-thinking", "models": ["strong", "weak"], "budget": 10}
        ),
        201,
    )
    assert ok(organiser.get(f"{P}/stages/{stage['id']}/forecast/"))["total"]["calls"] == 6
    ok(organiser.post(f"{P}/stages/{stage['id']}/start/"))
    workshop.work()
    assert ok(organiser.get(f"{P}/stages/{stage['id']}/"))["progress"]["status"] == "finished"
    wrong = ok(contributor.get(f"{P}/attempts/?outcome=incorrect&stage={stage['id']}"))["results"]
    assert [attempt["model"] for attempt in wrong] == ["weak"] * 3
    overruled = ok(organiser.post(f"{P}/attempts/{wrong[0]['id']}/overrule/", {"outcome": "correct"}))
    assert [verdict["grader"] for verdict in overruled["verdicts"]] == ["rule", "person"]

    (finding,) = ok(contributor.get(f"{P}/findings/"))["results"]
    assert (
        ok(contributor.post(f"{P}/findings/{finding['id']}/dispute/", {"reason": "Clear."}))["status"]
        == "disputed"
    )
    ok(contributor.patch(f"{P}/questions/1/", {"solution": "Long division.", "version": 1}), 409)
    assert ok(contributor.patch(f"{P}/questions/1/", {"solution": "Long division."}))["revision"] == 3
    ok(organiser.post(f"{P}/questions/1/decision/", {"decision": "accept"}))
    results = ok(organiser.get(f"{P}/results/?accepted=true"))
    assert [(model["name"], model["correct"]) for model in results["stages"][0]["models"]] == [
        ("strong", 3),
        ("weak", 3),
    ]
    exported = b"".join(organiser.post(f"{P}/export/", {"with_answers": True}).streaming_content)
    assert json.loads(exported)["answer"] == "1.10"


def test_files_can_be_uploaded(workshop, api):
    client = api(workshop.organiser)
    questions = SimpleUploadedFile("q.csv", b"Problem ID,Problem,Short Answer\nx,What is it?,007\n")
    attempts = SimpleUploadedFile("a.csv", b"question,stage,model,run,response\nx,s,m,1,\\boxed{7}\n")
    assert (
        ok(
            client.post(
                "/api/v1/projects/w/questions/import/", {"file": questions, "accept": True}, "multipart"
            )
        )["imported"]
        == 1
    )
    assert (
        ok(client.post("/api/v1/projects/w/attempts/import/", {"file": attempts}, "multipart"))["imported"]
        == 1
    )
    workshop.work()
    assert ok(client.get("/api/v1/projects/w/results/"))["stages"][0]["unsolved_after"] == 0


@pytest.mark.parametrize(
    "body",
    [
        '{"statement": "a\\u0000"}',
        '{"statement": "\\ud800"}',
        '{"tolerance": "so-so"}',
        '{"tags": 3}',
        "[" * 100_000,
        "[]",
    ],
    ids=lambda body: body[:20],
)
def test_bad_input_is_refused_with_a_message(workshop, api, body):
    assert ok(
        api(workshop.author).post("/api/v1/projects/w/questions/", body, content_type="application/json"), 400
    )
