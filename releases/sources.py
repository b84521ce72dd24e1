"""What an export is made from: a project as it stands, or one split of a release."""

import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from evaluations import exporting
from evaluations.models import Attempt
from evaluations.results import results_of
from evaluations.scores import freezing
from evaluations.scores.report import main_tables
from evaluations.scores.sheet import Scoresheet
from evaluations.solver_prompts import SOLVER_TEMPLATE
from evaluations.tallies import standing_attempts
from problembook.projects.models import Project
from questions.models import Kind, Question, QuestionQuerySet, Revision, State
from releases.formats import Book, Credit
from releases.models import Release, ReleasedAttempt, ReleasedQuestion
from releases.rows import credits_of, fields_of, row_of

_CANARIES = uuid.UUID("6b1f5e0c-3d0a-4c59-9a55-0f6d1c2b7e41")


class Source:
    project: Project

    @property
    def name(self) -> str:
        raise NotImplementedError

    @property
    def questions(self) -> QuestionQuerySet:
        raise NotImplementedError

    @property
    def scoresheet(self) -> Scoresheet:
        raise NotImplementedError

    def contents(self) -> Iterator[tuple[str, Revision, list[Credit]]]:
        """Each question's id, text and authors."""
        raise NotImplementedError

    def attempts(self) -> Iterator[exporting.Described]:
        raise NotImplementedError

    def front_matter(self) -> dict[str, Any]:
        raise NotImplementedError

    def contributors(self) -> list[Credit]:
        everyone = {credit for _, _, credits_ in self.contents() for credit in credits_}
        return by_surname(everyone)

    def book(self, *, with_answers: bool) -> Book:
        with_proofs = any(item.kind != Kind.ANSWER for item in self.scoresheet.questions.values())
        fields = fields_of(with_answers=with_answers, with_proofs=with_proofs)

        def rows() -> Iterator[dict[str, Any]]:
            for label, revision, authors in self.contents():
                yield row_of(label, revision, [each.name for each in authors], fields)

        return Book(
            name=self.project.slug,
            canary=str(uuid.uuid5(_CANARIES, f"{self.project.slug} {self.project.created_at.isoformat()}")),
            contributors=self.contributors(),
            with_answers=with_answers,
            size=self.questions.count(),
            fields=fields,
            questions=rows,
            tables=main_tables(self.scoresheet),
            **self.front_matter(),
        )


def by_surname(people: set[Credit]) -> list[Credit]:
    return sorted(
        people, key=lambda each: (each.name_parts[-1].casefold(), each.name, each.affiliation, each.orcid)
    )


def solver_template(project: Project) -> str:
    """That of the first stage that has begun."""
    first = project.stages.begun().first()
    return first.template if first else SOLVER_TEMPLATE


@dataclass
class Live(Source):
    """The accepted questions."""

    project: Project

    @property
    def name(self) -> str:
        return self.project.slug

    @property
    def questions(self) -> QuestionQuerySet:
        return self.project.questions.filter(state=State.ACCEPTED)

    @cached_property
    def scoresheet(self) -> Scoresheet:
        return results_of(self.project, accepted_only=True)

    def contents(self) -> Iterator[tuple[str, Revision, list[Credit]]]:
        for question in self.questions.select_related("revision").prefetch_related("authors").iterator(200):
            yield question.label, question.current, credits_of(question)

    def attempts(self) -> Iterator[exporting.Described]:
        everything = Attempt.objects.filter(question__in=self.questions)
        return exporting.describe(self.project, everything, standing_attempts(self.questions))

    def front_matter(self) -> dict[str, Any]:
        blank = dict.fromkeys(("description", "version", "licence", "url"), "")
        return blank | {
            "title": self.project.name,
            "date": timezone.localdate(),
            "prompt": solver_template(self.project),
        }


@lru_cache(maxsize=4)
def _frozen_scoresheet(release: int, created_at: object) -> Scoresheet:
    """The time is in the key because a deleted release's id may be used again."""
    return freezing.loads(Release.objects.values_list("scoresheet", flat=True).get(pk=release))


@dataclass
class Split(Source):
    release: Release
    held_back: bool = False

    def __post_init__(self) -> None:
        self.project = self.release.project

    @property
    def name(self) -> str:
        return f"{self.project.slug}-{self.release.version}{'-private' * self.held_back}"

    @property
    def items(self) -> QuerySet[ReleasedQuestion]:
        return self.release.items.filter(held_back=self.held_back)

    @property
    def questions(self) -> QuestionQuerySet:
        return Question.objects.filter(pk__in=self.items.values("question"))

    @cached_property
    def scoresheet(self) -> Scoresheet:
        whole = _frozen_scoresheet(self.release.pk, self.release.created_at)
        own = self.items.values_list("question", flat=True)
        return whole.once(f"held back {self.held_back}", lambda: whole.on(set(own)))

    def contents(self) -> Iterator[tuple[str, Revision, list[Credit]]]:
        for item in self.items.select_related("question", "revision").iterator(200):
            yield item.question.label, item.revision, [Credit(*author) for author in item.authors]

    def contributors(self) -> list[Credit]:
        """Whoever wrote a held-back question is credited too."""
        credited = self.release.items.values_list("authors", flat=True)
        return by_surname({Credit(*author) for authors in credited for author in authors})

    def attempts(self) -> Iterator[exporting.Described]:
        frozen = ReleasedAttempt.objects.filter(item__in=self.items).order_by("pk")
        rows = frozen.values_list("item__question", "facts", "response", "prompt")
        return map(exporting.Described._make, rows.iterator(1000))

    def front_matter(self) -> dict[str, Any]:
        release = self.release
        changes = "".join(f"\n- {line}" for line in release.differences)
        since = f"\n\nSince version {release.previous}:\n{changes}" if changes and not self.held_back else ""
        return {
            "title": release.title + " (private split)" * self.held_back,
            "description": (release.description + since).strip(),
            "date": release.dated.date(),
            **{name: str(getattr(release, name)) for name in ("version", "licence", "url", "prompt")},
        }
