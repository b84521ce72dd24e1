import io
import zipfile

import pytest

from questions.states import Move, move
from releases import freezing, publishing
from releases.exports import FORMATS, Export, exported
from releases.sources import Live, Split
from tests.workshop import boxed

REVEALING = ("314159", "271828", "TITLE", "SOLUTION", "SCRIPT", "UNUSED", "COMMENT")


class Publisher:
    """A workshop with three accepted questions, of which one model solves the first."""

    def __init__(self, workshop):
        self.workshop, self.project = workshop, workshop.project
        self.questions = [self.accepted(name) for name in ("FIRST", "SECOND", "THIRD")]
        workshop.standin.script = lambda seen: boxed("314159" if "FIRST" in seen.prompt else "271828")
        self.stage = workshop.run(template="As released: {statement}")

    def accepted(self, name):
        secrets = {"title": "TITLE", "solution": "SOLUTION", "script": "# SCRIPT\nprint(314159)"}
        macros = r"\newcommand{\rank}{\operatorname{rk}} \newcommand{\UNUSED}{314159}"
        question = self.workshop.submitted(
            f"The {name} $\\rank$?\n% COMMENT", "314159", macros=macros, **secrets
        )
        self.accept(question)
        return question

    def accept(self, question):
        move(question, Move.ACCEPT, by=self.workshop.organiser)

    def freeze(self, version="1.0", **choices):
        return freezing.freeze(self.project, {"version": version, **choices}, by=None)

    def export(self, name="jsonl", release=None, *, with_answers=False, private=False):
        source = Split(release, private) if release else Live(self.project)
        with exported(Export(source, name, with_answers), by=None) as path:
            return path.read_bytes()


def readable(content):
    """A download's text, with a zip or a workbook unpacked."""
    if zipfile.is_zipfile(io.BytesIO(content)):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            own = (name for name in archive.namelist() if "katex" not in name and not name.endswith(".js"))
            content = b"".join(archive.read(name) for name in own)
    return content.decode(errors="replace")


@pytest.fixture
def publisher(workshop, settings, tmp_path):
    settings.DATA, settings.SLOW_CHORES = tmp_path, []
    return Publisher(workshop)


@pytest.fixture
def few_formats(monkeypatch):
    """Publishing writes every format, which takes longer than all the rest of a test."""
    monkeypatch.setattr(publishing, "FORMATS", {"jsonl": FORMATS["jsonl"]})
