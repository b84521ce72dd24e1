"""The apostrophe that keeps a CSV cell from becoming a formula, a date or another number in a spreadsheet."""

import re

from problembook.tabular.spreadsheet_damage import MONTH, find_damage_in_text

_FORMULA = re.compile(r"[-=+@]")
_VALUE = re.compile(
    rf"true|false|(?=\D*+\d)(?:[-+\d\s.,:/%()$€£]|(?<=[\d.])[et](?=[-+\d])|{MONTH}[a-z]{{0,6}}+|[ap]m)++",
    re.IGNORECASE,
)
_SHOWN_AS_TYPED = re.compile(r"0|[1-9][0-9]{0,10}")


def protect(text: str) -> str:
    return f"'{text}" if _is_at_risk(text) else text


def is_protected(cell: str) -> bool:
    """Whether `protect` made this cell, whose text then starts at its second character."""
    return cell.startswith("'") and _is_at_risk(cell)


def _is_at_risk(text: str) -> bool:
    """A text's own apostrophes do not count, so that `'-1` gets another and stays apart from `-1`."""
    text = text.lstrip("'").strip()
    if _SHOWN_AS_TYPED.fullmatch(text):
        return False
    return bool(_FORMULA.match(text) or _VALUE.fullmatch(text) or find_damage_in_text(text, exact=True))
