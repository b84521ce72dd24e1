"""Money is a whole number of millionths of a US dollar."""

from decimal import ROUND_CEILING, Decimal, InvalidOperation

DOLLAR = 1_000_000
MAX_DOLLARS = 10_000_000


def parse_dollars(text: object) -> int:
    try:
        amount = Decimal(str(text).strip().removeprefix("$"))
        acceptable = 0 <= amount <= MAX_DOLLARS
    except InvalidOperation:
        acceptable = False
    if not acceptable:
        raise ValueError(f"Give US dollars as a plain number from 0 to {MAX_DOLLARS}, such as 250 or 2.50.")
    return int((amount * DOLLAR).to_integral_value(ROUND_CEILING))


def plain_dollars(amount: int) -> str:
    """The exact amount, as a form or a program wants it: "2.5"."""
    return f"{(Decimal(amount) / DOLLAR).normalize():f}"


def format_dollars(amount: int) -> str:
    """The amount for reading, with enough digits that a small cost never looks like none."""
    places = 2 if amount == 0 or amount >= DOLLAR // 10 else 4 if amount >= 100 else 6
    return f"${Decimal(amount) / DOLLAR:,.{places}f}"
