import pytest

from problembook.tables import Column, Table, Value
from tests.pdflatex import compiled_with
from tests.releases.formats.books import table

NAMES = [
    "[x] *y",
    "org/Some-Model-405B-Instruct_FP8:thinking-high",
    "W" * 200,
    r"\input{x} ^^5c ~#",
    "模型 Ёж ő",
]


def test_csv_keeps_numbers_and_text_apart():
    columns = [Column("Model", numeric=False), Column("Change"), Column("Accuracy", ["Accuracy", "Low"])]
    rows = [
        [Value("=1+1"), Value("-0.50"), Value("52 (44)", [0.52, None])],
        [Value("4.10"), Value("3/4"), Value("", [-1, "1.20"])],
    ]
    assert Table("t", "T", columns, rows).csv().splitlines() == [
        "Model,Change,Accuracy,Low",
        "'=1+1,-0.50,0.52,",
        "'4.10,'3/4,-1,1.20",
    ]


def test_a_wide_table_goes_on_in_a_panel_that_repeats_the_names():
    tex = table(["one"], figures=11).latex()
    assert tex.count(r"\relax one &") == tex.count(r"\begin{longtable}") == 2
    assert tex.count("52.2 (44.0--60.1)") == 11


@pytest.mark.slow
@pytest.mark.parametrize(
    ("models", "figures"), [(NAMES * 200, 11), (NAMES, 1), (["a"], 2), ([], 3), (["a"], 0)]
)
def test_a_table_fits_the_line_with_the_packages_that_it_names(models, figures, tmp_path):
    tex = table(models, figures).latex()
    log = compiled_with(tex.splitlines()[0].removeprefix("% Needs "), tex, tmp_path)
    assert r"Overfull \hbox" not in log
