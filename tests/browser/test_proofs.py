"""Writing proof questions, grading a proof by clicking, and trying a verifier."""

import re

import pytest
from playwright.sync_api import expect

from tests.evaluations.proofs.conftest import PROOF, opinion
from tests.programs import required, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture
def organiser(site, visitor):
    site.run("project", "create", "p")
    server, organiser = site.serve(), visitor()
    link = wait_until(lambda: re.search(r"http\S+/join/\S+", server.log.read_text()), "a link")[0]
    organiser.sign_up(link, "Organiser")
    for step in ("Set up the site", "Become its organiser"):
        organiser.click(step)
    organiser.sees("Invite contributors")
    organiser.home = f"{server.url}/p/p"
    return organiser


def look_at(visitor, name):
    """On a dark phone and on a light desktop."""
    page = visitor.page
    for scheme, width in (("dark", 390), ("light", 1280)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        visitor.inspect(f"{name}-{scheme}")
        assert visitor.serious_violations() == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_proof_is_verified_graded_by_clicking_and_used_in_a_trial(site, provider, organiser):
    provider.script, page = lambda seen: opinion(seen, "correct"), organiser.page
    question = {"id": "q", "kind": "proof", "statement": "Find $n^2$ modulo 8 for odd $n$.", "answer": "1"}
    question |= {"solution": "Expand.", "marking_guide": "7 points for a whole proof."}
    attempt = {"question": "q", "stage": "s", "model": "m", "run": 1, "response": PROOF}
    address = ("--provider", "vllm", "--base-url", provider.base_url("openai-compatible"))
    site.run("import-questions", site.write_lines("q.jsonl", [question]), "--project", "p", "--accept")
    site.run("import-attempts", site.write_lines("a.jsonl", [attempt]), "--project", "p")
    site.run("model", "add", "v", *address, "--model-id", "v", "--price", "1,1")
    site.run("lineup", "--project", "p", "--budget", 10, "--verifier-models", "v", "--verifications", 2)

    page.goto(f"{organiser.home}/grading/proofs/")
    look_at(organiser, "proofs")
    organiser.click("Ask the verifiers")
    wait_until(lambda: site.count("attempt", "outcome = 'correct'"), "the verifiers")
    page.goto(f"{organiser.home}/attempts/1/")
    look_at(organiser, "proof-attempt")
    page.goto(f"{organiser.home}/grading/proofs/")
    organiser.click("Grade: decided by models alone")
    organiser.sees("Final answer")
    first, second, third = organiser.ready(page.locator(".steps")).locator(".prose p").all()
    on_a_word = {"position": {"x": 10, "y": 10}}
    first.click(click_count=3, **on_a_word)
    second.click(**on_a_word)
    third.dblclick(**on_a_word)
    chosen = page.locator(".faults :checked").evaluate_all("inputs => inputs.map(input => input.value)")
    assert chosen == ["", "fatal", "recoverable"]
    page.get_by_label("3", exact=True).check()
    organiser.fill({"Comment": "Why?"})
    look_at(organiser, "grade-proof")
    page.keyboard.press("Control+Enter")
    organiser.sees("3 of 7 points")
    assert site.query("SELECT fatal_steps, recoverable_steps FROM evaluations_marking") == [("[2]", "[3]")]
    look_at(organiser, "proofs-graded")

    organiser.click("Verifiers")
    organiser.ready(page.get_by_label("Verifier", exact=True)).select_option(label="v")
    organiser.fill({"Budget (US dollars)": 5, "Verifications of each proof": 2})
    organiser.click("Start the trial")
    organiser.sees("1 proof verified")
    page.reload()
    page.get_by_text("labelled incorrect").click()
    look_at(organiser, "trial")
    organiser.click("Verifiers")
    organiser.sees("Import labelled proofs")
    look_at(organiser, "verifiers")


def test_a_question_is_written_for_a_proof_in_prose_and_then_for_a_formal_one(organiser):
    required("Coq", "coqtop")
    page = organiser.page
    organiser.click("Write a question")
    organiser.ready(page.get_by_label("It asks for")).select_option(label="A proof in prose")
    organiser.fill(
        {"Reference proof": "By definition.", "Statement": "Find $0 + n$.", "Marking guide": "All or none."}
    )
    page.get_by_text("Final answers and subquestions").click()
    organiser.fill({"Final answer": "n"})
    expect(page.locator("#preview-answer")).to_contain_text("Final answer")
    expect(page.locator("#save-status")).to_have_text("Saved")
    look_at(organiser, "editor-proof")

    page.get_by_label("It asks for").select_option(label="A proof in Coq")
    organiser.fill({"Formal statement": "Theorem t : forall n, 0 + n = n.", "Your proof": "reflexivity"})
    organiser.click("Check my proof")
    organiser.sees("The author's proof: proved")
    look_at(organiser, "editor-formal")
    organiser.fill({"Your proof": "Admitted."})
    expect(page.locator("#save-status")).to_have_text("Saved")
    assert page.locator("#review").inner_text() == "You have changed the question since it was last checked."
