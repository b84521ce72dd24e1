"""What holds for every format."""

import hashlib
import os
import subprocess
import sys
from zipfile import ZipFile

import pytest

from releases.formats import FORMATS, Credit, citation, pack
from tests.releases.formats.books import BARE, PROOF_QUESTIONS, SAMPLES, book, export

SMALL = [SAMPLES[0], *PROOF_QUESTIONS]


@pytest.fixture(params=FORMATS)
def name(request):
    if request.param == "parquet":
        pytest.importorskip("pyarrow")
    return request.param


def download(name, book, folder):
    folder.mkdir()
    path = export(name, book, folder)
    if FORMATS[name].is_folder:
        pack(path, path := folder / "book.zip", book.name)
    return path


def test_the_same_book_gives_the_same_bytes(name, tmp_path):
    first, second = (download(name, book(SMALL), tmp_path / run) for run in "ab")
    assert first.read_bytes() == second.read_bytes()


def test_a_workbook_holds_no_time_of_day(tmp_path):
    with ZipFile(export("xlsx", book(SMALL), tmp_path)) as archive:
        assert {member.date_time for member in archive.infolist()} == {(1980, 1, 1, 0, 0, 0)}
        assert archive.read("docProps/core.xml").count(b">2026-06-04T00:00:00Z<") == 2


def test_a_zip_does_not_depend_on_dates_or_permissions(tmp_path):
    folder = export("huggingface", book(SMALL), tmp_path)
    pack(folder, tmp_path / "a.zip", "root")
    os.utime(folder / "README.md", (0, 0))
    (folder / "CITATION.cff").chmod(0o700)
    pack(folder, tmp_path / "b.zip", "root")
    assert (tmp_path / "a.zip").read_bytes() == (tmp_path / "b.zip").read_bytes()
    with ZipFile(tmp_path / "b.zip") as archive:
        assert archive.read("root/data/test.jsonl") == (folder / "data/test.jsonl").read_bytes()


@pytest.mark.parametrize("name", [name for name in FORMATS if FORMATS[name].is_folder])
def test_a_folder_lists_the_checksum_of_each_file(name, tmp_path):
    folder = export(name, book(SMALL), tmp_path)
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != "SHA256SUMS"]
    assert set((folder / "SHA256SUMS").read_text().splitlines()) == {
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.relative_to(folder)}" for path in files
    }


def test_a_bare_book_can_be_written(name, tmp_path):
    needs_answers = FORMATS[name].needs_answers
    path = export(name, book(SMALL[:1], with_answers=needs_answers, **BARE), tmp_path)
    assert path.is_dir() == FORMATS[name].is_folder


def test_importing_the_formats_loads_nothing_large():
    program = (
        "import sys, releases.formats; print({'django', 'openpyxl', 'pyarrow', 'yaml'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_citation():
    names = ["Erdős, Pál", "Rings and Fields {Group", "Пафнутий 华"]
    assert citation(book(title="50% of ℤ", contributors=list(map(Credit, names)))).splitlines() == [
        "@misc{spring-workshop-1.0,",
        r"  title = {{50\% of \ensuremath{\mathbb{Z}}}},",
        r"  author = {Erd{\H{o}}s, P{\'{a}}l and {Rings and Fields \textbraceleft{}Group} and Пафнутий 华},",
        "  year = {2026},",
        "  note = {Version 1.0},",
        "  url = {https://example.org/r/spring_workshop/1.0/},",
        "}",
    ]
