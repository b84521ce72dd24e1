import re
import shlex
from pathlib import Path

from tests.standin import Answer
from tests.workshop import boxed


def test_the_manuals_commands_run_as_written(site, provider, monkeypatch):
    provider.script = lambda seen: (
        Answer('{"findings": []}') if "BEGIN STATEMENT" in seen.prompt else boxed("42")
    )
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text()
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
