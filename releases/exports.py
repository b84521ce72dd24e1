"""Every export, from whichever page, API call or command, is checked, recorded and written here."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from filelock import FileLock

from evaluations.exporting import with_texts
from evaluations.proofs import labels
from evaluations.scores.report import every_file
from evaluations.scores.summary import summary
from problembook.errors import Refusal
from problembook.projects import events
from problembook.projects.models import Member
from problembook.tabular import json_line
from questions.models import Question, QuestionQuerySet
from releases import formats
from releases.formats.folders import write_checksums
from releases.models import ReleaseFile
from releases.sources import Source, Split

LABELLED_PROOFS = "labelled-proofs"
Writer = Callable[[Source, bool, Path], None]


@dataclass(frozen=True)
class Format:
    label: str
    summary: str
    suffix: str
    content_type: str
    needs_answers: bool
    is_folder: bool
    write: Writer


def _of_book(own: formats.Format) -> Format:
    def write(source: Source, with_answers: bool, path: Path) -> None:
        own.write(source.book(with_answers=with_answers), path)

    return Format(
        own.label, own.summary, own.suffix, own.content_type, own.needs_answers, own.is_folder, write
    )


def _write_lines(rows: Iterable[Mapping[str, object]], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{json_line(row)}\n" for row in rows)


def _write_attempts(source: Source, with_answers: bool, path: Path) -> None:
    _write_lines(with_texts(source.attempts()), path)


def _write_results(source: Source, with_answers: bool, path: Path) -> None:
    if not source.scoresheet.rounds:
        raise Refusal("No stage has begun, so there are no results.")
    everything = json.dumps(summary(source.scoresheet), indent=2).encode()
    for name, content in (("results.json", everything), *every_file(source.scoresheet)):
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(content)
    write_checksums(path)


def _write_labelled_proofs(source: Source, with_answers: bool, path: Path) -> None:
    if isinstance(source, Split) or not labels.usable(source.project).exists():
        raise Refusal("Labelled proofs come from the project as it stands, once some are graded or imported.")
    _write_lines(labels.rows(source.project), path)


FORMATS = {
    **{name: _of_book(own) for name, own in formats.FORMATS.items()},
    "results": Format(
        "Tables and figures",
        "Every table as CSV and LaTeX, and every figure as SVG and PDF.",
        ".zip",
        "application/zip",
        needs_answers=False,
        is_folder=True,
        write=_write_results,
    ),
    "attempts": Format(
        "Attempts",
        "Every attempt with its prompt, settings, response and verdict.",
        ".attempts.jsonl",
        "application/jsonl",
        needs_answers=True,
        is_folder=False,
        write=_write_attempts,
    ),
    LABELLED_PROOFS: Format(
        "Labelled proofs",
        "Proofs in steps with their grades, as a dataset for verifiers.",
        ".labelled-proofs.jsonl",
        "application/jsonl",
        needs_answers=True,
        is_folder=False,
        write=_write_labelled_proofs,
    ),
}


@dataclass(frozen=True)
class Export:
    source: Source
    format_name: str
    with_answers: bool

    @property
    def format(self) -> Format:
        return FORMATS[self.format_name]

    @property
    def questions(self) -> QuestionQuerySet:
        """Those of which it gives something away."""
        if self.format_name != LABELLED_PROOFS:
            return self.source.questions
        return Question.objects.filter(pk__in=labels.usable(self.source.project).values("attempt__question"))

    @property
    def stem(self) -> str:
        return self.source.name + (f"-{self.format_name}" if self.format.is_folder else "")

    @property
    def filename(self) -> str:
        return self.stem + self.format.suffix

    @contextmanager
    def file(self) -> Iterator[Path]:
        """The export as one file, which for a folder is a zip. It lasts as long as the context."""
        if isinstance(self.source, Split):
            yield self.stored().path
            return
        with TemporaryDirectory(prefix="export-", dir=settings.DATA) as folder:
            yield self._write_into(Path(folder))

    def stored(self) -> ReleaseFile:
        """A release's file is written once. Should it be lost, it is written again."""
        assert isinstance(self.source, Split)
        files, shelf = self.source.release.files, Path(settings.DATA) / "releases"
        which: dict[str, Any] = {
            "format": self.format_name,
            "with_answers": self.with_answers,
            "held_back": self.source.held_back,
        }
        if (known := files.filter(**which).first()) and known.path.exists():
            return known
        shelf.mkdir(exist_ok=True)
        with FileLock(f"{shelf}.lock"), TemporaryDirectory(prefix="export-", dir=settings.DATA) as folder:
            if (known := files.filter(**which).first()) and known.path.exists():
                return known
            written = self._write_into(Path(folder))
            with written.open("rb") as file:
                facts = {"sha256": hashlib.file_digest(file, "sha256").hexdigest(), "size": file.tell()}
            written.replace(shelf / str(facts["sha256"]))
            if known and known.sha256 != facts["sha256"]:
                events.record(
                    "release.file-rewritten", known.release, by=None, format=known.format, was=known.sha256
                )
            return files.update_or_create(**which, defaults=facts)[0]

    def _write_into(self, folder: Path) -> Path:
        self.format.write(self.source, self.with_answers, folder / "written")
        if not self.format.is_folder:
            return folder / "written"
        formats.pack(folder / "written", folder / "packed", self.stem)
        return folder / "packed"


@contextmanager
def exported(export: Export, *, by: Member | None) -> Iterator[Path]:
    """`by` is None on the command line."""
    questions = export.questions
    numbers = list(questions.values_list("number", flat=True))
    if export.format.needs_answers and not export.with_answers:
        raise Refusal(
            f"The {export.format_name} format reveals the answers. Ask for them too (--with-answers)."
        )
    if not numbers and export.format_name not in ("jsonl", LABELLED_PROOFS):
        raise Refusal("There is no question to export: none is accepted, or none is in this split.")
    if (
        by
        and export.with_answers
        and (blind := questions.exclude(pk__in=Question.objects.visible_to(by)).first())
    ):
        raise Refusal(
            f"You are to try {blind} blind, and this export has its answer. Review or decline it first."
        )
    with export.file() as path:
        details = {"format": export.format_name, "with_answers": export.with_answers, "questions": numbers}
        version = export.source.release.version if isinstance(export.source, Split) else ""
        events.record(
            "project.exported", export.source.project, by=by.user if by else None, release=version, **details
        )
        yield path
