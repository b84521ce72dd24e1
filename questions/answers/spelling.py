"""One spelling for each mathematical symbol."""

import re


def symbol_name(text: str) -> str:
    return re.sub(r"[\\{}]", "", text)
