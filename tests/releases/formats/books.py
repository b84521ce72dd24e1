"""Books to export."""

from dataclasses import replace
from datetime import date

from evaluations.solver_prompts import SOLVER_TEMPLATE
from problembook.tables import Column, Table, Value
from questions.sample import sample_questions
from releases.formats import FORMATS, Book, Credit
from releases.formats.book import LIST_FIELDS

PUBLIC = ["id", "kind", "statement", "macros", "tags", "authors"]
SECRET = "title answer answer_type variables tolerance also_accept solution references script script_language"
PROOFS = "header formal_statement time_limit subquestions marking_guide subanswers"
FIELDS = [*PUBLIC, *SECRET.split(), *PROOFS.split()]
CANARY = "canary 6f1c2d9e-0000-4000-8000-5a1b2c3d4e5f"
BARE = {"description": "", "version": "", "licence": "", "url": "", "contributors": [], "tables": []}

SAMPLES = [
    {
        name: getattr(question, name)
        for name in ("id", "title", "statement", "answer", "solution", "references")
    }
    | {"tags": list(question.tags), "authors": ["Emmy Noether"]}
    for question in sample_questions()
]
PROOF_QUESTIONS = [
    {
        "id": "primes",
        "kind": "proof",
        "statement": "Prove that there are infinitely many primes.",
        "solution": "Consider $n! + 1$.",
        "marking_guide": "Seven points for a whole proof.",
        "subquestions": ["What is the least prime factor of $4! + 1$?"],
        "subanswers": ["5"],
    },
    {
        "id": "commutes",
        "kind": "lean4",
        "statement": "Addition commutes.",
        "header": "open Nat -- $ and \\input{x}",
        "formal_statement": "theorem t : ∀ a b : ℕ, a + b = b + a",
        "answer": "by\n  intro a b\n  exact Nat.add_comm a b",
    },
]


def table(models=("gpt_x & co", "=1+1"), figures=3):
    columns = [Column("Model", numeric=False), *(Column(f"Accuracy at {k}") for k in range(1, figures + 1))]
    rows = [[Value(model), *[Value("52.2 (44.0–60.1)")] * figures] for model in models]
    return Table("leaderboard", "Leaderboard", columns, rows, ["Intervals are at 95%."])


def book(questions=SAMPLES, *, with_answers=True, **changes):
    fields = FIELDS if with_answers else PUBLIC
    empty = {field: [] if field in LIST_FIELDS else "" for field in fields} | {"kind": "answer"}
    rows = [
        {field: ({**empty, "id": f"Q{number}"} | question)[field] for field in fields}
        for number, question in enumerate(questions, 1)
    ]
    whole = Book(
        name="spring-workshop",
        title='Spring: "hard" <b>problems</b> & 100% more',
        description="Questions on $\\mathbb{Z}$ and *other* rings.",
        version="1.0",
        date=date(2026, 6, 4),
        licence="CC-BY-4.0",
        url="https://example.org/r/spring_workshop/1.0/",
        canary=CANARY,
        contributors=[
            Credit("Emmy Noether", "Göttingen", "0000-0002-1825-0097"),
            Credit("Erdős, Pál"),
            Credit("Пафнутий Чебышёв"),
            Credit("华罗庚"),
        ],
        with_answers=with_answers,
        size=len(rows),
        fields=fields,
        questions=lambda: iter(rows),
        prompt=SOLVER_TEMPLATE,
        tables=[table()],
    )
    return replace(whole, **changes)


def export(name, book, folder):
    path = folder / (name if FORMATS[name].is_folder else f"book{FORMATS[name].suffix}")
    FORMATS[name].write(book, path)
    return path
