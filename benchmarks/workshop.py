"""What people wait for at a workshop: the preview, a chat's first words, and an import.

python -m benchmarks.workshop [preview] [chats] [imports]
"""

import random
import re
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx2

from tests.chromium import chromium
from tests.installation import Installation
from tests.programs import wait_until
from tests.standin import Answer, StandIn

PEOPLE, MODELS, MESSAGES_EACH = 50, 3, 3
REPLY_SECONDS = 10
PARAGRAPH = (
    r"Let $X \subset \mathbb{P}^n$ be \emph{smooth} of degree $d$, and put $$\chi = \sum_i (-1)^i h^i(X).$$ "
)

TIME_A_KEYSTROKE = """async (word) => {
  const field = document.getElementById("id_statement");
  const preview = document.getElementById("preview-statement");
  const started = performance.now();
  field.value += ` ${word} $x_1$`;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  while (!preview.textContent.includes(word) || preview.querySelector(".math:not(:has(*))")) {
    await new Promise(requestAnimationFrame);
  }
  return performance.now() - started;
}"""


@contextmanager
def fresh_site():
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as site:
        yield site


def summary(milliseconds):
    ranked = sorted(milliseconds)
    slow = ranked[int(0.95 * len(ranked))]
    return f"median {statistics.median(ranked):.0f} ms, 95% within {slow:.0f}, slowest {ranked[-1]:.0f}"


def preview():
    with fresh_site() as site, chromium() as browser:
        page = browser.new_page()
        page.goto(site.serve("demo").url)
        for name in ("Contributor", "Sample workshop", "Write a question"):
            page.get_by_text(name, exact=True).first.click()
        for paragraphs in (3, 60):
            page.get_by_label("Statement").fill(f"{PARAGRAPH}\n\n" * paragraphs)
            page.get_by_label("Worked solution").fill(f"{PARAGRAPH}\n\n" * 2 * paragraphs)
            page.wait_for_timeout(1500)
            times = [page.evaluate(TIME_A_KEYSTROKE, f"word{number}z") for number in range(40)]
            print(f"preview, with {9 * paragraphs} formulas in the editor: {summary(times)}")


class Person(httpx2.Client):
    """Does what the pages' script does, without a browser: fifty of those would not fit on two cores."""

    def submit(self, url, **fields):
        token = next(value for name, value in self.cookies.items() if name.endswith("csrf"))
        return self.post(url, data=fields, headers={"X-CSRFToken": token, "HX-Request": "true"})

    def send_form(self, url, **fields):
        return self.submit(url, **fields).headers.get("HX-Redirect")

    def join(self, link, name):
        signup = self.get(link, follow_redirects=True).url
        self.send_form(signup, name=name, email=f"{name}@example.org", password1="a long pass phrase")
        self.send_form(link, name=name)
        return self

    def chat(self, text):
        """When each model's first word was on the page."""
        url = self.send_form("/p/p/chats/new/", text=text, models=list(range(1, MODELS + 1)))
        page, seen_at = self.get(url).text, {}
        while True:
            seen_at = {
                model: time.monotonic() for model in re.findall(r"first-word-of-(\w+)", page)
            } | seen_at
            if not (poll := re.search(r'hx-get="([^"]+)" hx-trigger="every (\d+)ms"', page)):
                return {(text, model): at for model, at in seen_at.items()}
            time.sleep(int(poll[2]) / 1000)
            page = self.get(poll[1], headers={"HX-Request": "true"}).text or page


def chats():
    def respond(seen):
        return Answer(
            f"first-word-of-{seen.model} " + f"{PARAGRAPH}\n\n" * 25, delay=REPLY_SECONDS, chunks=100
        )

    with fresh_site() as site, StandIn(respond) as standin:
        site.run("project", "create", "p")
        names = [f"m{number}" for number in range(MODELS)]
        for name in names:
            address = ("--provider", "openai-compatible", "--base-url", standin.base_url("openai-compatible"))
            site.run(
                "model", "add", name, *address, "--model-id", name, "--price", "1,1", "--concurrency", PEOPLE
            )
        site.run("lineup", "--project", "p", "--budget", 1000, "--chat-models", ",".join(names))
        server = site.serve()
        link = wait_until(lambda: re.search(r"/join/\S+", server.log.read_text()), "the first link")[0]
        organiser = Person(base_url=server.url, timeout=60).join(link, "organiser")
        organiser.send_form("/projects/p/adopt/")
        organiser.send_form("/p/p/people/invitations/", role="contributor", days=1)
        link = re.search(r"/join/[^\"]+", organiser.get("/p/p/people/").text)[0]
        people = [Person(base_url=server.url, timeout=60).join(link, f"member{n}") for n in range(PEOPLE)]
        organiser.chat("warming up")

        def keep_chatting(number):
            time.sleep(number * REPLY_SECONDS / PEOPLE)
            return [people[number].chat(f"message {turn} of {number}") for turn in range(MESSAGES_EACH)]

        with ThreadPoolExecutor(PEOPLE) as pool:
            shown = {
                key: at
                for own in pool.map(keep_chatting, range(PEOPLE))
                for chat in own
                for key, at in chat.items()
            }
        # Counted from the request's arrival, which is before the stand-in sends its first word.
        asked = {(seen.prompt, seen.model): seen.at for seen in standin.requests}
        assert len(shown) == PEOPLE * MODELS * MESSAGES_EACH
        waits = [1000 * (at - asked[key]) for key, at in shown.items()]
        print(f"first words, with {PEOPLE} people chatting to {MODELS} models each: {summary(waits)}")


def imports():
    chance = random.Random(1)

    def statement(number):
        own = " ".join(f"w{chance.randrange(5000)}" for _ in range(60))
        return f"{PARAGRAPH} Question {number}: {own if number % 50 else 'the same few words'}?"

    seconds = {}
    for size in (1000, 10_000):
        with fresh_site() as site:
            site.run("project", "create", "p")
            rows = [{"id": f"q{n}", "statement": statement(n), "answer": str(n)} for n in range(size)]
            path, started = site.write_lines("questions.jsonl", rows), time.monotonic()
            site.run("import-questions", path, "--project", "p", "--accept")
            seconds[size] = time.monotonic() - started
            ((flagged,),) = site.query("SELECT COUNT(DISTINCT question_id) FROM reviews_finding")
            print(f"{size} questions: {seconds[size]:.1f} s; {flagged} of {size // 50} duplicates flagged")
    print(f"ten times the questions take {seconds[10_000] / seconds[1000]:.1f} times as long")


if __name__ == "__main__":
    for trial in sys.argv[1:] or ["preview", "chats", "imports"]:
        {"preview": preview, "chats": chats, "imports": imports}[trial]()
