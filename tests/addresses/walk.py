"""Every address of the site, from its URL patterns."""

import re
from typing import NamedTuple

from django.urls import get_resolver
from django.utils.regex_helper import normalize


class Address(NamedTuple):
    name: str
    template: str  # With %(name)s for its parameters.
    methods: tuple[str, ...]


def addresses(patterns=None, prefix="", namespace=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        regex = prefix + pattern.pattern.regex.pattern.lstrip("^")
        if hasattr(pattern, "url_patterns"):
            yield from addresses(
                pattern.url_patterns, regex, f"{pattern.namespace}:" if pattern.namespace else namespace
            )
            continue
        actions = getattr(pattern.callback, "actions", ("get", "post"))
        methods = tuple(method.upper() for method in actions if method != "head")
        verbs = re.search(r"\(\?P<verb>(.*?)\)", regex)
        for each in [regex.replace(verbs[0], verb) for verb in verbs[1].split("|")] if verbs else [regex]:
            yield Address(f"{namespace}{pattern.name}", "/" + normalize(each)[0][0], methods)
