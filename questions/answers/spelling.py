"""One spelling for what LaTeX, Unicode and algebra systems write in many ways."""

import re
import unicodedata

from questions.answers import systems
from questions.answers.vocabulary import NUMBER_WORDS, wordset

_GREEK_NAMES = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho
    varsigma sigma tau upsilon phi chi psi omega"""
GREEK = {name: chr(ord("α") + place) for place, name in enumerate(_GREEK_NAMES.split())}
GREEK |= {name.title(): letter.upper() for name, letter in GREEK.items() if name != "varsigma"}
NUMBER_SYSTEMS = dict(zip("ZQRCN", "ℤℚℝℂℕ", strict=True))

# The first name of each sign is the one that is printed.
SIGN_NAMES = {
    "*": "cdot ast centerdot bullet",
    "×": "times",
    "/": "div slash",
    "±": "pm",
    "∓": "mp",
    "≤": "le leq leqslant leqq",
    "≥": "ge geq geqslant geqq",
    "<": "lt",
    ">": "gt",
    "≠": "ne neq",
    "≈": "approx",
    "≅": "cong simeq",
    "≡": "equiv",
    "=": "coloneqq",
    "∈": "in",
    "∪": "cup sqcup",
    "∩": "cap",
    "∖": "setminus backslash smallsetminus",
    "⊕": "oplus",
    "∞": "infty",
    "∅": "emptyset varnothing",
    "…": "dots ldots cdots dotsc dotsb dotsm",
    "|": "mid vert lvert rvert",
    "∤": "nmid",
    ":": "colon",
    "'": "prime",
    "°": "degree",
    "⌊": "lfloor",
    "⌋": "rfloor",
    "⌈": "lceil",
    "⌉": "rceil",
    "⟨": "langle",
    "⟩": "rangle",
    "[": "lbrack",
    "]": "rbrack",
    "⦃": "{ lbrace",
    "⦄": "} rbrace",
    "%": "%",
    "ℓ": "ell",
    "ϖ": "varpi",
    "ℏ": "hbar",
    "\\frac": "dfrac tfrac cfrac nicefrac sfrac",
    "\\binom": "binom dbinom tbinom",
    "\\root": "sqrt",
    "\\bar": "overline",
    "or": "lor",
    "and": "land",
    "for": "forall",
    "mod": "mod bmod",
}
COMMANDS = {name: sign for sign, names in SIGN_NAMES.items() for name in names.split()}
COMMANDS |= GREEK | {"var" + name: GREEK[name] for name in ("epsilon", "theta", "phi", "rho")}

_CIRCULAR = "sin cos tan cot sec csc sinh cosh tanh coth sech csch"
TRIGONOMETRIC = wordset(_CIRCULAR)
# Functions that are written without brackets too, as in "sin x".
PREFIX_FUNCTIONS = {name: name for name in TRIGONOMETRIC | wordset("log ln lg exp sqrt")}
PREFIX_FUNCTIONS |= {arc + name: "a" + name for name in TRIGONOMETRIC for arc in ("a", "ar", "arc")}
PREFIX_FUNCTIONS |= {"tg": "tan", "ctg": "cot", "arctg": "atan", "cosec": "csc"}
FUNCTIONS = PREFIX_FUNCTIONS | {
    alias: names.split()[0]
    for names in (
        *"abs floor round min max gcd lcm re im cbrt atan2 factorial factorial2 fibonacci".split(),  # noqa: SIM905
        "ceil ceiling",
        "binomial binom ncr",
        "npr",
        "nthroot",
        "sign sgn",
        "conjugate conj",
        "catalan catalannumber",
    )
    for alias in names.split()
}

_CHARACTERS = str.maketrans(
    dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("·⋅∙∗•", "*")
    | dict.fromkeys('\u200b\u2060\u2061\u2062\ufeff\ufe0f✅✓✔∎□`“”"', "")
    | {"÷": "/", "⁄": "/", "∕": "/", "⩽": "≤", "⩾": "≥", "≦": "≤", "≧": "≥", "≃": "≅", "⋯": "…", "∣": "|"}
    | {"′": "'", "’": "'", "ϕ": "φ", "ϵ": "ε", "ϑ": "θ", "µ": "μ", "∑": "\\sum ", "∏": "\\prod ", "。": "."}
)
_KEPT = frozenset("ℤℚℝℂℕℓℏ…")
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵏᵐˣ", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₙᵢⱼₖₘ"
_UNUSUAL = re.compile(f"([{_RAISED}]+)|([{_LOWERED}]+(?:,[{_LOWERED}]+)*)|([¼-¾⅐-⅞])|[^\0-\x7f]")

_SPACE = r"(?:\\[,;:! ]|[ ~])"
_DIGIT_SEPARATOR = rf"(?: ?\{{, ?\}}{_SPACE}?|,\\! ?|\\?[ ~]|['_]|\\[,;] ?)"
_TENS = "|".join(word for word, value in NUMBER_WORDS.items() if value >= 20)
_ONES = "|".join(word for word, value in NUMBER_WORDS.items() if 0 < value < 10)
_ARRAY = r"\\begin\{(?:array\}\s*\{[lcr| @{}]*|matrix|aligned)\}"


def _repeating_decimal(match: re.Match[str]) -> str:
    whole, fixed, period = match.groups()
    top = int(whole + fixed + period) - int(whole + fixed or "0")
    return rf"{{\frac{{{top}}}{{{'9' * len(period)}{'0' * len(fixed)}}}}}"


def _digit_groups(match: re.Match[str]) -> str:
    return re.sub(r"\D", "", match[0])


def _compound_number(match: re.Match[str]) -> str:
    return str(NUMBER_WORDS[match[1].lower()] + NUMBER_WORDS[match[2]])


# Each rule runs only on text that holds its trigger.
_RULES = [
    (trigger, re.compile(pattern), replacement)
    for trigger, pattern, replacement in (
        *systems.RULES,
        ("**", r"(?<=[\w)\]])( ?)\*\*\1(?=[\w(]|-\w)", "^"),
        ("**", r"\*\*", ""),
        ("\\left", rf"(?s)\\left\\\{{\s*{_ARRAY}((?:(?!\\begin).)*?)\\end\{{\w+\}}\s*\\right\.",
         r"\\begin{cases}\1\\end{cases}"),
        ("\\", r"\\(?:left|right|middle|[bB]igg?[lrm]?)(?![A-Za-z])\.?", ""),
        ("\\", r"\\(?:[hv]space\*?|[hv]?phantom|tag\*?|label|(?:text)?color)\{[^{}]*\}", " "),
        ("\\math", r"\\math(?:bb|bf)\s*(?:\{\s*([ZQRCN])\s*\}|([ZQRCN]))",
         lambda match: NUMBER_SYSTEMS[match[1] or match[2]]),
        ("\\math", r"\\math(?:rm|it|bf|sf)\s*\{\s*([A-Za-z])\s*\}", r" \1"),
        # The Lefschetz class, and symmetric and alternating groups.
        ("\\math", r"\\mathbb ?(?:\{(L)\}|(L))|\\mathfrak ?(?:\{([SA])\}|([SA]))(?=_)", r" \1\2\3\4"),
        ("\\underline", r"\\underline(?=\{[-\d.]+\})", ""),
        ("_", r"^(\$?\w)_([A-Za-z]{2,})(?= =)", r"\1_{\2}"),
        ("ly many", r"\b[iI]nfinitely many\b", "∞"),
        ("not", r"\bcannot\b", "not"),
        ("n't", r"\b(is|are)n't\b", r"\1 not"),
        (" x ", r"(?<=\d) x (?=\d)", "×"),
        (")^", r"^(\s*\([^()]*,[^()]*\))\^\{?(?:T|\\top)\}?\s*$", r"\1"),
        ("\\circ", r"\^\s*(?:\\circ|\{\s*\\circ\s*\})", "°"),
        ("\\prime", r"\^\s*(?:\\prime|\{\s*\\prime\s*\})", "'"),
        ("\\not", r"\\not\s*=", "≠"),
        ("\\not", r"\\not\s*\\equiv", "≢"),
        ("\\not", r"\\not\b", " not "),
        ("", r"(?<=\d)(?:\^\{?(?:\\[a-z]+\{)(?:st|nd|rd|th)\}\}?|\^\{th\}|(?:st|nd|rd|th)\b)", ""),
        ("", rf"(?<![\d.^_])[1-9]\d{{0,2}}(?:{_DIGIT_SEPARATOR}\d{{3}})+(?![\d^])", _digit_groups),
        ("{,}", r"(?<=\d)\{,\}(?=\d{1,2}(?!\d))", "."),
        ("\\overline", r"(?<!\d)(\d{0,99})\.(\d{0,99})\\overline\{(\d{1,99})\}", _repeating_decimal),
        ("ty", rf"\b((?i:{_TENS}))[- ]({_ONES})\b", _compound_number),
        ("]", r"^\s*\]([^\[\]]+,[^\[\]]+)([\[\]])\s*$", lambda m: f"({m[1]}{')' if m[2] == '[' else ']'}"),
        ("\\vdash", r"(?<=[)\]])\s?\\vdash\s?\d+(?=[\s\\,.$]*$)", ""),
        ("\\{\\!", r"(\\[{}])(?:\\!){1,3}\1", r"\1"),
    )
]  # fmt: skip


def respell(text: str) -> str:
    """Drop what only affects the look of an answer, and rewrite Unicode's ways as LaTeX's."""
    if not text.isascii():
        text = _UNUSUAL.sub(_plain_character, text)
    text = text.translate(_CHARACTERS)
    if "\\\\" in text and not re.search(r"(?<!\\)\\[A-Za-z]", text) and re.search(r"\\\\[a-z]{2}", text):
        text = text.replace("\\\\", "\\")  # Escaped once too often on its way here.
    for trigger, pattern, replacement in _RULES:
        if trigger in text:
            text = pattern.sub(replacement, text)
    return text


def _plain_character(match: re.Match[str]) -> str:
    if match[0] in _KEPT:
        return match[0]
    if match[0].isdecimal():
        return str(unicodedata.decimal(match[0]))
    plain = unicodedata.normalize("NFKC", match[0])
    if match[1] or match[2]:
        return f"{'^' if match[1] else '_'}{{{plain}}}"
    if match[3]:
        return "\\frac{" + plain.replace("⁄", "}{") + "}"
    # A circled digit or a script letter is not the plain one.
    return match[0] if re.match("<(?:circle|font|super|sub)>", unicodedata.decomposition(match[0])) else plain


def symbol_name(text: str) -> str:
    r"""The name that the parser gives to a variable typed as `alpha`, `\alpha` or `x_{1}`."""
    letter, underscore, index = re.sub(r"[\\{}]", "", text).partition("_")
    return COMMANDS.get(letter, letter) + underscore + index
