"""Reads the tables of cases in these tests.

A table has a line `# reference` (or `# reference ## question`), and under it a line for each answer:
`+` if it is correct, `-` if incorrect and `?` if undecided. `⏎` stands for a new line.
"""

from questions.answers import Outcome

OUTCOMES = {"+": Outcome.CORRECT, "-": Outcome.INCORRECT, "?": Outcome.UNDECIDED}


def cases(table):
    rows = []
    for line in table.strip().splitlines():
        mark, text = line[:1], line[2:].replace("⏎", "\n")
        if mark == "#":
            reference, _, question = text.partition(" ## ")
        elif mark:
            rows.append((reference, question, text, OUTCOMES[mark]))
    return rows
