"""Recognises what spreadsheets make of answers: `1/2` becomes a date, and a long integer is rounded."""

import re
from decimal import Decimal

from problembook.tabular.records import Unusable

CURE = "Format the column as Text, and type the value again."
_KEPT_DIGITS = 15

MONTH = "(?:Jan|Feb|Mar|Mrz|Apr|May|Mai|Jun|Jul|Aug|Sep|Oct|Okt|Nov|Dec|Dez)"
_YEAR = r"(?:19|20)\d\d"
_TRACES = {
    "a date": re.compile(
        rf"\d\d?(?:-|\. ?){MONTH}(?:-\d\d|-{_YEAR})?|{MONTH}[- ]\d\d"
        rf"|(?:\d\d?([./])\d\d?\1{_YEAR}|\d\d/\d\d/\d\d|{_YEAR}([-/])\d\d\2\d\d)(?:[ T]0?0:00(?::00)?)?"
    ),
    "a rounded number": re.compile(r"-?\d(?:[.,]\d+)?E\+\d{2,3}"),
    "an error": re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|NUM!|N/A|ERROR!)|Err:5\d\d|#{5,}"),
}


def find_damage_in_text(text: str, exact: bool) -> str:
    """Damage that can still be seen after a sheet was saved as CSV."""
    text = text.strip()
    for what, trace in _TRACES.items():
        if (exact or what == "an error") and trace.fullmatch(text):
            return (
                f"is {text[:40]}, which looks like {what} made by a spreadsheet. {CURE} "
                "If it is meant, import the workbook itself or JSON Lines."
            )
    return ""


def number_as_typed(value: float, number_format: str) -> str | Unusable:
    """The text of a numeric cell, unless what was typed can no longer be told."""
    number = Decimal(repr(value)).normalize()
    whole = number == number.to_integral_value()
    digits = number.adjusted() + 1 if whole else len(number.as_tuple().digits) + 1
    if not number.is_finite() or digits > _KEPT_DIGITS:
        return Unusable(f"is the number {value:.15g}, and a spreadsheet rounds to 15 digits. {CURE}")
    text = f"{number:f}"
    layout = re.sub(r'"[^"]*"|\[[^]]*\]|[\\_*].', "", number_format).partition(";")[0]
    if re.search(r"[%/]|E[-+]", layout):
        return Unusable(f"was turned into the number {text} by the spreadsheet. {CURE}")
    if fixed := re.fullmatch(r"[#,]*(0+)(?:\.(0+))?", layout):
        width, places = len(fixed[1]), len(fixed[2] or "")
        shown = f"{abs(number):0{width + bool(places) + places}.{places}f}"
        if Decimal(shown) != abs(number):
            return Unusable(f"holds {text}, but shows it rounded. {CURE}")
        return "-" + shown if number < 0 else shown
    return text
