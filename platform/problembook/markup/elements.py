"""The pieces of HTML that the renderer writes. `html` arguments are trusted; `text` and `url` are not."""

import re
from html import escape

SAFE_URL = re.compile(r"(?:https?://|mailto:)[^\s<>]+", re.IGNORECASE)
LINK_TAG = re.compile(r"<a [^>]*>|</a>")


def element(selector: str, html: str, **attributes: str | int) -> str:
    """`selector` is a tag with its classes, as in "span.note"."""
    tag, *classes = selector.split(".")
    if classes:
        attributes = {"class": " ".join(classes), **attributes}
    written = "".join(f' {name}="{escape(str(value))}"' for name, value in attributes.items())
    return f"<{tag}{written}>{html}</{tag}>"


def link(url: str, html: str = "") -> str:
    """Any address but a web or mail one stays text."""
    if not SAFE_URL.fullmatch(url):
        return f"{html} ({escape(url)})" if html else escape(url)
    return element("a", LINK_TAG.sub("", html) or escape(url), href=url, rel="nofollow noopener noreferrer")


def unescaped_url(url: str) -> str:
    return re.sub(r"\\([_%#&~$])(?:\{\})?", r"\1", url.strip())


def code_block(text: str, language: str = "") -> str:
    caption = element("div.note", escape(language)) if language else ""
    return element("div.listing", caption + element("pre", element("code", escape(text.strip("\n")))))


def shown_as_source(text: str, note: str) -> str:
    return element("div.source", element("div.note", escape(note)) + element("pre", escape(text)))


def not_drawn(text: str) -> str:
    return shown_as_source(text, "This cannot be drawn here, so its source is shown.")


def as_typed(text: str) -> str:
    return element("code.as-typed", escape(text))
