"""Files that would take far more memory than their size, given to a command that has little."""

import io
import json
import subprocess
import zipfile

import pytest

from tests.installation import COMMAND
from tests.problembook.tabular.tables import workbook
from tests.programs import required

pytestmark = pytest.mark.slow

MIB = 2**20
QUESTIONS, ATTEMPTS, LABELS = ["import-questions"], ["import-attempts"], ["verifiers", "import"]


def packed(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def parquet(**options):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    texts = pa.DictionaryArray.from_arrays([0] * 2500, ["a" * 1_000_000])
    pq.write_table(pa.table({"statement": texts}), file := io.BytesIO(), store_schema=False, **options)
    return file.getvalue()


def prefix_coded_parquet():
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    table = pa.table({"statement": pa.chunked_array([pa.array(["a" * 500_000])] * 5000)})
    options = {"use_dictionary": False, "column_encoding": "DELTA_BYTE_ARRAY", "data_page_size": 2**30}
    pq.write_table(table, file := io.BytesIO(), **options)
    return file.getvalue()


def sheet(old, new):
    archive = zipfile.ZipFile(io.BytesIO(workbook([["statement"], ["MARK"]])))
    return packed({name: archive.read(name).replace(old, new, 1) for name in archive.namelist()})


def goal(setup):
    return packed({"p/setup.ml": setup, "p/query.txt": "T"})


def log(sample):
    header = json.dumps({"eval": {"task": "t", "model": "m"}})
    return packed(
        {"header.json": header, "samples/q_epoch_1.json": '{"id": "q", "epoch": 1, ' + sample + "}"}
    )


def repeated_attachment():
    content = [{"type": "text", "text": "attachment://a"}] * 5000
    parts = {"output": {"choices": [{"message": {"content": content}}]}, "attachments": {"a": "a" * MIB}}
    return log(json.dumps(parts)[1:-1])


CASES = {
    "dictionary.parquet": (QUESTIONS, parquet, "256 MiB"),
    "prefixes.parquet": (QUESTIONS, prefix_coded_parquet, "256 MiB"),
    "lines.zip": (QUESTIONS, lambda: goal(b"a\n" * 50 * MIB), "5,000,000 bytes"),
    "large.zip": (QUESTIONS, lambda: goal(bytes(257 * MIB)), "256 MiB"),
    "large.xlsx": (QUESTIONS, lambda: sheet(b"MARK", b"a" * 257 * MIB), "256 MiB"),
    "wide.xlsx": (QUESTIONS, lambda: sheet(b"</row>", b"<c/>" * 20 * MIB + b"</row>"), "8 MiB"),
    "rows.json": (QUESTIONS, lambda: b"[" + b"{}," * 25 * MIB + b"{}]", "200,000 rows"),
    "wrapped.json": (QUESTIONS, lambda: b'{"a": [' + b"{}," * 25 * MIB + b"{}]}", "200,000 rows"),
    "lists.jsonl": (
        QUESTIONS,
        lambda: b'{"statement": [' + b"[]," * 30 * MIB + b"[]]}",
        "10,000,000 strings",
    ),
    "wide.csv": (QUESTIONS, lambda: b"statement\n" + b"ab," * 30 * MIB, "1,000,000 lines or separators"),
    "quote.csv": (QUESTIONS, lambda: b'statement\n"' + b"a\n" * 45 * MIB, "1,000,000 lines or separators"),
    "names.csv": (
        QUESTIONS,
        lambda: b"statement,authors\n" + (b"s," + b"ab;" * 900_000 + b"\n") * 35,
        "items",
    ),
    "objects.eval": (ATTEMPTS, lambda: log('"x": [' + "{}," * 40 * MIB + "{}]"), "10,000,000 strings"),
    "attachment.eval": (ATTEMPTS, repeated_attachment, "128 MiB"),
    "paragraphs.jsonl": (
        LABELS,
        lambda: json.dumps({"statement": "s", "proof": "a\n\n" * MIB, "label": "correct"}).encode(),
        "500,000 characters",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_limit_is_named_within_two_gigabytes(site, name):
    command, content, limit = CASES[name]
    (path := site.folder / name).write_bytes(content())
    site.run("project", "create", "p")
    capped = [required("prlimit", "prlimit"), "--as=2000000000", *COMMAND, *command, path, "--project", "p"]
    result = subprocess.run(capped, env=site.env, capture_output=True, text=True, timeout=300)
    path.unlink()
    assert (result.returncode, limit in result.stderr) == (1, True), result.stderr
