"""An organiser and two contributors take a benchmark from an empty site to an exported dataset."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.programs import wait_until
from tests.standin import Answer
from tests.workshop import boxed, vote

pytestmark = pytest.mark.slow


KEY = "sk-never-shown-again"
LINES = r"How many lines lie on a smooth cubic surfase $X \subset \mathbb{P}^3$?"
GROUP = r"Which group is $\pi_1(\mathrm{SO}(3))$? Name it in words."
SUM = r"Compute $\sum_{k=1}^{100} k$."


def models(seen):
    """`strong` is right about lines, everyone is right about the sum, and words need the judge."""
    if "BEGIN CANDIDATE" in seen.prompt:
        return vote(seen, "incorrect")
    if "BEGIN STATEMENT" in seen.prompt:
        typo = {"kind": "typo", "severity": "minor", "message": "A misspelling.", "passage": "surfase"}
        doubt = {"kind": "ambiguous", "severity": "major", "message": "Which base point?"}
        found = [typo | {"replacement": "surface"}] if "surfase $" in seen.prompt else []
        return Answer(json.dumps({"findings": [doubt] if "SO}" in seen.prompt else found}))
    if "cubic" in seen.prompt:
        return boxed("3^3" if seen.model == "strong" else "28", reasoning=r"Recall $\sigma_1$.", delay=0.3)
    return boxed(r"\text{an involution's group}" if "SO}" in seen.prompt else "5050")


def test_from_first_question_to_exported_dataset(site, provider, visitor):
    provider.script = models
    server = site.serve()
    organiser, first, second = visitor(), visitor(), visitor()

    start(organiser, server)
    link = organise(organiser, provider)
    for contributor, name in ((first, "First contributor"), (second, "Second contributor")):
        contributor.sign_up(link, name)
        contributor.sees("Where your questions go")
        contributor.inspect("join")
        contributor.click("Agree and join")
        contributor.sees("You have written none yet")
    revoke(organiser, link, visitor())
    submit(first, second)
    review(organiser, first, second)
    evaluate(organiser)
    read_attempts(organiser)
    rows = export(organiser)

    assert [(row["id"], row["statement"], row["answer"]) for row in rows] == [
        ("Q001", LINES.replace("surfase", "surface"), "27")
    ]
    assert rows[0]["authors"] == ["First contributor"]
    solving = [seen.prompt for seen in provider.requests if seen.prompt.startswith("Solve")]
    assert not any("Cayley" in prompt for prompt in solving)
    assert {seen.api_key for seen in provider.requests} == {KEY}
    assert not any(KEY.encode() in path.read_bytes() for path in site.data.glob("problembook.sqlite3*"))
    assert "Traceback" not in server.log.read_text()


def start(organiser, server):
    link = wait_until(lambda: re.search(r"http\S+/join/\S+", server.log.read_text()), "the one-time link")[0]
    organiser.sign_up(link, "Organiser")
    organiser.click("Set up the site")
    organiser.sees("A project is one benchmark")
    organiser.inspect("home-empty")
    assert organiser.page.request.get(link).status == 404


def organise(organiser, provider):
    page = organiser.page
    organiser.click("Create a project")
    organiser.fill({"Name": "Winter workshop", "Guidelines": "Ask for **one** number, such as $27$."})
    organiser.inspect("project-create")
    organiser.click("Create project")
    organiser.sees("From here to a dataset")
    organiser.inspect("overview-empty")

    organiser.click("Add models and their keys")
    for name, kind in (
        ("strong", "openai"),
        ("weak", "anthropic"),
        ("weaker", "gemini"),
        ("judge", "openai-compatible"),
    ):
        organiser.click("Add a model")
        page.get_by_label("Provider").select_option(kind)
        organiser.fill({"Name": name, "Model id": name, "Address": provider.base_url(kind), "API key": KEY})
        if name == "strong":
            organiser.click("Save model")
            organiser.sees("price is not on record")
            organiser.inspect("model-form")
        organiser.fill({"Input price": "2", "Output price": "10"})
        organiser.click("Save model")
    page.get_by_role("region", name="strong").get_by_text("Test this model").click()
    organiser.sees("It works")
    organiser.inspect("models")
    assert KEY not in page.content()

    organiser.click("your project")
    organiser.click("Winter workshop")
    organiser.click("Set a budget, and choose who screens, judges and reviews")
    organiser.fill({"Project budget (US dollars)": 200})
    for duty, names in {
        "Screening": ["strong", "weak", "weaker"],
        "Judge": ["judge"],
        "Review": ["judge"],
    }.items():
        for name in names:
            page.get_by_role("group", name=f"{duty} models").get_by_label(name, exact=True).check()
    organiser.inspect("lineup")
    organiser.click("Save")
    organiser.click("Invite contributors")
    organiser.click("Make a link")
    return page.get_by_label("Invitation link").input_value()


def revoke(organiser, link, latecomer):
    organiser.page.reload()
    organiser.page.get_by_label("Role of Second contributor").select_option("reviewer")
    organiser.page.get_by_role("listitem").filter(has_text="Second contributor").get_by_text(
        "Set role"
    ).click()
    organiser.sees("now has the role of reviewer")
    organiser.inspect("people")
    organiser.click("Revoke")
    organiser.sees("no longer works")
    latecomer.page.goto(link)
    latecomer.sees("has expired, was revoked")


def submit(first, second):
    first.click("Write a question")
    first.sees("Your statement appears here")
    first.inspect("editor-empty")
    first.fill({"Statement": LINES, "Reference answer": "27", "Try an answer against it": r"\frac{54}{2}"})
    expect(first.page.locator("#preview-statement .katex")).to_be_visible()
    expect(first.page.locator("#preview-answer .badge")).to_have_text("correct")
    first.click("Screen it")
    first.fill(
        {"Worked solution": "Blow up six points: $6 + 15 + 6$.", "References": "Cayley and Salmon, 1849."}
    )
    first.sees("2 of 3 wrong; 2 needed")
    first.inspect("editor-screened")
    first.click("Submit the question")
    first.sees("Q001 is submitted")
    first.sees("Cayley and Salmon")

    second.click("Write a question")
    second.fill({"Statement": SUM, "Reference answer": "5050"})
    second.click("Screen it")
    second.sees("too easy")
    expect(second.page.get_by_text("Submit the question")).to_have_count(0)
    second.fill({"Statement": GROUP, "Reference answer": "the cyclic group of order two"})
    second.sees("The statement has changed since it was screened")
    second.click("Screen it")
    second.click("Submit the question")
    second.sees("Q002 is submitted")


def review(organiser, first, second):
    first.sees("A misspelling")
    first.inspect("question-finding")
    first.click("Apply this edit")
    first.sees("Settled in")
    first.click("Compare its 3 revisions")
    expect(first.page.locator("ins")).to_have_text("surface")
    first.inspect("history")

    second.sees("Which base point?")
    finding = second.page.get_by_role("article", name="Ambiguous")
    finding.get_by_text("Dispute", exact=True).click()
    finding.get_by_label("Why the question is right as it stands").fill("It is path connected.")
    finding.get_by_text("Send to the organisers").click()
    second.sees("The author disputes this")

    organiser.click("Review")
    organiser.sees("2 major, 1 disputed")
    organiser.inspect("review")
    organiser.page.get_by_role("link", name="How many lines").click()
    organiser.click("Accept")
    organiser.page.get_by_role("link", name="Which group").click()
    organiser.click("Accept")
    organiser.sees("Give a reason for accepting it")
    organiser.inspect("question-decision")


def evaluate(organiser):
    page = organiser.page
    for preset, runs, finished in (
        ("Single shot", 1, "4 of 4"),
        ("Many runs", 20, "80 of 80"),
        ("Heavy thinking", 3, "6 of 6"),
    ):
        organiser.click("Stages")
        page.locator(".choices").get_by_text(preset).click()
        expect(page.get_by_label("Runs per model and question")).to_have_value(str(runs))
        page.get_by_label("strong", exact=True).check()
        page.get_by_label("weak", exact=True).check()
        page.get_by_label("Only the questions that no stage has solved").set_checked(runs == 3)
        organiser.fill({"Budget (US dollars)": 50})
        organiser.inspect("stage-form")
        organiser.click("See the cost")
        organiser.sees("Worst case")
        organiser.inspect("stage-planned")
        organiser.click("Start the stage")
        organiser.sees(finished)
        organiser.sees("See the results")
        organiser.inspect(f"stage-{runs}")
    organiser.click("Stages")
    organiser.inspect("stages")


def read_attempts(organiser):
    page = organiser.page
    organiser.click("Single shot")
    page.get_by_label("1 correct").click()
    organiser.sees("Correct, by rules")
    expect(page.locator(".versus .katex")).to_have_count(2)
    page.get_by_text("Reasoning", exact=True).click()
    organiser.sees("Recall")
    expect(page.locator(".facts")).to_contain_text("$0.0002")
    organiser.inspect("attempt")

    page.go_back()
    page.get_by_role("row", name="Q002").get_by_label("1 incorrect").first.click()
    organiser.sees("Incorrect, by judge models")
    page.get_by_text("Confirm or overrule", exact=True).click()
    organiser.fill({"Why": "It has order two."})
    organiser.click("Correct")
    organiser.sees("Marked correct: 51 attempts")
    organiser.sees("Correct, by a person (Organiser)")
    organiser.inspect("attempt-overruled")


def export(organiser):
    page = organiser.page
    organiser.click("Review")
    page.get_by_role("link", name="Which group").click()
    organiser.fill({"Note to the authors": "Too well known."})
    organiser.click("Reject")
    organiser.sees("No question awaits a decision")
    organiser.click("Results")
    expect(page.locator(".figures dd")).to_have_text(["1", "0", "0", "0"])
    expect(page.get_by_role("row", name="strong").nth(1).get_by_role("cell")).to_contain_text(
        ["1", "20", "20", "20", "0", "0"]
    )
    organiser.inspect("results")
    organiser.click("Export")
    page.get_by_label("Include answers").check()
    organiser.inspect("export")
    with page.expect_download() as download:
        organiser.click("Download")
    return [json.loads(line) for line in Path(download.value.path()).read_text().splitlines()]
