"""Tables and figures of results, with their links."""

from html import escape
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template import RequestContext
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from problembook.tables import Column, Table, Value
from problembook.templatetags.pages import project_url

register = template.Library()


def _with(url: str, parameters: dict[str, Any]) -> str:
    return f"{url}?{urlencode(parameters)}" if parameters else url


@register.simple_tag(takes_context=True)
def attempts_url(context: RequestContext, **behind: object) -> str:
    return _with(project_url(context, "attempts"), context["query"].narrowing | behind)


@register.simple_tag(takes_context=True)
def results_tab(context: RequestContext, label: str, name: str, *args: Any) -> SafeString:
    url = project_url(context, name, *args)
    current = "page" if context["request"].path == url else "false"
    return format_html(
        '<a href="{}" aria-current="{}">{}</a>', _with(url, context["query"].narrowing), current, label
    )


def _files(context: RequestContext, view: str, name: str, suffixes: dict[str, str]) -> dict[str, str]:
    query = context["query"]
    which = {key: query.asked[key] for key in ("stage", "entry", "other") if query.asked[key]}
    return {
        label: _with(project_url(context, view, name, suffix), query.narrowing | which)
        for label, suffix in suffixes.items()
    }


def _rows(table: Table, attempts: str = "", narrowing: dict[str, str] | None = None) -> list[SafeString]:
    """Built here, since a template takes ten times as long over a thousand cells."""

    def cell(value: Value, column: Column) -> str:
        text = escape(value.text)
        if attempts and value.behind is not None:
            text = f'<a href="{escape(_with(attempts, {**(narrowing or {}), **value.behind}))}">{text}</a>'
        return f'<td class="number">{text}</td>' if column.numeric else f"<td>{text}</td>"

    return [mark_safe("".join(map(cell, row, table.columns))) for row in table.rows]


@register.inclusion_tag("parts/table.html", takes_context=True)
def results_table(context: RequestContext, table: Table) -> dict[str, Any]:
    return {
        "table": table,
        "rows": _rows(table, project_url(context, "attempts"), context["query"].narrowing),
        "files": _files(context, "table-file", table.name, {"CSV": "csv", "LaTeX": "tex"}),
    }


@register.inclusion_tag("parts/table.html")
def plain_table(table: Table, csv: str = "", latex: str = "") -> dict[str, Any]:
    return {"table": table, "rows": _rows(table), "files": {"CSV": csv, "LaTeX": latex} if csv else {}}


@register.inclusion_tag("parts/figure.html")
def plain_figure(title: str, svg: str, pdf: str) -> dict[str, Any]:
    return {"title": title, "files": {"SVG": svg, "PDF": pdf}}


@register.inclusion_tag("parts/figure.html", takes_context=True)
def results_figure(context: RequestContext, name: str, title: str) -> dict[str, Any]:
    return {"title": title, "files": _files(context, "figure-file", name, {"SVG": "svg", "PDF": "pdf"})}
