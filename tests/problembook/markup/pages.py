"""Rendered text in a page like the site's: the same static files, under the same security policy."""

from pathlib import Path

import problembook

STATIC = Path(problembook.__file__).with_name("static")
ORIGIN = "http://localhost"
PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Markup</title><link rel="icon" href="/page.css">
<link rel="stylesheet" href="/page.css">
<link rel="stylesheet" href="/katex/katex.min.css"><link rel="stylesheet" href="/problembook/markup.css">
<script defer src="/katex/katex.min.js"></script>
<script defer src="/katex/contrib/copy-tex.min.js"></script>
<script defer src="/problembook/math.js"></script>
<main><h1>Project</h1><h2>Question</h2>{}</main></html>"""
STYLE = "main { max-width: 42rem; margin: auto; font: 17px/1.55 serif }"
ALL_DRAWN = "() => [...document.querySelectorAll('.math')].every(formula => formula.firstElementChild)"


def new_page(browser, html, width=900):
    """A page, not yet loaded, whose requests are all answered here; and the errors that it logs."""

    def answer(route):
        path = route.request.url.removeprefix(ORIGIN)
        if path == "/":
            policy = {"Content-Security-Policy": "default-src 'self'"}
            route.fulfill(body=PAGE.format(html), content_type="text/html", headers=policy)
        elif path == "/page.css":
            route.fulfill(body=STYLE, content_type="text/css")
        else:
            route.fulfill(path=STATIC / path.lstrip("/"))

    page = browser.new_page(viewport={"width": width, "height": 800})
    errors = []
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.route("**/*", answer)
    return page, errors


def wait_until(page, condition):
    """Playwright's own waiting evaluates a string, which the policy forbids."""
    page.evaluate(f"""async () => {{
        const deadline = performance.now() + 20000;
        while (!({condition})()) {{
            if (performance.now() > deadline) throw new Error("timed out");
            await new Promise(resolve => setTimeout(resolve, 20));
        }}
    }}""")
