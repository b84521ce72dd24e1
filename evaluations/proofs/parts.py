"""The final answers to a proof question's subquestions. Plain Python."""

import re
from collections.abc import Sequence

from questions.answers import Grade, Outcome, grade

_LABEL = re.compile(r"^[ \t*#>-]*Part (\d{1,2})[*\s]*[:.)][* ]*", re.IGNORECASE | re.MULTILINE)


def grade_parts(references: Sequence[str], response: str) -> list[Grade]:
    """Each answer is sought in the paragraph after the last line that starts "Part n:"."""
    pieces = _LABEL.split(response)
    given = {
        int(number): text.strip().partition("\n\n")[0]
        for number, text in zip(pieces[1::2], pieces[2::2], strict=True)
    }
    unlabelled = Grade(Outcome.UNDECIDED, "No line gives the answer to this part.", "", False, "")
    return [
        grade(reference, given[n]) if given.get(n) else unlabelled
        for n, reference in enumerate(references, 1)
    ]
