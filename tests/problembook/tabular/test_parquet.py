import io
import sys
from datetime import date
from decimal import Decimal

import pytest

from problembook.tabular import UnreadableFile
from tests.problembook.tabular.tables import good_rows, read

pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")


def parquet(answers, **options):
    pq.write_table(
        pa.table({"statement": ["S"] * len(answers), "answer": answers}), file := io.BytesIO(), **options
    )
    return file.getvalue()


@pytest.mark.parametrize(
    ("answers", "text"),
    [
        (["007"], "007"),
        (pa.array(["x"], pa.large_string()), "x"),
        (pa.array(["x"]).dictionary_encode(), "x"),
        ([2**63 - 1], "9223372036854775807"),
        ([Decimal("0.000000010")], "0.000000010"),
        ([True], "true"),
        ([None], ""),
        ([float("nan")], ""),
    ],
)
def test_exact_values_become_text(answers, text):
    assert good_rows("a.parquet", parquet(answers)) == [("", "S", text)]


@pytest.mark.parametrize("encoding", ["PLAIN", "DELTA_BYTE_ARRAY"])
def test_other_encodings_and_several_row_groups(encoding):
    content = parquet(["a", "b", "c"], use_dictionary=False, column_encoding=encoding, row_group_size=2)
    assert [row[2] for row in good_rows("a.parquet", content)] == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (2.0, "floating-point"),
        (date(2025, 4, 5), "neither text"),
        ({"a": 1}, "neither text"),
        (["a"], "is a list"),
    ],
)
def test_a_value_that_is_not_exact_text_spoils_its_row(answer, reason):
    (bad,) = read("a.parquet", parquet([answer])).bad_rows
    assert bad.place == "row 1"
    assert reason in bad.message


@pytest.mark.parametrize(
    "content", [b"PAR1 no", parquet(["a"])[:-20], b"PAR1" + bytes(60) + parquet(["a"])[64:]]
)
def test_a_damaged_file_is_refused(content):
    with pytest.raises(UnreadableFile, match="not Parquet"):
        read("a.parquet", content)


@pytest.mark.parametrize("limit", ["parquet.MAX_UNPACKED_BYTES", "rows.MAX_BYTES"])
def test_a_small_file_that_unpacks_past_the_limit_is_refused(limit, monkeypatch):
    monkeypatch.setattr(f"problembook.tabular.{limit}", 5000)
    with pytest.raises(UnreadableFile, match="over the limit"):
        read("a.parquet", parquet([["x" * 100]] * 400))


def test_without_pyarrow_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(UnreadableFile, match="“parquet” extra"):
        read("a.parquet", b"PAR1")
