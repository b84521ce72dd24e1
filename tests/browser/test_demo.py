"""The sample workshop: chats, the editor under stress, grading by keyboard, and how pages look."""

import pytest
from playwright.sync_api import expect

from tests.installation import Installation


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    elsewhere = {"DATABASE_URL": "postgresql://127.0.0.1:1/not-for-the-demo"}
    with Installation(tmp_path_factory.mktemp("demo"), **elsewhere) as site:
        yield site.serve("demo").url
        assert [path.name for path in site.data.iterdir()] == ["demo"]


def enter(visitor, demo, role, path=""):
    visitor.page.goto(demo)
    visitor.click(role)
    visitor.click("Sample workshop")
    visitor.page.goto(f"{demo}/p/sample/{path}")
    return visitor


def test_a_chat_streams_survives_a_reload_and_becomes_a_draft(demo, visitor):
    author = enter(visitor(), demo, "Contributor", "chats/new/")
    author.fill({"Message": r"What is $\pi_4(S^3)$?"})
    author.inspect("chat-start")
    author.page.keyboard.press("Control+Enter")
    expect(author.page.locator(".replies article")).to_have_count(5)
    author.page.reload()
    expect(author.page.locator(".replies .katex")).to_have_count(5)
    expect(author.page.get_by_text("Stop", exact=True)).to_have_count(0)
    author.page.get_by_text("Share or attach").click()
    author.page.get_by_label("Share with the project").check()
    author.click("Save")
    author.fill({"Comment": "All $5$ are wrong."})
    author.click("Add comment")
    author.sees("are wrong")
    author.inspect("chat")
    assert author.serious_violations() == []
    author.click("Turn this into a draft")
    expect(author.page.get_by_label("Statement")).to_have_value(r"What is $\pi_4(S^3)$?")


def test_nothing_typed_is_lost_to_a_second_tab_or_an_expired_login(demo, visitor):
    first = enter(visitor(), demo, "Second contributor")
    first.click("Write a question")
    first.sees("Your statement appears here")
    second = enter(visitor(), demo, "Second contributor")
    second.page.goto(first.page.url)
    first.fill({"Statement": "Count the lines."})
    expect(first.page.locator("#save-status")).to_have_text("Saved")
    second.fill({"Worked solution": "Blow up."})
    expect(second.page.get_by_label("Statement")).to_have_value("Count the lines.")
    first.fill({"Worked solution": "Blow down."})
    first.sees("Not saved yet")
    first.inspect("editor-merge")
    first.click("Take theirs")
    expect(first.page.get_by_label("Worked solution")).to_have_value("Blow up.")
    second.page.keyboard.press("Control+s")
    expect(second.page.locator("#save-status")).to_have_text("Saved")

    second.page.context.clear_cookies()
    second.page.get_by_label("Reference answer").press("Control+m")
    second.page.keyboard.type("27")
    second.sees("Sign in again in another tab")
    other_tab = second.page.context.new_page()
    other_tab.goto(demo)
    other_tab.get_by_role("button", name="Second contributor").click()
    expect(second.page.locator("#save-status")).to_have_text("Saved")
    second.page.reload()
    for label, text in {
        "Statement": "Count the lines.",
        "Worked solution": "Blow up.",
        "Reference answer": "$27$",
    }.items():
        expect(second.page.get_by_label(label, exact=True)).to_have_value(text)


def test_the_keyboard_keeps_its_place_while_screening(demo, visitor):
    author = enter(visitor(), demo, "Contributor")
    author.click("Write a question")
    author.fill({"Statement": "How many conics touch five conics?", "Reference answer": "3264"})
    expect(author.page.locator("#save-status")).to_have_text("Saved")
    author.page.get_by_role("button", name="Screen it").press("Enter")
    author.sees("wrong;")
    expect(author.page.locator("#screening:focus-within")).to_have_count(1)


def test_an_audit_is_checked_by_keyboard(demo, visitor):
    organiser = enter(visitor(), demo, "Organiser", "stages/1/")
    organiser.sees("See the results")
    organiser.page.goto(f"{demo}/p/sample/grading/audit/")
    organiser.fill({"Verdicts of each grader": 1})
    organiser.click("Draw a sample")
    organiser.sees("to check")
    organiser.inspect("audit")
    assert "(simulated)" not in organiser.page.locator("main").inner_text()
    organiser.page.keyboard.type("wexact")
    expect(organiser.page.get_by_label("Why")).to_have_value("exact")
    organiser.page.keyboard.press("Escape")
    organiser.page.keyboard.press("x")
    organiser.sees("95% interval")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
def test_pages_fit_the_screen_and_are_accessible(demo, visitor, scheme, width):
    organiser = enter(visitor(color_scheme=scheme), demo, "Organiser", "stages/1/")
    organiser.page.set_viewport_size({"width": width, "height": 800})
    organiser.sees("(simulated)")
    for path in (
        "",
        "questions/",
        "questions/5/",
        "stages/1/",
        "attempts/1/",
        "results/",
        "settings/spending/",
        "board/",
    ):
        organiser.page.goto(f"{demo}/p/sample/{path}")
        organiser.inspect(f"demo-{scheme}-{path.strip('/').replace('/', '-') or 'overview'}")
        assert organiser.page.evaluate("document.documentElement.scrollWidth") <= width, path
        assert organiser.serious_violations() == [], path


def test_a_peer_tries_a_question_blind_and_then_reviews_it(demo, visitor):
    organiser = enter(visitor(), demo, "Organiser", "questions/5/")
    organiser.page.get_by_label("Ask a peer").select_option(label="Reviewer")
    organiser.click("Assign")
    organiser.sees("Not written yet")
    reviewer = enter(visitor(), demo, "Reviewer", "inbox/")
    reviewer.inspect("inbox")
    reviewer.click("Review Q005")
    reviewer.fill({"Your answer": "12"})
    reviewer.inspect("blind")
    reviewer.click("Compare with the reference")
    reviewer.sees("Against the reference, your answer is incorrect")
    reviewer.fill({"Your review": "I had dropped a factor $p$."})
    reviewer.page.get_by_label("Your advice").select_option("accept")
    reviewer.click("Send review")
    reviewer.sees("advises: accept")
    reviewer.fill({"Start a thread": "@Organiser, is $p$ too large?"})
    reviewer.click("Comment")
    reviewer.sees("too large?")
    reviewer.inspect("peer-review")
    assert reviewer.serious_violations() == []
    organiser.page.goto(f"{demo}/p/sample/inbox/")
    organiser.sees("You were mentioned")
