import re
import shlex
from pathlib import Path

from django.core.management import get_commands, load_command_class

from tests.standin import Answer
from tests.workshop import boxed

DOCS = Path(__file__).parents[2] / "docs"


def test_the_manuals_commands_run_as_written(site, provider, monkeypatch):
    provider.script = lambda seen: (
        Answer('{"findings": []}') if "BEGIN STATEMENT" in seen.prompt else boxed("42")
    )
    manual = (DOCS / "commands.md").read_text()
    script = re.search(r"```sh\n(.*?)```", manual, re.DOTALL)[1].replace(
        "$SERVER", provider.base_url("openai-compatible")
    )
    site.write_lines("questions.jsonl", [{"id": "q", "statement": "Six sevens?", "answer": "42"}])
    monkeypatch.chdir(site.folder)
    for line in script.splitlines():
        site.run(*shlex.split(line)[1:])
    assert site.results("winter")["stages"][0]["unsolved_after"] == 0
    assert '"answer": "42"' in (site.folder / "winter.jsonl").read_text()
    assert len((site.folder / "prompts.jsonl").read_text().splitlines()) == 2


def test_the_commands_on_every_page_have_options_that_exist():
    text = "\n".join(page.read_text() for page in DOCS.glob("*.md"))
    lines = re.findall(r"(?m)^ *problembook (?!grade)(?!.*\[--)(.*)", text)
    assert len(lines) > 15
    for name, *arguments in map(shlex.split, lines):
        module = name.replace("-", "_")
        parser = load_command_class(get_commands()[module], module).create_parser("problembook", name)
        assert parser.parse_known_args(arguments)[1] == []
