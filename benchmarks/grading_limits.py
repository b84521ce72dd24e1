"""Times the answer grader on hostile and on very long input: `python -m benchmarks.grading_limits`."""

import time

from questions.answers import grade

MEGABYTE = 1_000_000

HOSTILE = {
    "a power tower": "9^{9^{9^{9}}}",
    "a tower without braces": "2^" * 500 + "2",
    "a huge factorial": "(10^9)!",
    "a huge factorial exponent": "10^9!",
    "a huge binomial": r"\binom{10^{12}}{10^{6}}",
    "a huge exponential": "e^{e^{e^{100}}}",
    "a huge root": r"\sqrt{3^{500000}+1}",
    "a huge fraction": r"\frac{3^{400000}+1}{5^{300000}+1}",
    "a long sum": r"\sum_{a=1}^{999}\sum_{b=1}^{999}\sum_{c=1}^{999} abc",
    "a high power of a polynomial": "(a+b+c+d+x+y+z)^{300}",
    "a fraction of high degree": r"\frac{x^{999999999}-1}{x^{99999}-1}",
    "deep brackets": "(" * 5000 + "1" + ")" * 5000,
    "deep fractions": r"\frac{1}{" * 1500 + "2" + "}" * 1500,
    "deep roots": r"\sqrt" * 3000 + "2",
    "many signs": r"\pm1" * 50,
    "a huge progression": r"\{1,2,\dots,10^{12}\}",
}
REPEATED = [
    "We compute the next term. ",
    "\\boxed{1} ",
    "\\boxed{",
    "the answer is ",
    "Answer: $",
    "<think>",
    "I cannot ",
    "but ",
    "9",
    "1,",
    "{",
    " ",
    "\n",
    "*",
    "a",
    "²",
]


def timed(reference: str, response: str) -> tuple[str, float]:
    started = time.process_time()
    outcome = grade(reference, response).outcome
    return outcome, (time.process_time() - started) * 1000


def main() -> None:
    print(f"The first call, which loads the grader, takes {timed('1', '1')[1]:.0f} ms.\n")
    print("| Answer | Verdict | ms |\n| --- | --- | --- |")
    for name, answer in HOSTILE.items():
        outcome, milliseconds = timed("7", f"\\boxed{{{answer}}}")
        print(f"| {name} | {outcome} | {milliseconds:.1f} |")
    print("\n| Text repeated | Slowest place, ms at 0.25 MB | ms at 1 MB |\n| --- | --- | --- |")
    for unit in REPEATED:
        slowest = []
        for size in (MEGABYTE // 4, MEGABYTE):
            text = unit * (size // len(unit))
            places = (text, f"\\boxed{{7}} {text}.", f"\\boxed{{{text}}}", f"The answer is 1{text}.")
            slowest.append(max(timed("7", response)[1] for response in places))
        print(f"| {unit!r} | {slowest[0]:.0f} | {slowest[1]:.0f} |", flush=True)


if __name__ == "__main__":
    main()
