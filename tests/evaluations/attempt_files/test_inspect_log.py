"""The logs here have the layout that inspect-ai 0.3.299 writes, less the fields that are not read."""

import io
import json

import pytest

from evaluations.attempt_files import AttemptRow, read_attempts
from problembook.tabular import UnreadableFile
from problembook.tabular.archive import zipfile

HEADER = ("header.json", {"version": 2, "eval": {"task": "many_runs", "model": "mockllm/model"}})


def log(*members, compression=zipfile.ZIP_ZSTANDARD):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", compression) as archive:
        for name, value in members:
            archive.writestr(name, json.dumps(value))
    return content.getvalue()


def sample(question, content=None, *, stop_reason="stop", usage=None, **more):
    choices = [] if content is None else [{"message": {"content": content}, "stop_reason": stop_reason}]
    output = {"choices": choices, "usage": usage}
    return f"samples/{question}_epoch_2.json", {"id": question, "epoch": 2, "output": output, **more}


def row(question, **fields):
    return AttemptRow(f"epoch 2 ({question})", question, "many_runs", "mockllm/model", 2, **fields)


@pytest.mark.parametrize("compression", [zipfile.ZIP_ZSTANDARD, zipfile.ZIP_DEFLATED])
def test_samples_become_attempts(compression):
    blocks = [
        {"type": "reasoning", "reasoning": "Think."},
        {"type": "reasoning", "reasoning": "c2VjcmV0", "redacted": True, "summary": "In short."},
        {"type": "text", "text": r"\boxed{1}"},
    ]
    usage = {"input_tokens": 11, "input_tokens_cache_read": 3, "output_tokens": 22}
    content = log(
        sample(
            "007", blocks, usage=usage, metadata={"statement_hash": "ab"}, scores={"match": {"value": "I"}}
        ),
        sample(2, "So far", stop_reason="max_tokens"),
        sample("failed", error={"message": "rate limited"}),
        sample("slow", limit={"type": "time", "limit": 60}),
        sample("pooled", "attachment://k", attachments={"k": "Long"}),
        HEADER,
        compression=compression,
    )
    parsed = read_attempts("a.eval", content)
    assert parsed.rows == [
        row(
            "007",
            response=r"\boxed{1}",
            reasoning="Think.\n\nIn short.",
            statement_hash="ab",
            input_tokens=14,
            output_tokens=22,
        ),
        row("2", response="So far", cut_off=True),
        row("failed", error="rate limited"),
        row("slow", cut_off=True),
        row("pooled", response="Long"),
    ]
    assert (parsed.bad_rows, parsed.ignored_columns) == ([], [])


def test_an_unfinished_log_is_read_into_the_given_stage():
    content = log(("_journal/start.json", HEADER[1]), sample("a", "x"))
    assert [(row.stage, row.response) for row in read_attempts("a.eval", content, stage="two").rows] == [
        ("two", "x")
    ]


def test_a_sample_that_was_run_again_counts_once():
    with pytest.warns(UserWarning, match="Duplicate name"):
        content = log(HEADER, sample("a", error={"message": "down"}), sample("a", "x"))
    parsed = read_attempts("a.eval", content)
    assert (parsed.rows, parsed.bad_rows) == ([row("a", response="x")], [])


def test_a_chunked_sample():
    content = log(
        HEADER,
        ("samples/a_epoch_2/sample.json", sample("a", "x")[1]),
        ("samples/a_epoch_2/metadata.json", {"statement_hash": "ab"}),
        ("samples/a_epoch_2/events/0.json", []),
    )
    assert read_attempts("a.eval", content).rows == [row("a", response="x", statement_hash="ab")]


def test_bad_samples_are_named_and_the_rest_read(monkeypatch):
    monkeypatch.setattr("evaluations.attempt_files.inspect_log.MAX_SAMPLE_BYTES", 1000)
    members = [sample("odd", [1]), sample("silent"), sample("large", "x" * 1000), sample("flipped", "old")]
    content = log(HEADER, *members, sample("a", "x"), compression=zipfile.ZIP_STORED).replace(
        b'"old"', b'"new"'
    )
    parsed = read_attempts("a.eval", content)
    assert parsed.rows == [row("a", response="x")]
    assert [bad.place for bad in parsed.bad_rows] == [f"epoch 2 ({member['id']})" for _, member in members]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (log(HEADER, sample("a", "x"))[:-30], "not an Inspect .eval log"),
        (log(sample("a", "x")), "not an Inspect .eval log"),
        (log(HEADER), "no samples"),
    ],
    ids=["cut short", "no header", "no samples"],
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read_attempts("a.eval", content)


def test_the_unpacked_size_is_limited(monkeypatch):
    monkeypatch.setattr("evaluations.attempt_files.inspect_log.MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(UnreadableFile, match="over the limit of 1 MiB"):
        read_attempts("a.eval", log(HEADER, sample("a", "x" * 2**20)))
