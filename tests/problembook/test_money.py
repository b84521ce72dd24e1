import pytest

from problembook.money import format_dollars, parse_dollars, plain_dollars


@pytest.mark.parametrize(
    ("text", "amount"), [("20000", 20_000_000_000), (" $2.50", 2_500_000), ("0.0000001", 1), ("0", 0)]
)
def test_amounts_are_exact_and_never_round_to_nothing(text, amount):
    assert parse_dollars(text) == amount == parse_dollars(plain_dollars(amount))


@pytest.mark.parametrize("text", ["", "-1", "1,000", "2,5", "nan", "inf", "1e99", "ten"])
def test_what_is_not_plainly_an_amount_is_refused(text):
    with pytest.raises(ValueError, match="plain number"):
        parse_dollars(text)


def test_small_costs_keep_their_digits():
    assert [format_dollars(amount) for amount in (0, 7, 220, 1_234_567_000)] == [
        "$0.00",
        "$0.000007",
        "$0.0002",
        "$1,234.57",
    ]
