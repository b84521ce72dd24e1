"""Inspect's `.eval` logs: a zip archive with a header, and a JSON member for each sample and epoch."""

import json
import re
from collections.abc import Iterator
from typing import Any

from problembook.tabular import MAX_BYTES, Record, RowError, UnreadableFile
from problembook.tabular.archive import Archive, open_archive, read_member
from problembook.tabular.json_records import TOO_INTRICATE, is_too_intricate
from problembook.tabular.records import Cell

# A log repeats each response in its messages, events and scores.
MAX_UNPACKED_BYTES = 8 * MAX_BYTES
MAX_SAMPLE_BYTES = 128 * 2**20

_NOT_A_LOG = "The file is not an Inspect .eval log, or is damaged. Copy it again from Inspect's log folder."
_TOO_LARGE = f"The sample is larger than {MAX_SAMPLE_BYTES // 2**20} MiB."
# Inspect can also store a sample in chunks, in a folder of its own.
_SAMPLE = re.compile(r"samples/(?P<id>.+)_epoch_(?P<epoch>\d{1,9})(?P<chunked>/sample)?\.json")
_INPUT_TOKENS = ("input_tokens", "input_tokens_cache_read", "input_tokens_cache_write")
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


def read_inspect_log(content: bytes, stage: str) -> Iterator[Record]:
    archive = open_archive(content, max_unpacked=MAX_UNPACKED_BYTES, otherwise=_NOT_A_LOG)
    names = dict.fromkeys(archive.namelist())  # a sample that was run again is stored again; the last counts
    try:
        # A run that is still going, or was killed, has only its journal.
        run = _load(archive, "header.json" if "header.json" in names else "_journal/start.json")["eval"]
        shared = {"stage": stage or _text(run["task"]), "model": _text(run["model"])}
    except _MALFORMED:
        raise UnreadableFile(_NOT_A_LOG) from None
    samples = [found for name in names if (found := _SAMPLE.fullmatch(name))]
    if not samples:
        raise UnreadableFile("The log holds no samples. Run Inspect again without --no-log-samples.")
    for found in samples:
        place = f"epoch {found['epoch']}"
        try:
            sample = _load(archive, found[0])
            if (
                found["chunked"]
                and (metadata := found[0].removesuffix("sample.json") + "metadata.json") in names
            ):
                sample["metadata"] = _load(archive, metadata)
            cells = shared | _read_sample(sample)
        except _MALFORMED as error:
            fault = str(error) if isinstance(error, RowError) else "The sample is damaged."
            yield Record(place, [("question", found["id"])], fault)
        else:
            yield Record(place, list(cells.items()))


def _load(archive: Archive, name: str) -> Any:
    if archive.getinfo(name).file_size > MAX_SAMPLE_BYTES:
        raise RowError(_TOO_LARGE)
    source = (read_member(archive, name) or b"").decode(errors="surrogatepass")
    if is_too_intricate(source):
        raise RowError(f"The sample {TOO_INTRICATE}")
    return json.loads(source)


def _read_sample(sample: dict[str, Any]) -> dict[str, Cell]:
    output = sample.get("output") or {}
    cells: dict[str, Cell] = {
        "question": _text(sample["id"]),
        "run": _text(sample["epoch"]),
        "error": _text((sample.get("error") or {}).get("message") or output.get("error")),
        "statement_hash": _text((sample.get("metadata") or {}).get("statement_hash")),
        "cut_off": str(bool(sample.get("limit"))),
    }
    if usage := output.get("usage"):
        cells["input_tokens"] = _text(sum(usage.get(name) or 0 for name in _INPUT_TOKENS))
        cells["output_tokens"] = _text(usage.get("output_tokens"))
    if choices := output.get("choices"):
        cells["stop_reason"] = _text(choices[0].get("stop_reason"))
        cells |= _read_content(choices[0]["message"]["content"], sample.get("attachments") or {})
    # A solver may have rewritten the completion, and that is what Inspect's scorers read.
    if completion := _text(output.get("completion")):
        cells["response"] = _resolve(completion, sample.get("attachments") or {})
    return cells


def _read_content(content: str | list[dict[str, Any]], attachments: dict[str, str]) -> dict[str, Cell]:
    blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
    texts = [block["text"] for block in blocks if block["type"] == "text"]
    # Redacted reasoning is ciphertext, with a readable summary at best.
    thoughts = [
        (not block.get("redacted") and block["reasoning"]) or block.get("summary") or ""
        for block in blocks
        if block["type"] == "reasoning"
    ]
    texts, thoughts = ([_resolve(text, attachments) for text in some] for some in (texts, thoughts))
    if sum(map(len, texts + thoughts)) > MAX_SAMPLE_BYTES:  # Every block may name the same attachment.
        raise RowError(_TOO_LARGE)
    return {"response": "\n".join(texts), "reasoning": "\n\n".join(thoughts)}


def _resolve(text: str, attachments: dict[str, str]) -> str:
    key = text.removeprefix("attachment://")
    return text if key == text else _text(attachments.get(key, text))


def _text(value: object) -> str:
    if not isinstance(value, str | int | None):
        raise TypeError(type(value))
    return "" if value is None else str(value)
