import warnings

from evaluations.scores import charts, lettering


def test_a_name_in_any_script_is_drawn_without_warnings():
    name = "通义千问 \N{TIBETAN LETTER KA}"
    chart = charts.Histogram("Title", ((charts.Look(name, 0), (1, 2)),))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        svg, pdf = (charts.render(chart, suffix) for suffix in ("svg", "pdf"))
    assert (name in svg.decode(), b"LastResort" in pdf) == (True, False)
    assert lettering.embeddable("é\N{TIBETAN LETTER KA}") == "é[U+0F40]"


def test_a_long_name_keeps_both_its_ends():
    name = "org/very-long-model-name-Instruct-2507-FP8-thinking-high-effort"
    assert lettering.wrapped(name, lines=3).replace("\n", "") == name
    assert lettering.wrapped(name, lines=1) == "org/very-long-mod…inking-high-effort"
