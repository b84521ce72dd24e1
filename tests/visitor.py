"""A person at a browser."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=30_000)


class Visitor:
    """One person in a browser of their own. SCREENSHOTS=folder keeps a picture of each page inspected."""

    def __init__(self, browser, **context):
        self.page = browser.new_context(viewport={"width": 1280, "height": 800}, **context).new_page()
        self.errors = []
        self.page.on("response", lambda reply: reply.status >= 500 and self.errors.append(reply.url))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on(
            "console", lambda note: "Content Security" in note.text and self.errors.append(note.text)
        )
        self.page.on("dialog", lambda dialog: dialog.accept())

    def ready(self, control):
        """A control shows before its page's scripts have run, and a robot is quick enough to notice."""
        control.wait_for()
        self.page.wait_for_load_state()
        return control

    def click(self, name):
        controls = self.page.get_by_role("button", name=name, exact=True)
        self.ready(controls.or_(self.page.get_by_role("link", name=name, exact=True)).first).click()

    def fill(self, values):
        for label, value in values.items():
            self.ready(self.page.get_by_label(label, exact=True)).fill(str(value))

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def inspect(self, name):
        self.page.wait_for_load_state()
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)
        assert not self.errors, (name, self.errors)

    def serious_violations(self):
        violations = Axe().run(self.page).response["violations"]
        return [
            (v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")
        ]

    def sign_up(self, link, name):
        self.page.goto(link)
        self.fill(
            {"Name": name, "Email": f"{name.replace(' ', '-')}@example.org", "Password": "a long pass phrase"}
        )
        self.inspect("sign-up")
        self.click("Create account")
