import pytest

from tests.chromium import chromium
from tests.problembook.markup.pages import ALL_DRAWN, wait_until
from tests.releases.formats.books import PROOF_QUESTIONS, SAMPLES, book, export

TAG = "<img src=x>"


def page_text(book, folder):
    return (export("html", book, folder) / "index.html").read_text(encoding="utf-8")


def test_authors_text_stays_text(tmp_path):
    texts = dict.fromkeys(["id", "statement", "title", "answer", "solution", "header"], TAG)
    html = page_text(
        book([texts | {"tags": [TAG], "authors": [TAG]}], title=TAG, url=TAG, canary=TAG), tmp_path
    )
    assert "<img" not in html
    assert "&lt;img src=x&gt;" in html


def test_without_answers_nothing_is_folded_and_the_contents_have_opening_words(tmp_path):
    html = page_text(book([{"statement": "Count the rings."}], with_answers=False), tmp_path)
    assert "<details" not in html
    assert '<a href="#q1">Q1</a> <span class="markup">Count the rings.</span>' in html


@pytest.mark.slow
def test_chromium_opens_it_from_disk_with_its_maths_drawn(tmp_path):
    folder = export("html", book([*SAMPLES, *PROOF_QUESTIONS]), tmp_path)
    requests, problems = [], []
    with chromium() as browser:
        page = browser.new_page(offline=True, viewport={"width": 380, "height": 800})
        page.on("request", lambda request: requests.append(request.url))
        page.on("requestfailed", lambda request: problems.append(request.url))
        page.on("pageerror", problems.append)
        page.goto((folder / "index.html").as_uri())
        wait_until(page, ALL_DRAWN)
        assert page.locator(".katex").count() == page.locator(".math").count() > 100
        assert page.evaluate("async () => (await document.fonts.load('1em KaTeX_Main')).length") == 1
        assert page.evaluate("document.documentElement.scrollWidth") == 380
        proof = page.get_by_text("exact Nat.add_comm")
        assert not proof.is_visible()
        page.locator("summary").last.click()
        assert proof.is_visible()
    assert problems == []
    assert all(url.startswith(folder.as_uri()) for url in requests)
