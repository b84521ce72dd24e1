import json
import os
import subprocess
import sys
from importlib.util import find_spec

import pytest
import yaml

from releases.formats import Credit
from releases.formats.citations import citation_file
from tests.releases.formats.books import BARE, CANARY, PROOF_QUESTIONS, SAMPLES, book, export

OFFLINE = {"HF_HUB_OFFLINE": "1", "HF_DATASETS_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
LOAD = """
import datasets, json
print(json.dumps(list(datasets.load_dataset("huggingface", split="test"))))
"""
VALIDATE_AND_READ = """
import json, mlcroissant
records = mlcroissant.Dataset("huggingface/croissant.json").records("questions")
rows = [{key.removeprefix("questions/"): value for key, value in record.items()} for record in records]
print(json.dumps(rows, default=bytes.decode))
"""
BOOKS = {
    "full": book([*SAMPLES, *PROOF_QUESTIONS]),
    "bare": book(with_answers=False, **BARE),
    "numbers": book([{"id": f"00{n}", "statement": "S", "answer": "1.10"} for n in (1, 2)]),
}


def front_matter(folder):
    return next(yaml.safe_load_all((folder / "README.md").read_text(encoding="utf-8")))


def test_the_card_names_the_book_and_holds_the_canary(tmp_path):
    folder = export("huggingface", book(title="a: b\n---\n'c' #d"), tmp_path)
    assert front_matter(folder)["pretty_name"] == "a: b\n---\n'c' #d"
    assert front_matter(folder)["license"] == "cc-by-4.0"
    card = (folder / "README.md").read_text(encoding="utf-8")
    assert CANARY in card
    assert r"| gpt\_x \& co | 52.2 (44.0–60.1) |" in card


def test_a_licence_that_the_hub_does_not_list_is_named_as_another(tmp_path):
    matter = front_matter(export("huggingface", book(licence="Beerware"), tmp_path))
    assert (matter["license"], matter["license_name"]) == ("other", "beerware")


def test_the_citation_file_credits_each_contributor(tmp_path):
    cff = yaml.safe_load((export("huggingface", book(), tmp_path) / "CITATION.cff").read_bytes())
    assert (cff["version"], cff["license"]) == ("1.0", "CC-BY-4.0")
    assert cff["authors"][0]["orcid"] == "https://orcid.org/0000-0002-1825-0097"
    assert cff["authors"][1] == {"family-names": "Erdős", "given-names": "Pál"}
    assert cff["authors"][3] == {"family-names": "华罗庚"}


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Bartel Leendert van der Waerden", ("Bartel Leendert", "van der", "Waerden")),
        ("van der Waerden, Bartel", ("Bartel", "van der", "Waerden")),
        ("Charles de la Vallée Poussin", ("Charles", "de la", "Vallée Poussin")),
        ("Swinnerton Dyer, Peter", ("Peter", None, "Swinnerton Dyer")),
    ],
)
def test_the_citation_file_keeps_a_particle_with_its_name(name, parts):
    (author,) = citation_file(book(contributors=[Credit(name)]))["authors"]
    assert tuple(map(author.get, ("given-names", "name-particle", "family-names"))) == parts


def test_the_citation_file_has_the_author_that_its_schema_requires(tmp_path):
    folder = export("huggingface", book(title="Rings", **BARE), tmp_path)
    cff = yaml.safe_load((folder / "CITATION.cff").read_bytes())
    assert cff["authors"] == [{"name": "The contributors to Rings"}]
    assert not {"version", "license", "url"} & set(cff)


@pytest.mark.slow
@pytest.mark.parametrize("kind", BOOKS)
@pytest.mark.parametrize(
    ("library", "program"),
    [("datasets", LOAD), ("mlcroissant", VALIDATE_AND_READ)],
    ids=["datasets", "mlcroissant"],
)
def test_the_library_reads_the_same_rows(library, program, kind, tmp_path):
    if not find_spec(library):
        pytest.skip(f"needs {library}")
    export("huggingface", BOOKS[kind], tmp_path)
    caches = {"HF_HOME": str(tmp_path / "cache"), "CROISSANT_CACHE": str(tmp_path / "cache")}
    rows = subprocess.check_output(
        [sys.executable, "-c", program], cwd=tmp_path, env=os.environ | OFFLINE | caches, timeout=120
    )
    assert json.loads(rows) == [row | {"canary": CANARY} for row in BOOKS[kind].questions()]
