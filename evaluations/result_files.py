"""What a request for results asks for, and the tables and figures that answer it."""

from functools import cached_property
from typing import Any

from django import forms
from django.http import Http404, HttpResponse, QueryDict
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from evaluations.models import Model
from evaluations.results import results_of
from evaluations.scores import charts, project_tables, report
from evaluations.scores.leaderboard import Leaderboard
from evaluations.scores.selection import STEPS
from evaluations.scores.sheet import COUNTS, Round, Scoresheet
from problembook.pages import cleaned
from problembook.projects.models import Member
from problembook.tables import Table


def _key() -> forms.IntegerField:
    return forms.IntegerField(required=False, min_value=1, max_value=2**31 - 1)


def _choice(*names: str) -> forms.ChoiceField:
    return forms.ChoiceField(required=False, choices=[(name, name) for name in names])


class _Form(forms.Form):
    accepted = forms.NullBooleanField(widget=forms.TextInput)
    subject = forms.CharField(required=False)
    weights = _choice(*Model.Weights.values)
    stage, entry, other, question = _key(), _key(), _key(), _key()
    step = _choice(*STEPS)
    standing = _choice("ended", *COUNTS)
    times = forms.RegexField(r"^[0-9]{1,4}\+?\Z", required=False)
    other_times = forms.RegexField(r"^[0-9]{1,4}\+?\Z", required=False)


class ResultsQuery:
    def __init__(self, parameters: QueryDict, member: Member, **fixed: int) -> None:
        self.member = member
        self.asked: dict[str, Any] = cleaned(_Form(parameters)) | fixed
        self._sheets: dict[int | None, Scoresheet] = {}

    @property
    def narrowing(self) -> dict[str, str]:
        """The parameters that every link from a page of results carries along."""
        chosen = {
            "accepted": self.asked["accepted"] and "1",
            **{n: self.asked[n] for n in ("subject", "weights")},
        }
        return {name: value for name, value in chosen.items() if value}

    def unnarrowed(self, stage: int | None = None) -> Scoresheet:
        if stage not in self._sheets:
            self._sheets[stage] = results_of(
                self.member.project, accepted_only=bool(self.asked["accepted"]), stage=stage
            )
        return self._sheets[stage]

    def _narrowed(self, sheet: Scoresheet) -> Scoresheet:
        if subject := self.asked["subject"].casefold():
            sheet = sheet.on(
                {key for name, own in sheet.subjects.items() if name.casefold() == subject for key in own}
            )
        return sheet.with_weights(self.asked["weights"]) if self.asked["weights"] else sheet

    @cached_property
    def whole_sheet(self) -> Scoresheet:
        return self._narrowed(self.unnarrowed())

    @cached_property
    def visible_sheet(self) -> Scoresheet:
        """For what names single questions."""
        visible = self.member.project.questions.visible_to(self.member)
        return self.whole_sheet.on(set(visible.values_list("pk", flat=True)))

    @cached_property
    def stage_sheet(self) -> Scoresheet:
        return self._narrowed(self.unnarrowed(self.asked["stage"]))

    @property
    def round(self) -> Round:
        if not self.asked["stage"] or not self.stage_sheet.rounds:
            raise Http404("Name a stage that has begun, as ?stage=ID.")
        return self.stage_sheet.rounds[0]

    def table(self, name: str) -> Table:
        if name in report.STAGE_TABLES:
            return report.STAGE_TABLES[name](self.stage_sheet, Leaderboard(self.round))
        if name in report.PROJECT_TABLES:
            return report.PROJECT_TABLES[name](
                self.visible_sheet if name == "questions" else self.whole_sheet
            )
        pair = self.asked["entry"], self.asked["other"]
        if name != "cross" or not set(pair) <= self.whole_sheet.entries.keys():
            raise Http404("There is no such table.")
        return project_tables.cross(self.whole_sheet, *pair)

    def figure(self, name: str) -> charts.Chart:
        chart = None
        if name in report.STAGE_FIGURES:
            chart = report.stage_report(self.stage_sheet, self.round).figures.get(name)
        elif name in report.PROJECT_FIGURES:
            sheet = self.visible_sheet if name == "heat-map" else self.whole_sheet
            chart = sheet.once(f"figure {name}", lambda: report.PROJECT_FIGURES[name](sheet))
        if chart is None:
            raise Http404("There is no such figure, or nothing to draw in it.")
        return chart


def _file(content: bytes, content_type: str, title: str, suffix: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=f"{slugify(title)[:100]}.{suffix}")
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})


def table_download(table: Table, suffix: str) -> HttpResponse:
    if suffix not in report.TABLE_FORMATS:
        raise Http404("Tables come as csv or tex.")
    return _file(report.table_file(table, suffix), report.TABLE_FORMATS[suffix], table.title, suffix)


def chart_download(chart: charts.Chart, suffix: str) -> HttpResponse:
    if suffix not in report.FIGURE_FORMATS:
        raise Http404("Figures come as svg or pdf.")
    response = _file(charts.render(chart, suffix), report.FIGURE_FORMATS[suffix], chart.title, suffix)
    # A drawing's styles and a heat map's image are inline, and it needs nothing else.
    response["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
    return response
