import csv
import json
import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe

from problembook import markup
from problembook.markup import render, undefined_macros
from problembook.markup.definitions import definitions_with, katex_commands
from tests.chromium import chromium
from tests.shared_data import shared_file

from .cases import CASES
from .pages import ALL_DRAWN, ORIGIN, new_page, wait_until

# KaTeX marks a command that it does not know with the error colour.
FAULTS = """() => [...document.querySelectorAll('.undrawn, .katex-html [style*="--warn"]')]
    .map(fault => fault.closest('.math').textContent)"""
PROSE = """() => {
    document.querySelectorAll('.math, a').forEach(element => element.remove());
    return document.querySelector('main').textContent;
}"""
SEPARATOR = "\n\n"
WIDE = "+".join(f"x_{{{index}}}" for index in range(40))


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def show(browser):
    opened = []

    def show(html, width=900):
        page, errors = new_page(browser, html, width)
        opened.append((page, errors))
        page.goto(ORIGIN)
        wait_until(page, ALL_DRAWN)
        return page

    yield show
    for page, errors in opened:
        page.close()
        assert errors == []


def real_texts(name):
    with shared_file(name).open(encoding="utf-8", newline="") as file:
        if name.endswith(".jsonl"):
            return [json.loads(line)["statement"] for line in file]
        columns = ("Problem", "Short Answer", "Solution", "Grading guidelines")
        return [row[column] for row in csv.DictReader(file) for column in columns if row.get(column)]


@pytest.mark.parametrize(
    ("name", "slips"),
    [
        ("leipzig-questions.jsonl", []),
        ("imo-answerbench.csv", [r"\cI", r"\textif"]),
        ("imo-proofbench.csv", [r"\lcm"]),
    ],
)
def test_real_questions_are_drawn_with_no_error_and_no_stray_command(show, name, slips):
    texts = real_texts(name)
    page = show(f"<details>{''.join(map(render, texts))}</details>")
    assert page.locator(".katex").count() > len(texts)
    assert page.evaluate(FAULTS) == []
    assert page.locator(".as-typed, .source").count() == 0
    assert re.findall(r".{0,30}[\\$].{0,30}", page.evaluate(PROSE)) == []
    assert [command for text in texts for command in undefined_macros(text)] == slips


def test_every_case_is_drawn(show):
    assert show("".join(render(text) for text, _ in CASES)).evaluate(FAULTS) == []


def test_every_command_of_the_packages_is_drawn(show):
    packages = Path(markup.__file__).with_name("packages.tex").read_text(encoding="utf-8")
    section = packages[packages.index("% Alphabets") : packages.index("% Front matter")]
    names = [
        name
        for name in definitions_with("").macros
        if re.search(rf"(def|command){re.escape(name)}\b", section)
    ]
    arguments = {r"\mleft": r"(a\mright)", r"\mright": None, r"\mspace": "{2mu}"}
    calls = [f"$x{name}{given}$" for name in names if (given := arguments.get(name, "{a}{b}{c}"))]
    text = "\n\n".join(calls)
    assert len(calls) > 80
    assert undefined_macros(text) == []
    assert show(render(text)).evaluate(FAULTS) == []


def test_the_list_of_katex_commands_is_true(show):
    unknown = show("").evaluate(
        """names => names.filter(name => [name, `\\\\text{${name}}`].every(tex => {
            try { katex.__parse(tex, {strict: "ignore"}); } catch (error) {
                return error.rawMessage === `Undefined control sequence: ${name}`;
            }
        }))""",
        [*katex_commands(), r"\nosuchcommand"],
    )
    assert unknown == [r"\nosuchcommand"]


def test_a_formula_with_an_error_shows_its_source_and_the_reason(show):
    assert show(render("$x^2^3$")).inner_text(".math") == "x^2^3 (not drawn: Double superscript)"


@pytest.mark.parametrize("tex", ["a+b", "a^2", r"\frac12"])
def test_a_full_stop_stays_on_the_line_of_its_formula(show, tex):
    page = show(render(f"Some words and then ${tex}$."))
    indents = page.evaluate("""() => Array.from({length: 120}, (_, extra) => {
        const text = document.querySelector('.markup');
        text.style.width = `${120 + extra}px`;
        const stop = new Range();
        stop.selectNode(text.querySelector('.math').nextSibling);
        return stop.getBoundingClientRect().left - text.getBoundingClientRect().left;
    })""")
    assert min(indents) > 5


def test_styles_survive_the_security_policy(show):
    page = show(render(r"$\vec{v} \pmb{x} \oiint \fcolorbox{red}{blue}{a}$"))
    assert page.evaluate("document.querySelector('.accent svg').style.width") == "0.471em"


def test_a_new_preview_is_drawn_before_it_is_painted(show):
    page = show(f'<div id="preview">{render("$a$")}</div>')
    drawn = page.evaluate(
        """html => new Promise(resolve => {
            document.querySelector('#preview').innerHTML = html;
            requestAnimationFrame(() => resolve(document.querySelectorAll('.katex').length));
        })""",
        render(r"$a$ and \[b\] and $a$"),
    )
    assert drawn == 3


def test_a_folded_text_is_drawn_when_opened(show):
    page = show(f"<details><summary>Reasoning</summary>{render(f'$${WIDE}$$')}</details>", width=360)
    page.click("summary")
    assert page.is_visible(".katex-html")
    wait_until(page, "() => document.querySelector('.display').tabIndex === 0")


def test_the_end_of_a_very_long_text_is_drawn_when_the_reader_gets_there(show):
    page = show('<div id="response"></div>')
    html = render("\n\n".join(["$a$ " * 10] * 520 + ["$z$"]))
    page.evaluate("html => { response.innerHTML = html }", html)
    assert page.locator("p:last-child .katex").count() == 0
    page.evaluate("response.querySelector('p:last-child').scrollIntoView()")
    wait_until(page, "() => document.querySelector('p:last-child .katex')")
    assert page.is_visible("p:last-child .katex-html")


def test_a_long_text_stays_in_place_while_it_grows(show):
    paragraphs = [f"Step {number}: " + "$a$ and some more words, " * 15 for number in range(40)]
    page = show(f'<div id="response">{render(SEPARATOR.join(paragraphs))}</div>')
    settle = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
    place = "response.querySelector('p:nth-child(20)').getBoundingClientRect().top"
    for _ in range(5):
        page.evaluate(f"scrollBy(0, 400), {settle}")
    before = page.evaluate(place)
    page.evaluate("html => { response.innerHTML = html }", render(SEPARATOR.join([*paragraphs, "More."])))
    page.evaluate(settle)
    assert page.evaluate(place) == pytest.approx(before, abs=2)


def test_on_a_phone_wide_things_scroll_by_themselves_and_axe_finds_nothing(show):
    wide = [
        rf"\begin{{equation}}{WIDE}\end{{equation}}",
        rf"Inline $\left({WIDE}\right)$ and https://a.org/{'a' * 90}",
        rf"\begin{{enumerate}}[(a)]\item \[{WIDE}\]\end{{enumerate}}",
        f"```\n{WIDE}\n```",
        "|column" * 20 + "\n" + "|-" * 20,
    ]
    page = show(render("\n\n".join(wide)) + "".join(render(text) for text, _ in CASES), width=360)
    page.evaluate("document.fonts.ready.then(() => new Promise(done => setTimeout(done, 50)))")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("[tabindex]").count() == len(wide)
    last_term, number = (page.locator(".display").first.locator(part).last for part in (".base", ".tag"))
    assert last_term.bounding_box()["x"] + last_term.bounding_box()["width"] <= number.bounding_box()["x"] + 1
    violations = Axe().run(page).response["violations"]
    assert [found["id"] for found in violations if found["impact"] in ("serious", "critical")] == []
