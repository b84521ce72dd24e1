"""Stand-ins for real models, for trying the platform with no key. They do no mathematics.

They know the sample questions, and get each right as often as their strength allows. To any other
question they give a made-up number.
"""

import json
import random
import re
import time

from evaluations.providers.base import OnDelta, RemoteJobs, Reply, Request, Usage
from questions.sample import SampleQuestion, sample_questions

STRENGTHS = {"novice": 0.5, "student": 1.2, "postdoc": 2.0, "lecturer": 2.6, "professor": 3.4}
SECONDS = (0.3, 2.0)

_QUOTATION = re.compile(r"^BEGIN (\w+) (\w+)\n(.*?)\nEND \1 \2$", re.MULTILINE | re.DOTALL)
_VAGUE = re.compile(r"\b(obviously|clearly|trivially|it is easy to see that) ", re.IGNORECASE)
_DOUBLED = re.compile(r"\b([a-z]{2,}) \1\b")


class SimulatedProvider:
    background: RemoteJobs | None = None
    batches: RemoteJobs | None = None

    def complete(self, request: Request, on_delta: OnDelta | None = None) -> Reply:
        reply, seconds = simulate(request), random.uniform(*SECONDS)
        words = re.findall(r"\s*\S+", reply.text)
        for word in words:
            time.sleep(seconds / len(words))
            if on_delta:
                on_delta(word, "")
        return reply


def simulate(request: Request) -> Reply:
    prompt = request.messages[0].text
    quotations = _QUOTATION.findall(prompt)
    quoted = {name: text for name, _, text in quotations}
    if "CANDIDATE" in quoted:
        text = _judge(quoted, seal=quotations[0][1])
    elif "PROOF" in quoted:
        text = _verify(quoted, seal=quotations[0][1])
    elif "STATEMENT" in quoted:
        text = _review(quoted)
    else:
        text = _solve(prompt, STRENGTHS.get(request.model_id, 1) + (request.effort == "high"))
    reasoning = "A real model's reasoning would appear here. This one is simulated."
    output_tokens = min(request.max_tokens, random.randint(300, 3000))
    return Reply(text, reasoning, usage=Usage(len(prompt) // 4, output_tokens))


def _sample_in(text: str) -> SampleQuestion | None:
    plain = _DOUBLED.sub(r"\1", text)
    return next((sample for sample in sample_questions() if sample.statement[-80:] in plain), None)


def _solve(prompt: str, strength: float) -> str:
    sample = _sample_in(prompt)
    if sample is None:
        working, answer = (
            "I know only the sample questions, so this is a made-up number.",
            str(random.randint(1000, 9999)),
        )
    elif sample.difficulty < 5 and random.random() < 1 / (1 + 5 ** (sample.difficulty - strength + 0.5)):
        working, answer = sample.solution, random.choice([sample.answer, *sample.equivalent_answers])
    else:
        working, answer = (
            "Extrapolating from small cases suggests the following.",
            random.choice(sample.wrong_answers),
        )
    return f"*This response is simulated.*\n\n{working}\n\n$$\\boxed{{{answer}}}$$"


def _judge(quoted: dict[str, str], seal: str) -> str:
    boxed = quoted["CANDIDATE"].rpartition("boxed")[2]
    verdict = "correct" if _letters(boxed) == _letters(quoted["REFERENCE"]) else "unsure"
    return f"A simulated judge can only compare spellings.\nVERDICT {seal}: {verdict}"


def _verify(quoted: dict[str, str], seal: str) -> str:
    if "PERSON" in quoted:
        return f"A simulated judge cannot compare reasons.\nMATCH {seal}: poor"
    steps = re.split(r"\[Step \d+\]", quoted["PROOF"])
    vague = next((n for n, step in enumerate(steps) if _VAGUE.search(step) or "made-up" in step), None)
    verdict = f"STEP {seal}: {vague or 'none'}\nVERDICT {seal}: {'incorrect' if vague else 'correct'}"
    return f"A simulated verifier objects only to steps that are asserted and not argued.\n{verdict}"


def _letters(answer: str) -> str:
    return re.sub(r"\\text|[\s${}.]", "", answer).lower()


def _review(quoted: dict[str, str]) -> str:
    findings = []
    if doubled := _DOUBLED.search(quoted["STATEMENT"]):
        findings.append(_finding("typo", "minor", "A word is doubled.", doubled[0], doubled[1]))
    if "SOLUTION" not in quoted:
        findings.append(
            _finding("gap-in-solution", "major", "There is no worked solution to check the answer by.")
        )
    elif vague := _VAGUE.search(quoted["SOLUTION"]):
        findings.append(
            _finding("gap-in-solution", "minor", "This step is asserted and not argued.", vague[1])
        )
    return json.dumps({"findings": findings})


def _finding(
    kind: str, severity: str, message: str, passage: str = "", replacement: str = ""
) -> dict[str, str]:
    return {
        "kind": kind,
        "severity": severity,
        "message": message,
        "passage": passage,
        "replacement": replacement,
    }
