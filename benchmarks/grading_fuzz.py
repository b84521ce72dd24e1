"""Throws generated text at the answer grader: `python -m benchmarks.grading_fuzz [SECONDS] [SEED]`.

Reports each input that raises, takes long, or does not match itself.
"""

import argparse
import random
import sys
import time
import traceback

from questions.answers import ANSWER_TYPES, AnswerOptions, answer_markup, grade, grade_answer, read_reference

SLOW_SECONDS = 0.05

_ATOMS = r"""0 1 2 3 7 12 100 1,000 0.5 3.14 1e9 2.5e-999 999999999 10^{30} 2^{9999} 9^{99999} n k x y q e i
    \pi \infty a_n s_{2,1} F_n C_2 \mathbb{Z} \mathbb{R} Z/2 \emptyset \dots yes \text{odd} ² ½ ∞ ℤ"""
_FORMS = r"""@+@ @-@ @*@ @/@ @~@ -@ (@) [@] {@} @^@ @^{@} @_{@} @! @!! |@| \frac{@}{@} \sqrt{@} \sqrt[@]{@}
    \binom{@}{@} \binom{@}{@}_q [@]_q! \lfloor~@\rfloor \sin~@ \tanh(@) \log_{@}(@) \exp(@) \arccos(@)
    \Gamma(@) \zeta(@) \gcd(@,@) \max(@,@) f(@) @\bmod~@ \sum_{k=@}^{@}@ \prod_{k=1}^{@}@ @+@+\dots+@
    @\% @^\circ \pm~@ (@,@) [@,@) \{@,@\} \{@,\dots,@\} \{x|@\} @,@ @;@ @:@ @=@ @<@ @\ge~@ @\in~@ @\approx~@
    @\cup~@ @\setminus~@ @\oplus~@ @\times~@ @~or~@ @~for~@ @~where~x=@ @~(@~is~@) @~cm not~@ (a)~@~(b)~@
    \begin{pmatrix}@&@\\@&@\end{pmatrix} \begin{cases}@&@<@\\@&n\equiv~@\pmod{@}\end{cases}
    @~if~n~odd,@~otherwise \text{@} $@$ **@** \boxed{@} The~answer~is~@. Thus~@.~@ <think>@</think>@"""
_DEBRIS = [*"{}()[]|\\^_$&,.!'\n\0\ud800٣", "\\left", "\\end{cases}", "\\begin{array}", "\\frac", "Answer:"]
_QUESTIONS = ["", "Find all Fibonacci numbers with $n \\ge 7$.", "Give the partition (x, y), up to sign."]


def generated(chance: random.Random, depth: int) -> str:
    if depth <= 0 or chance.random() < 0.15:
        return chance.choice(_ATOMS.split()) + " " * chance.randrange(2)
    first, *rest = chance.choice(_FORMS.split()).replace("~", " ").split("@")
    return first + "".join(generated(chance, depth - 1) + piece for piece in rest)


def damaged(chance: random.Random, text: str) -> str:
    start = chance.randrange(len(text) + 1)
    end = start + chance.randrange(4)
    middle = chance.choice(["", chance.choice(_DEBRIS), generated(chance, 1), text[start:end] * 40])
    return text[:start] + middle + text[end:]


def trial(chance: random.Random) -> tuple[str, str, AnswerOptions, str]:
    reference = generated(chance, chance.randrange(4))
    answer = damaged(chance, reference) if chance.random() < 0.6 else generated(chance, chance.randrange(5))
    options = AnswerOptions(
        answer_type=chance.choice(["", chance.choice(list(ANSWER_TYPES))]),
        variables=chance.choice(["", "", "n >= 3 integer; 0 < x < 1", "n, k prime; x complex; i <= -2"]),
        tolerance=chance.choice(["", "", "", "1%", "0"]),
    )
    pair = (reference, answer) if chance.random() < 0.8 else (answer, reference)
    return *pair, options, chance.choice(_QUESTIONS)


def fault(reference: str, answer: str, options: AnswerOptions, question: str) -> str:
    try:
        started = time.process_time()
        grade_answer(reference, answer, options, question=question)
        seconds = time.process_time() - started
        grade(reference, answer, options, question=question)
        read_reference(answer, options)
        answer_markup(answer)
        if grade(reference, reference).outcome == "incorrect" and reference.strip():
            return "differs from itself"
    except Exception:
        return traceback.format_exc(limit=-2)
    return f"took {seconds * 1000:.0f} ms" if seconds > SLOW_SECONDS else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", nargs="?", type=float, default=600)
    parser.add_argument("seed", nargs="?", type=int, default=0)
    arguments = parser.parse_args()
    chance, deadline = random.Random(arguments.seed), time.monotonic() + arguments.seconds
    grade("1", "\\pi")  # The first call loads the grader.
    trials = faults = 0
    while time.monotonic() < deadline:
        case = trial(chance)
        trials += 1
        if found := fault(*case):
            faults += 1
            print(f"{case!a}\n{found}", flush=True)
    print(f"{faults} faults in {trials} trials")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
