"""The columns of a file of questions, and the row that they make."""

from dataclasses import dataclass

from problembook.tabular import Field, Fields, Parsed, Schema, collect, read_records
from questions.files.list_cells import split_answers, split_authors, split_tags
from questions.files.tex_problems import read_tex

_SCHEMA = Schema(
    Field(
        "id",
        ("problem id", "question id", "unique id", "identifier"),
        ("uid", "slug", "number", "no", "problem number", "question number", "problem idx"),
        exact=True,
    ),
    Field("title", ("problem title", "question title"), ("name",)),
    Field(
        "statement",
        ("problem", "question", "problem statement", "question statement", "problem text", "question text"),
        ("informal statement", "prompt", "input", "text"),
    ),
    Field(
        "answer",
        (
            "short answer",
            "final answer",
            "reference answer",
            "correct answer",
            "expected answer",
            "gold answer",
        ),
        ("ground truth", "target"),
        exact=True,
    ),
    Field("solution", ("worked solution", "reference solution", "full solution"), ("proof", "explanation")),
    Field("references", ("source", "sources", "bibliography"), many=True),
    Field("macros", ("preamble",), many=True),
    Field("answer_type"),
    Field("variables"),
    Field("tolerance"),
    Field("kind"),
    Field("header"),
    Field("formal_statement"),
    Field("time_limit", ("timeout",)),
    Field("marking_guide", ("grading guidelines", "marking scheme", "rubric")),
    Field("subquestions", many=True),
    Field("subanswers", many=True, exact=True),
    Field("script"),
    Field("script_language"),
    Field(
        "tags",
        (
            "tag",
            "category",
            "categories",
            "subcategory",
            "subject",
            "subjects",
            "topic",
            "topics",
            "keywords",
        ),
        many=True,
    ),
    Field("authors", ("author", "author(s)", "contributor", "contributors"), many=True),
    Field("also_accept", ("alternative answers",), many=True, exact=True),
    essential="statement",
    label="id",
)


@dataclass(frozen=True)
class QuestionRow:
    place: str
    id: str = ""
    title: str = ""
    statement: str = ""
    answer: str = ""
    solution: str = ""
    references: str = ""
    macros: str = ""
    answer_type: str = ""
    variables: str = ""
    tolerance: str = ""
    kind: str = ""
    header: str = ""
    formal_statement: str = ""
    time_limit: str = ""
    marking_guide: str = ""
    script: str = ""
    script_language: str = ""
    tags: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    also_accept: tuple[str, ...] = ()
    subquestions: tuple[str, ...] = ()
    subanswers: tuple[str, ...] = ()
    needs_no_proof: bool = False  # A benchmark's goal, whose own proof may be unpublished.


def read_rows(filename: str, content: bytes) -> Parsed[QuestionRow]:
    records = read_records(filename, content, _SCHEMA, {".tex": read_tex})
    return collect(records, _SCHEMA, _build, identity=lambda row: row.id, identity_name="id")


def _build(fields: Fields) -> QuestionRow:
    return QuestionRow(
        place=fields.place,
        id=fields.text("id"),
        title=fields.text("title"),
        statement=fields.required("statement"),
        answer=fields.text("answer"),
        solution=fields.text("solution"),
        references=fields.text("references"),
        macros=fields.text("macros"),
        answer_type=fields.text("answer_type").lower(),
        variables=fields.text("variables"),
        tolerance=fields.text("tolerance"),
        kind=fields.text("kind").lower(),
        header=fields.text("header"),
        formal_statement=fields.text("formal_statement"),
        time_limit=fields.text("time_limit"),
        marking_guide=fields.text("marking_guide"),
        script=fields.text("script"),
        script_language=fields.text("script_language").lower(),
        tags=tuple(dict.fromkeys(fields.items("tags", split_tags))),
        authors=tuple(fields.items("authors", split_authors)),
        also_accept=tuple(fields.items("also_accept", split_answers)),
        subquestions=tuple(fields.items("subquestions", split_answers)),
        subanswers=tuple(fields.items("subanswers", split_answers)),
    )
