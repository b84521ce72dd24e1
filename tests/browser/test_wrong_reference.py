"""One wrong reference, from screening through its finding, correction and regrading to acceptance."""

import re

import pytest
from playwright.sync_api import expect

from tests.programs import wait_until
from tests.workshop import boxed

pytestmark = pytest.mark.slow


def test_a_wrong_reference_is_found_corrected_and_accepted(site, provider, visitor):
    provider.script = lambda seen: boxed("27")
    site.run("project", "create", "p")
    for name in "ab":
        address = ("--provider", "vllm", "--base-url", provider.base_url("openai-compatible"))
        site.run("model", "add", name, *address, "--model-id", name, "--price", "1,1")
    site.run("lineup", "--project", "p", "--budget", 10, "--screening-models", "a,b")
    server, organiser, author = site.serve(), visitor(), visitor()
    organiser.sign_up(
        wait_until(lambda: re.search(r"http\S+/join/\S+", server.log.read_text()), "a link")[0], "Organiser"
    )
    for step in ("Set up the site", "Become its organiser", "Invite contributors", "Make a link"):
        organiser.click(step)
    author.sign_up(organiser.page.get_by_label("Invitation link").input_value(), "Author")
    author.click("Agree and join")

    author.click("Write a question")
    author.fill({"Statement": "How many lines lie on a smooth cubic surface?", "Reference answer": "28"})
    author.click("Screen it")
    author.sees("It differs from the reference by one")
    author.inspect("editor-signal")
    author.click("Submit the question")
    author.page.get_by_text("Adopt the models' answer").click()
    author.fill({"The updated solution": "Blow up six points: $6 + 15 + 6$."})
    author.inspect("adopt")
    author.click("Adopt it")
    author.sees("A second person must check")

    organiser.click("Review")
    organiser.sees("Open findings")
    organiser.inspect("readiness")
    organiser.page.get_by_role("link", name="How many lines").click()
    organiser.click("Accept")
    organiser.sees("a second person must confirm first")
    wait_until(lambda: site.count("attempt", "outcome = 'correct'") == 2, "the regrading")
    organiser.click("I have checked the new solution")
    organiser.sees("Confirmed by Organiser")
    expect(organiser.page.get_by_label("correct", exact=True)).to_have_count(2)
    organiser.click("Accept")
    organiser.sees("is now marked “accepted”")
    expect(organiser.page.locator(".figures dd")).to_have_text(["2", "1", "0", "1"])
    assert len(provider.requests) == 2
