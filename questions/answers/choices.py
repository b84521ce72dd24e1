"""Statements whose answer cannot be compared exactly until the author chooses how."""

import re

from questions.answers.options import AnswerOptions

_APPROXIMATION = re.compile(
    r"\b(?:accuracy|precision|error|tolerance) (?:of|at most|less than|below)(?=\s+\W{0,3}\d)"
    r"|\b(?:decimal (?:places?|digits)|significant (?:digits|figures))\b"
    r"|\b(?:to|accurate|correct) within\b|\bround(?:ed)?\b[^.?]{0,30}\bnearest (?!integer|whole)"
    r"|\b(?:approximate|numerical) (?:value|estimate)\b|\b(?:is|are|give|compute|find) approximately\b"
    r"|(?:^|[.?] )(?:Approximate|Estimate)\b|\b(?:compute|evaluate|estimate) numerically\b",
    re.IGNORECASE,
)
_GROWTH = re.compile(
    r"\basymptotic (?:order|growth|behaviou?r|formula|expansion|equivalent)|\border of (?:growth|magnitude)"
    r"|\bup to (?:an? )?(?:poly-?)?(?:logarithmic|log|constant|multiplicative) (?:factors?|constants?)"
    r"|\bbig[- ]\W?(?:O|Theta)\b|\bleading[- ]order\b",
    re.IGNORECASE,
)
_NOT_UNIQUE = re.compile(
    r"\b(?:express|write)\b[^.?]{0,200}\b(?:in terms of|as a (?:word|product) (?:in|of))"
    r"[^.?]{0,40}\b(?:generators|transpositions|reflections)\b"
    r"|\b(?:give|find|provide|exhibit|construct|compute) (?:an? |one |any )(?:explicit |minimal |reduced )?"
    r"(?:example|counterexample|basis|presentation|generating set|set of generators|parametri[sz]ation"
    r"|representative|word|antiderivative)\b",
    re.IGNORECASE,
)


def required_choice(statement: str, reference: str, options: AnswerOptions) -> str:
    """Say which option the author still has to set, or return an empty string."""
    if options.answer_type == "judge":
        return ""
    text = " ".join(statement.split())
    if found := _GROWTH.search(text):
        return (
            f"The statement asks for an order of growth (“{found[0]}”), which many formulas describe. "
            "Choose “Always ask a judge”."
        )
    if _NOT_UNIQUE.search(text) and not options.also_accept:
        return (
            "The statement asks for something that can be written in several correct ways. "
            "List the other accepted forms, or choose “Always ask a judge”."
        )
    if (found := _APPROXIMATION.search(text)) and not options.tolerance.strip():
        return (
            f"The statement asks for an approximation (“{found[0].strip('.? ')}”). Set a tolerance (0 if "
            f"only {reference.strip()[:40]} itself is right), or choose “Always ask a judge”."
        )
    return ""
