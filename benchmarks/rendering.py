"""How soon a response with 2,000 different formulas can be read in Chromium, and how rendering scales."""

import statistics
import time
from typing import Any

from problembook.markup import render
from tests.chromium import chromium
from tests.problembook.markup.pages import ALL_DRAWN, ORIGIN, new_page, wait_until

RUNS = 5
TARGET_SECONDS = 1
# Seconds since navigation began, once a frame is painted with the fonts in and all formulas on screen drawn.
READABLE = """async () => {
    const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const onScreen = block => {
        const { top, bottom } = block.getBoundingClientRect();
        return bottom > 0 && top < innerHeight;
    };
    const isReady = () => document.fonts.status === "loaded" && [...document.querySelectorAll(".markup > *")]
        .filter(onScreen).every(block => !block.querySelector(".math:not(:has(.katex))"));
    do await frame(); while (!isReady());
    await frame();
    return performance.now() / 1000;
}"""
NOW = "performance.now() / 1000"
PLAIN_KATEX = """async formulas => {
    const start = performance.now();
    for (const [tex, displayMode] of formulas) {
        const span = document.querySelector("main").appendChild(document.createElement("span"));
        katex.render(tex, span, { displayMode });
    }
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    await document.fonts.ready;
    return (performance.now() - start) / 1000;
}"""


def formulas(count: int) -> list[tuple[str, bool]]:
    """No two are the same, so the cache does not help. One in four is a display."""
    shapes = [
        (r"x_{{{n}}} \in \mathbb{{Z}}/{n}\mathbb{{Z}}", False),
        (r"\frac{{a^{{{n}}} + b}}{{{n}}}", False),
        (r"\sqrt{{{n} + \alpha}} \le {n}", False),
        (r"\sum_{{k=1}}^{{{n}}} \binom{{{n}}}{{k}} \frac{{(-1)^k}}{{k}} = \int_0^1 f_{{{n}}}(t)\,dt", True),
    ]
    return [(shapes[n % 4][0].format(n=n), shapes[n % 4][1]) for n in range(count)]


def response(count: int) -> str:
    return "".join(
        f"we find \\[{tex}\\]\n\n" if is_display else f"Since **the term** \\({tex}\\) is bounded, "
        for tex, is_display in formulas(count)
    )


def seconds_to_render(text: str) -> float:
    start = time.perf_counter()
    render(text)
    return time.perf_counter() - start


def one_run(browser: Any, text: str) -> dict[str, float]:
    server = seconds_to_render(text)
    page, _ = new_page(browser, render(text))
    page.goto(ORIGIN, wait_until="domcontentloaded")
    readable = page.evaluate(READABLE)
    wait_until(page, ALL_DRAWN)
    all_drawn = page.evaluate(NOW)
    page.close()
    page, _ = new_page(browser, "")
    page.goto(ORIGIN)
    plain = page.evaluate(PLAIN_KATEX, formulas(2000))
    page.close()
    return {
        "server": server,
        "readable": server + readable,
        "all drawn": server + all_drawn,
        "plain KaTeX": plain,
    }


def main() -> None:
    text = response(2000)
    with chromium() as browser:
        runs = [one_run(browser, text) for _ in range(RUNS)]
    seconds = {name: statistics.median(run[name] for run in runs) for name in runs[0]}
    for name, value in seconds.items():
        print(f"{name:12} {value:5.2f} s   {value / seconds['plain KaTeX']:.2f} x plain KaTeX")
    for count in (20, 2000, 12000):
        text = response(count)
        median = statistics.median(seconds_to_render(text) for _ in range(RUNS))
        print(f"render() of {len(text):9,} characters: {median * 1000:6.1f} ms")
    if seconds["readable"] > TARGET_SECONDS:
        raise SystemExit(f"Missed the target of {TARGET_SECONDS} s.")


if __name__ == "__main__":
    main()
